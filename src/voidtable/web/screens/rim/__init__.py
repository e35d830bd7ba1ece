"""Rim's screens."""
