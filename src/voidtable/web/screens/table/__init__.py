"""Screens that every game has."""
