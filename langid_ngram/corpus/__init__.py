"""What is particular to training text: books, folders, word lists and labelled files."""
