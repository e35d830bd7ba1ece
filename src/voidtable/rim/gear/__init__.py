"""Items, weight and supply."""
