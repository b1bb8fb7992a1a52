"""Writes a new workbook of one sheet, from rows of values."""

import datetime
import io
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, count, islice
from zipfile import ZipFile

from langid_ngram.files.places import Stream, reported
from langid_ngram.files.xlsx import openpyxl
from langid_ngram.files.xlsx.markup import (
    MOST_ROWS,
    Range,
    cells_xml,
    check_lengths,
    check_width,
    too_much,
)
from langid_ngram.files.xlsx.package import Package
from langid_ngram.files.xlsx.spool import Spool
from langid_ngram.files.xlsx.values import Formatted, Value, as_text

_SHEET_PART = "xl/worksheets/sheet1.xml"
_FROZEN_HEADER = (
    '<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" '
    'activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>'
)
_FIXED_TIME = datetime.datetime(1980, 1, 1)  # So that the same rows give the same bytes.
_ROWS_TO_MEASURE = 100
_NARROWEST, _WIDEST = 12, 60
_DATE_WIDTH = 20  # A date or a number that does not fit is shown as ####.


class FreshWorkbook:
    """Its columns are those of the rows, in the order in which they appear, and then `last`."""

    def __init__(self, target: Stream, last: Sequence[str], *, has_header: bool = True) -> None:
        self._target, self._last, self._has_header = target, last, has_header
        self._names: list[str] = []
        self._formats: dict[str, None] = {}
        self._height = int(has_header)
        self._spool: Spool[tuple[Sequence[int], list[list[Value]]]] = Spool()

    def add(self, names: Sequence[str], rows: list[list[Value]]) -> None:
        """Each row has a value for each of `names`, and then for each of `last`."""
        self._height += len(rows)
        if self._height > MOST_ROWS:
            raise too_much(self._target.name, f"{MOST_ROWS:,} rows")
        for value in chain.from_iterable(rows):
            if isinstance(value, Formatted):
                self._formats[value.format] = None
        self._spool.add((self._columns(names), rows))

    def write(self) -> None:
        with reported("write", self._target.name):
            package, styles = _empty_workbook(list(self._formats), self._target.name)
        package.copy(self._target, {_SHEET_PART: map(str.encode, self._sheet(styles))})

    def _columns(self, names: Sequence[str]) -> Sequence[int]:
        """A table may repeat a name. JSON cannot, but each batch of it has keys of its own."""
        if not self._names or self._names == list(names):
            self._names = list(names)
            columns = list(range(1, len(names) + 1))
        else:
            self._names = list(dict.fromkeys([*self._names, *names]))
            places = {name: column for column, name in enumerate(self._names, 1)}
            columns = [places[name] for name in names]
        check_width(len(self._names) + len(self._last), self._target.name)
        check_lengths(names, self._target.name)
        return columns

    def _batches(self) -> Iterator[Iterable[Iterable[tuple[int, Value]]]]:
        """Each row as its columns with their values."""
        names: list[Value] = [*self._names, *self._last]
        if self._has_header:
            yield [enumerate(names, 1)]
        for own, rows in self._spool:
            columns = [*own, *range(len(self._names) + 1, len(names) + 1)]
            cells = map(partial(zip, columns), rows)
            yield cells if columns == sorted(columns) else map(sorted, cells)

    def _sheet(self, styles: dict[str, int]) -> Iterator[str]:
        cells = Range(1, 1, len(self._names) + len(self._last), max(self._height, 1))
        yield '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
        yield f'<worksheet xmlns="{openpyxl.xml.constants.SHEET_MAIN_NS}">'
        yield f'<dimension ref="{cells}"/>{_FROZEN_HEADER * self._has_header}<cols>'
        for column, width in enumerate(self._widths(cells.right), 1):
            yield f'<col min="{column}" max="{column}" width="{width}" customWidth="1"/>'
        yield "</cols><sheetData>"
        numbers = count(1)
        for rows in self._batches():
            yield "".join(
                f'<row r="{number}">{cells_xml(number, row, styles)}</row>'
                for row, number in zip(rows, numbers, strict=False)
            )
        yield "</sheetData></worksheet>"

    def _widths(self, columns: int) -> list[int]:
        widths = [_NARROWEST] * columns
        for row in islice(chain.from_iterable(self._batches()), _ROWS_TO_MEASURE):
            for column, value in row:
                width = _DATE_WIDTH if isinstance(value, Formatted) else len(as_text(value)) + 2
                widths[column - 1] = min(max(widths[column - 1], width), _WIDEST)
        return widths


def _empty_workbook(formats: list[str], name: str) -> tuple[Package, dict[str, int]]:
    """A workbook that has a style for each number format, and those styles' numbers."""
    workbook = openpyxl.Workbook()
    workbook.properties.created = workbook.properties.modified = _FIXED_TIME
    workbook.properties.creator = None
    styles = {}
    for row, format in enumerate(formats, 1):
        cell = workbook.active.cell(row, 1)
        cell.number_format = format
        styles[format] = cell.style_id
    stream = io.BytesIO()
    openpyxl.writer.excel.ExcelWriter(workbook, ZipFile(stream, "w")).save()
    return Package(name, stream), styles
