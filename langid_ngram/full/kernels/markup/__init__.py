"""Blank what is not language. suspects.py walks the text, and calls the other modules' rules.

Units are overwritten in place, so offsets into the text hold. Every rule moves forward past what
it has read, or reads a bounded distance, so the time is linear on any input.
"""
