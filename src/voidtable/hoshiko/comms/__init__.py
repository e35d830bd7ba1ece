"""Radio and laser messages."""
