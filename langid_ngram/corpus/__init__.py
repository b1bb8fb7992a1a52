"""Text on its way in: files, training folders, Gutenberg books."""
