"""Finds the sheet to read in a workbook, and its header, which may be under a title, or absent."""

from collections import Counter
from collections.abc import Sequence
from itertools import dropwhile, islice

from langid_ngram.errors import InputError
from langid_ngram.files.options import ReadOptions
from langid_ngram.files.records.columns import (
    SheetNeeded,
    column_matches,
    is_lone_header,
    is_position,
    listed,
    needs_column,
    no_column,
    starts_with_header,
    wanted_columns,
)
from langid_ngram.files.records.header import OPENING_LINES
from langid_ngram.files.xlsx.book import Book
from langid_ngram.files.xlsx.sheet import Row, Sheet
from langid_ngram.files.xlsx.values import as_text


def choose_sheet(book: Book, options: ReadOptions) -> tuple[Sheet, list[Row]] | None:
    """The sheet, with its first rows. None if every sheet is empty."""
    file, names = book.package.name, list(book.sheets)
    if options.sheet is not None:
        names = [_named_sheet(file, names, options.sheet)]
    sheets = (Sheet(book, name) for name in names)
    filled = [(one, rows) for one in sheets if (rows := list(islice(one.rows(), OPENING_LINES)))]
    if not filled and options.sheet is not None:
        raise InputError(f"{file}: sheet {names[0]!r} is empty; name another with --sheet")
    if len(filled) < 2:
        return filled[0] if filled else None
    fitting = [(sheet, rows) for sheet, rows in filled if _has_columns(rows, options)]
    if len(fitting) == 1:
        return fitting[0]
    named = " and ".join(repr(column) for column in options.columns if not is_position(column))
    which = f"{'' if fitting else ', none'} with the column {named}" if named else ""
    choices = [sheet.name for sheet, _ in fitting or filled]
    message = f"{file} has several sheets{which} ({listed(choices)}): name one with --sheet"
    raise SheetNeeded(message, choices)


def find_header(where: str, rows: list[Row], options: ReadOptions) -> Row | None:
    """`rows` are a sheet's first."""
    table = _below_title(rows)
    if not options.columns:
        if len({column for row in table for column in row.cells}) > 1:
            raise needs_column(where, texts(table[0]))
        return table[0] if is_lone_header(_shown(table[0])[0], options) else None
    if header := _named_header(rows, options):
        return header
    if named := _named(options):
        raise no_column(where, _shown(table[0]), named[0])
    width = max(max(row.cells) for row in table)
    return (
        table[0]
        if starts_with_header([texts(row, width) for row in table], options, where)
        else None
    )


def texts(row: Row, width: int = 0) -> list[str]:
    """Those of its cells from column A on."""
    return [as_text(row.cells.get(column)) for column in range(1, (width or max(row.cells)) + 1)]


def _named_sheet(file: str, names: Sequence[str], wanted: str) -> str:
    if matches := column_matches(names, wanted):
        return names[matches[0]]
    if is_position(wanted) and int(wanted) <= len(names):
        return names[int(wanted) - 1]
    raise InputError(f"{file} has no sheet {wanted!r}; its sheets are: {listed(names)}")


def _named(options: ReadOptions, names: Sequence[str] = ()) -> list[str]:
    return [column for column in wanted_columns(names, options) if not is_position(column)]


def _has_columns(rows: list[Row], options: ReadOptions) -> bool:
    if all(map(is_position, options.columns)):
        return True  # Any sheet may be meant.
    header = _named_header(rows, options)
    names = texts(header) if header else []
    return all(column_matches(names, column) for column in _named(options, names))


def _named_header(rows: list[Row], options: ReadOptions) -> Row | None:
    """The widest row that has the column, and is not in the middle of a table."""
    found = []
    widest = previous = 0
    for row in rows:
        names = texts(row)
        could_start = len(row.cells) > widest or widest == 1 or row.number > previous + 1
        if could_start and any(column_matches(names, one) for one in _named(options, names)[:1]):
            found.append(row)
        widest, previous = max(widest, len(row.cells)), row.number
    return max(found, key=lambda row: len(row.cells), default=None)


def _below_title(rows: list[Row]) -> list[Row]:
    """A title fills at most half as many cells as most rows do."""
    counts = Counter(len(row.cells) for row in rows)
    usual = max(counts, key=lambda count: (counts[count], count))
    return list(dropwhile(lambda row: 2 * len(row.cells) <= usual, rows))


def _shown(row: Row) -> list[str]:
    return list(map(as_text, row.cells.values()))
