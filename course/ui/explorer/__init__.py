"""The tree explorer."""
