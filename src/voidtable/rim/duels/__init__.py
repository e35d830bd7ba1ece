"""Ship combat."""
