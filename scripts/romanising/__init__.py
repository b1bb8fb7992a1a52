"""Make lists of the words that people type when they write a language in Latin letters."""
