"""Reads one sheet of an Excel workbook."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import dropwhile, islice
from typing import BinaryIO

from langid_ngram.files.options import Faults, FileFormat, ReadOptions
from langid_ngram.files.records.base import Batch, Reader, Table
from langid_ngram.files.records.columns import find_column, needs_column, wanted_columns
from langid_ngram.files.records.texts import Texts
from langid_ngram.files.records.workbookheader import choose_sheet, find_header, texts
from langid_ngram.files.xlsx.book import Book
from langid_ngram.files.xlsx.markup import letters
from langid_ngram.files.xlsx.sheet import Row
from langid_ngram.files.xlsx.spool import Spool
from langid_ngram.files.xlsx.values import Error, Uncomputed, Value, as_text

_BATCH_ROWS = 2048


class WorkbookReader(Reader):
    """It parses the sheet at once, since its width and its merged cells are known only then."""

    format = FileFormat.XLSX

    def __init__(self, name: str, options: ReadOptions, stream: BinaryIO) -> None:
        super().__init__(name, options)
        self._spool: Spool[list[Row]] = Spool()
        self._headings: dict[int, str] = {}  # For each column that is not empty.
        if not (chosen := choose_sheet(Book(name, stream), options)):
            self.is_blank = True
            return
        self.sheet, opening = chosen
        has_several = len(self.sheet.book.sheets) > 1
        self._where = f"{name}, sheet {self.sheet.name!r}" if has_several else name
        self.header = header = find_header(self._where, opening, options)
        self.has_header = header is not None
        self.check_free(texts(header) if header else ())
        used = self._read_rows()
        width = max(used)
        names = texts(header, width) if header else [str(n) for n in range(1, width + 1)]
        self._headings = {column: names[column - 1] for column in sorted(used)}
        if not options.columns and len(used) > 1:
            raise needs_column(self._where, names)
        wanted = wanted_columns(names, options)
        self._columns = [find_column(self._where, names, one) + 1 for one in wanted] or [width]

    @property
    def names(self) -> list[str]:
        return list(self._headings.values())

    def chunks(self) -> Iterator[list[Row]]:
        """Cells that are merged down a column give their value to each of their rows."""
        if self.is_blank:
            return
        merged = defaultdict(list)
        for cells in self.sheet.merged:
            merged[cells.top].append(cells)
        above: list[tuple[int, int, Value]] = []
        for rows in self._spool:
            for row in rows if merged else ():
                above = [one for one in above if one[0] >= row.number]
                row.cells.update((column, value) for _, column, value in above)
                for left, _, _, bottom in merged.get(row.number, ()):
                    above += [(bottom, left, row.cells[left])] if left in row.cells else []
            yield rows

    def parse(self, chunk: list[Row]) -> Batch:
        faults = Faults()
        rows = [row for row in chunk if self._is_computed(row, faults)]
        columns = [Texts.of([_text(row.cells.get(one)) for row in rows]) for one in self._columns]
        return Batch(columns, 0, [row.number for row in rows], rows, faults)

    def table(self, batch: Batch, rows: Sequence[int]) -> Table:
        cells = (batch.records[row].cells for row in rows)
        return Table(self.names, [list(map(row.get, self._headings)) for row in cells])

    def _read_rows(self) -> set[int]:
        """Spools those below the header, and gives the columns that they or the header use."""
        header = self.header
        used = set(header.cells if header else ())
        rows = dropwhile(lambda row: header and row.end <= header.end, self.sheet.rows())
        size = max(_BATCH_ROWS // self.options.batch_divisor, 1)
        while batch := list(islice(rows, size)):
            used.update(*(row.cells for row in batch))
            self._spool.add(batch)
        return used

    def _is_computed(self, row: Row, faults: Faults) -> bool:
        for column in self._columns:
            if isinstance(row.cells.get(column), Uncomputed):
                faults.skip_record(
                    f"{self._where}, cell {letters(column)}{row.number}: its formula has no "
                    "stored value; recalculate the workbook in a spreadsheet, and save it",
                    self.options,
                )
                return False
        return True


def _text(value: Value) -> str:
    """TRUE and #NAME? are not English."""
    if isinstance(value, str):
        return value
    return "" if isinstance(value, (bool, Error)) else as_text(value)
