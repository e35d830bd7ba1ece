"""The map of the cluster, and trips across it."""
