"""Ships: their designs, their systems and weapons, and what these add up to."""
