"""A campaign's own content: packs, their checker and their files."""
