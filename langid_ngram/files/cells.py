"""What a spreadsheet adds to the text that it saves: quotes, empty cells and headings."""

BLANK_CELLS = '\t ,;"\xa0'
MOST_HEADINGS = 5
MISSING_CELLS = ("", "NA", "NaN")  # As R and pandas write an empty one, and not Nauruan or Min Nan.


def cell_text(cell: str, separators: str) -> str:
    """The text of a row's last cell, without its quotes or the empty cells after it."""
    cell = cell.rstrip(separators).strip()
    if len(cell) > 1 and cell[0] == cell[-1] == '"' and '"' not in cell[1:-1].replace('""', ""):
        return cell[1:-1].replace('""', '"').strip()
    return cell


def only_cell(row: str) -> str:
    """The text of a row, in a spreadsheet that has one column."""
    return cell_text(row.lstrip("\t,;"), "\t,;")
