"""A language identifier that shows its work."""
