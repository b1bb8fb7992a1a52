"""Finds a CSV file's separator and its header, which may be under a title, or absent."""

import csv
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from langid_ngram.errors import InputError
from langid_ngram.files.blocks import Block
from langid_ngram.files.options import FileFormat, ReadOptions
from langid_ngram.files.records.columns import (
    column_matches,
    is_position,
    no_column,
    starts_with_header,
)

OPENING_LINES = 20

_TABLE_SHARE = 0.6  # Of a table's rows, at least this many have its usual number of cells.


class Row(NamedTuple):
    cells: list[str]
    separator: str
    start: int
    end: int  # The index of the line after it.

    @property
    def filled(self) -> int:
        return sum(1 for cell in self.cells if cell.strip())


class Header(NamedTuple):
    names: list[str]
    separator: str
    end: int  # The index of the line on which the records start.
    is_written: bool = True  # Otherwise the names are the columns' numbers.


def latin_lines(data: bytes) -> list[str]:
    """Quotes, separators and breaks are ASCII, so Latin-1 gives the same records as UTF-8."""
    return [line.decode("latin-1") for line in data.splitlines(keepends=True)]


def opening_lines(block: Block) -> list[str]:
    """Those of a file's first block among which a header is looked for."""
    return latin_lines(block.data[: block.bounds[min(OPENING_LINES, len(block.breaks))]])


def named_header(lines: list[str], format: FileFormat, column: str) -> Header | None:
    """The first line with the column and more cells than any above it, such as a title."""
    widest: Counter[str] = Counter()
    for row in _readings(lines, format):
        # `--column a,b` is not the name of a header that has been read with another separator.
        is_whole_line = (
            format is FileFormat.CSV and "," in column and row.cells == [lines[row.start].strip()]
        )
        if (
            row.filled > widest[row.separator]
            and column_matches(row.cells, column)
            and not is_whole_line
        ):
            return Header(row.cells, row.separator, row.end)
        widest[row.separator] = max(widest[row.separator], row.filled)
    return None


def numbered_header(
    name: str, lines: list[str], format: FileFormat, options: ReadOptions
) -> Header | None:
    """For columns that are asked for by number."""
    rows = _table(lines, format) or [row for row in _rows(lines, "\t") if row.filled]
    if not rows:
        return None
    first, width = rows[0], len(rows[0].cells)
    is_beyond = any(is_position(name) and int(name) > width for name in options.columns)
    cells = [row.cells for row in rows if len(row.cells) == width]
    if (is_beyond and options.header is None) or starts_with_header(cells, options, name):
        return Header(first.cells, first.separator, first.end)
    numbers = [str(number) for number in range(1, width + 1)]
    return Header(numbers, first.separator, first.start, is_written=False)


def several_columns(lines: list[str], format: FileFormat) -> list[str] | None:
    """The first row of a table that has text in several columns."""
    rows = _table(lines, format)
    if rows and (rows[0].filled > 1 or sum(row.filled > 1 for row in rows) >= len(rows) / 2):
        return max(rows[:2], key=lambda row: row.filled).cells
    return None


def header_not_found(name: str, lines: list[str], format: FileFormat, column: str) -> InputError:
    """It lists the names of the usual shape of several cells, or else the first line."""
    readings = [row for row in _readings(lines, format) if row.filled]
    if not readings:
        return InputError(f"{name} has no header in its first lines: add one")
    fitting = (row for row in _table(lines, format) if row.filled > 1)
    return no_column(name, next(chain(fitting, readings)).cells, column)


def _table(lines: list[str], format: FileFormat) -> list[Row]:
    """The rows below any title, by the separator that most often gives one number of cells."""
    best: list[Row] = []
    best_fit = (0, False, False, 0)
    for separator in _separators(format):
        rows = [row for row in _rows(lines, separator) if row.filled]
        widths = [len(row.cells) for row in rows]
        for width, count in Counter(one for one in widths if one > 1).most_common(1):
            below = rows[widths.index(width) :]
            is_table = count >= _TABLE_SHARE * len(below) and 2 * count >= len(rows) - 1
            # In prose, a space follows each mark.
            is_prose = all(f"{separator} " in lines[row.start] for row in below)
            fit = count, separator == "\t", not is_prose, width
            if is_table and (count > 1 or len(rows) == 1) and fit > best_fit:
                best, best_fit = below, fit
    return best


def _rows(lines: Sequence[str], separator: str, start: int = 0) -> Iterator[Row]:
    reader = csv.reader(lines[start:], delimiter=separator, skipinitialspace=True)
    index = start
    for cells in reader:
        decoded = [cell.encode("latin-1").decode("utf-8", "replace") for cell in cells]
        yield Row(decoded, separator, index, index := start + reader.line_num)


def _readings(lines: list[str], format: FileFormat) -> Iterator[Row]:
    """Each line as a header, with each separator: first the one that gives the most cells."""
    for index in range(len(lines)):
        rows = (next(_rows(lines, separator, index)) for separator in _separators(format))
        yield from sorted(rows, key=lambda row: -len(row.cells))


def _separators(format: FileFormat) -> str:
    return "\t,;|" if format is FileFormat.TSV else ",;|\t"
