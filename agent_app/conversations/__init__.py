"""Chats that remember: their turns, their pictures and their store."""
