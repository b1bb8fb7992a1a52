"""The compiled steps from a text to its verdict, entered through `engine`."""
