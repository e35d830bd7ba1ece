"""Starships: designs, life aboard, damage and repair."""
