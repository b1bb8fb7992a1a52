"""A reader for each format. Each also composes its format's output."""
