"""Chats that remember: their store, and how a follow-up is understood."""
