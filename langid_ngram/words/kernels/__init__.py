"""The inner loops, compiled by Cython. Those that read a model trust none of its numbers."""
