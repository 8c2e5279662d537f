"""Decode pictures, turn them upright, name them, and draw on them."""
