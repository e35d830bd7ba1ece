"""Wear, parts, repairs and salvage."""
