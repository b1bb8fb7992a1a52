"""What the word commands read besides running text: ARPA models, word lists, wrapped lines."""
