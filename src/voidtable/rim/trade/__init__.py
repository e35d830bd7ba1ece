"""Buying, selling, sharing and borrowing."""
