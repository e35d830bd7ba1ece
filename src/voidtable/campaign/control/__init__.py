"""Prompts, undo, overrides and settings."""
