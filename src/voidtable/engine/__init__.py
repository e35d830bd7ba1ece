"""What every game is built from. Knows no ship and no character."""
