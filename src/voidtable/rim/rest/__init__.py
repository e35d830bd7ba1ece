"""Relaxing, sleeping, and going without."""
