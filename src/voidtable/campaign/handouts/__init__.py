"""Pictures and notes that the GM reveals."""
