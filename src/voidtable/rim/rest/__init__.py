"""Relaxing and sleeping."""
