"""Labels files of lines or records, on one machine or a cluster.

A `job` says what to write for each text, and a `plan` cuts it into tasks. `run` has the one loop:
it leaves out what `resume` finds finished, and hands the rest to `threads` or to a `cluster`.
"""
