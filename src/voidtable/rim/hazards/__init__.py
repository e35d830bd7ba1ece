"""The scene, its hazards, and oxygen."""
