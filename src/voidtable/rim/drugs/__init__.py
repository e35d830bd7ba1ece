"""Drugs, boosts and addiction."""
