"""Answering with the full model. Nothing here imports `training`, or NumPy at start-up."""
