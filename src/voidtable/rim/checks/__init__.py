"""Tests, stress and panic."""
