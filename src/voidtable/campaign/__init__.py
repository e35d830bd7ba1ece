"""Campaigns: executing commands, prompts, undo, seats and storage. Knows no game."""
