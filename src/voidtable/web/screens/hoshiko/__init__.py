"""Hoshiko's screens."""
