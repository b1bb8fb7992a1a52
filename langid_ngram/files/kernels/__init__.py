"""Compiled loops over whole blocks of bytes, so that Python touches no single row."""
