"""Decode pictures, turn them upright, and name them."""
