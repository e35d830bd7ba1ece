"""Personal fights."""
