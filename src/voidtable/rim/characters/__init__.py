"""Who the crew are, and how they are made."""
