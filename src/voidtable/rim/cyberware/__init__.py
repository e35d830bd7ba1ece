"""Implants."""
