"""The .xlsx file itself: a zip package of XML parts (ECMA-376, part 1, chapter 18).

openpyxl knows dates and number formats, and makes the parts of a new workbook. Cells are parsed
with Expat instead, since openpyxl cannot tell a formula with no value from an empty cell, misreads
escaped text, and loses formulas' values and charts when it saves.
"""

from langid_ngram.extras import require

openpyxl = require("openpyxl", "an .xlsx file", "excel")
