"""3d6 success rolls, quick contests and reactions."""
