"""The server: parse, call, show."""
