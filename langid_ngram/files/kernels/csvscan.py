# cython: infer_types=True
"""Takes the chosen cells out of the sound records of CSV or TSV, without the GIL.

It reads what `csv.reader` does with `strict` and `skipinitialspace`, and stops at anything else,
for the reader to decide.
"""

from array import array
from typing import Any

import cython
from cython.cimports.cpython.bytes import PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cython.cimports.langid_ngram.buffers import Buffers
from cython.cimports.langid_ngram.files.kernels.structures import Bytes, Offsets, Space
from cython.cimports.langid_ngram.items import I64s
from cython.cimports.libc.stdint import int64_t
from cython.cimports.libc.string import memchr, memcpy

_QUOTE = cython.declare(cython.int, 34)
_UNSOUND = cython.declare(int64_t, -1)
_UNWANTED = cython.declare(int64_t, -1)
# The columns of the table: each record's first line and where it starts, is cut and ends.
# The offsets of each chosen column's cells follow them.
_RECORD_COLUMNS = cython.declare(cython.int, 4)


@cython.final
@cython.cclass
class RecordScanner:
    """Collects the records of one block in order, each of `width` fields."""

    _held: Buffers
    _source: Bytes
    _size: int64_t
    _bounds: I64s
    _breaks: I64s
    _separator: cython.int
    _places: I64s  # For each field, its place among the chosen ones.
    _chosen: list[int]
    _cells: bytes  # `_size` bytes of room for each chosen field.
    _table: bytes
    _cells_at: Space
    _table_at: Offsets
    _count: int64_t
    _next_line: int64_t

    def __init__(
        self, data: bytes, bounds: Any, breaks: Any, separator: str, width: int, columns: Any
    ) -> None:
        if self._held is not None:
            raise TypeError("a scanner takes one block: make a new one")
        self._held = Buffers()
        self._source, self._size = self._held.u8(data).at, len(data)
        self._bounds, self._breaks = self._held.i64(bounds), self._held.i64(breaks)
        starts, ends = self._bounds.at, self._breaks.at
        if self._bounds.count != self._breaks.count + 1:
            raise ValueError("each line needs a start and an end")
        for line in range(self._breaks.count):
            if not 0 <= starts[line] <= ends[line] < starts[line + 1] <= self._size:
                raise ValueError("the offsets do not fit the data")
        self._separator = ord(separator)
        self._chosen = list(dict.fromkeys(columns))
        places = array("q", [_UNWANTED]) * width
        for place, column in enumerate(self._chosen):
            places[column] = place
        self._places = self._held.i64(places)
        count = len(self._chosen)
        self._cells = PyBytes_FromStringAndSize(cython.NULL, count * self._size)
        self._table = PyBytes_FromStringAndSize(
            cython.NULL, 8 * (_RECORD_COLUMNS + count) * self._bounds.count
        )
        self._cells_at = cython.cast(Space, PyBytes_AS_STRING(self._cells))
        self._table_at = cython.cast(Offsets, PyBytes_AS_STRING(self._table))
        for place in range(count):
            self._column(_RECORD_COLUMNS + place)[0] = 0

    def scan(self, line: int64_t) -> int:
        """Add the records from this line on. Returns the line at which it stopped."""
        if line < self._next_line:
            raise ValueError("records come in order")
        with cython.nogil:
            while line < self._breaks.count:
                is_blank: cython.bint = self._bounds.at[line] == self._breaks.at[line]
                if is_blank and self._places.count > 1:
                    line += 1
                    continue
                last: int64_t = self._read_record(line)
                if last == _UNSOUND:
                    break
                self._keep(line, last)
                line = last + 1
        return line

    def add(self, fields: list[bytes], first: int64_t, last: int64_t) -> None:
        """Add a record that `scan` stopped at, which lies on these lines."""
        if not self._next_line <= first <= last < self._breaks.count:
            raise ValueError("records come in order")
        for place, column in enumerate(self._chosen):
            cell: bytes = fields[column]
            if len(cell) > self._bounds.at[last + 1] - self._bounds.at[first]:
                raise ValueError("a cell is longer than its record")
            self._start_cell(place)
            self._add_to_cell(place, cell, len(cell))
        self._keep(first, last)

    def records(self) -> list[memoryview]:
        """Each one's first line, start, last field's end, and end."""
        return [self._view(number, self._count) for number in range(_RECORD_COLUMNS)]

    def cells(self, column: int) -> tuple[memoryview, memoryview]:
        """Those of a chosen column, end to end, and the offsets between them."""
        place = self._chosen.index(column)
        offsets = self._view(_RECORD_COLUMNS + place, self._count + 1)
        return memoryview(self._cells)[place * self._size :][: offsets[self._count]], offsets

    @cython.cfunc
    def _view(self, number: int64_t, count: int64_t) -> Any:
        return memoryview(self._table).cast("q")[number * self._bounds.count :][:count]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _column(self, number: int64_t) -> Offsets:
        return self._table_at + number * self._bounds.count

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _keep(self, first: int64_t, last: int64_t) -> cython.void:
        self._column(0)[self._count] = first
        self._column(1)[self._count] = self._bounds.at[first]
        self._column(2)[self._count] = self._breaks.at[last]
        self._column(3)[self._count] = self._bounds.at[last + 1]
        self._count += 1
        self._next_line = last + 1

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _start_cell(self, place: int64_t) -> cython.void:
        if place != _UNWANTED:
            offsets: Offsets = self._column(_RECORD_COLUMNS + place) + self._count
            offsets[1] = offsets[0]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _add_to_cell(self, place: int64_t, start: Bytes, size: int64_t) -> cython.void:
        if place != _UNWANTED:
            end: Offsets = self._column(_RECORD_COLUMNS + place) + self._count + 1
            memcpy(self._cells_at + place * self._size + end[0], start, size)
            end[0] += size

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _read_record(self, line: int64_t) -> int64_t:
        """Copy its chosen cells, and return its last line."""
        at: Bytes = self._source + self._bounds.at[line]
        end: Bytes = self._source + self._breaks.at[line]
        has_quote: cython.bint = _find(at, end, _QUOTE) < end
        for field in range(self._places.count):
            place: int64_t = self._places.at[field]
            self._start_cell(place)
            while has_quote and at < end and at[0] == ord(" "):
                at += 1
            if at == end or at[0] != _QUOTE:
                stop: Bytes = _find(at, end, self._separator)
                self._add_to_cell(place, at, stop - at)
                at = stop
            else:
                at += 1
                while True:
                    stop = _find(at, end, _QUOTE)
                    if stop == end:
                        # In TSV, a quote that runs past its line may be a plain character.
                        line += 1
                        if line == self._breaks.count or self._separator == ord("\t"):
                            return _UNSOUND
                        stop = self._source + self._bounds.at[line]
                        self._add_to_cell(place, at, stop - at)
                        at, end = stop, self._source + self._breaks.at[line]
                        continue
                    is_doubled: cython.bint = stop + 1 < end and stop[1] == _QUOTE
                    self._add_to_cell(place, at, stop - at + is_doubled)
                    at = stop + 1 + is_doubled
                    if not is_doubled:
                        break
            if at == end:
                return line if field + 1 == self._places.count else _UNSOUND
            if at[0] != self._separator:
                break
            at += 1
        return _UNSOUND


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _find(at: Bytes, end: Bytes, byte: cython.int) -> Bytes:
    found = cython.cast(Bytes, memchr(at, byte, end - at))
    return found if found else end
