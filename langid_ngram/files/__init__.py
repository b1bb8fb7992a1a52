"""The one way in and out, for every command.

In: `finding` turns arguments into files (`places`), `compression` and `blocks` turn their bytes
into lines, and `records` turns those into texts. `reading` joins the steps for a command that
only wants the texts. Out: `records` writes them back with new columns, `atomic` makes each file
appear whole, and `ownership` and `reports` know which files in an output folder are ours.
"""
