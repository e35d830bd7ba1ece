"""The starter campaign."""
