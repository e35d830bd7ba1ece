"""Wounds, death saves and first aid."""
