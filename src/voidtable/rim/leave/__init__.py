"""Shore leave: treatment, training and casual work."""
