"""Formats of lines and records. Each has a `Reader` of texts, and a `Writer` that adds columns."""
