"""The star map, and journeys across it."""
