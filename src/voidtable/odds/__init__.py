"""Enumerates or samples any rule. Knows no game."""
