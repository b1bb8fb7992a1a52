"""The steps of training: numbering, counting, smoothing and pruning."""
