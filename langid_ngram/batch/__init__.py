"""Labels files of lines or records, on one machine or a cluster.

`plan` turns arguments into tasks, which `workers` or `cluster` hand to `tasks`. There a reader cuts
each input into batches, threads judge and compose those, and the results are written in order.
"""
