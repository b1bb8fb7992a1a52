"""Reads Parquet, through PyArrow."""

import io
from collections.abc import Iterator, Sequence
from typing import Any, BinaryIO

from langid_ngram.arrow import holds_text, utf8_buffers
from langid_ngram.errors import InputError
from langid_ngram.extras import require
from langid_ngram.files.blocks import Advance
from langid_ngram.files.options import Faults, FileFormat, ReadOptions
from langid_ngram.files.places import reported
from langid_ngram.files.records.base import Batch, Reader, Table
from langid_ngram.files.records.columns import (
    column_matches,
    find_column,
    no_column,
    wanted_columns,
)
from langid_ngram.files.records.texts import Texts

pa = require("pyarrow", "Parquet")
pq = require("pyarrow.parquet", "Parquet")
# Arrow's own allocator holds on to more memory here, and is no faster.
pa.set_memory_pool(pa.system_memory_pool())

_BATCH_BYTES = 4 << 20
_MOST_BATCH_ROWS = 1 << 14
_WRAP_MICROSECONDS = 2**64 // 1000


class ParquetReader(Reader):
    format = FileFormat.PARQUET

    def __init__(self, name: str, options: ReadOptions, stream: BinaryIO, advance: Advance) -> None:
        super().__init__(name, options)
        self._stream, self._advance = stream, advance
        with reported("read", name):
            self._size = stream.seek(0, io.SEEK_END)
            self.metadata = pq.read_metadata(stream)
            self.stored_schema = self._open("ns").schema_arrow
            self.check_free(self.names)
            self._paths = [self._path(column) for column in wanted_columns(self.names, options)]
            self._file = self._open("ns" if options.texts_only else self._timestamp_unit())
            self.schema = self._file.schema_arrow
        self.text_columns = [".".join(path) for path in self._paths]

    @property
    def names(self) -> list[str]:
        return list(self.stored_schema.names)

    def chunks(self) -> Iterator[tuple[int, Any]]:
        size = _BATCH_BYTES // (1 if self.options.is_split else 4)  # A language gets only a share.
        columns = [*{path[0] for path in self._paths}] if self.options.texts_only else None
        first_row = 1
        with reported("read", self.name):
            for index in range(self.metadata.num_row_groups):
                group = self.metadata.row_group(index)
                rows = size * group.num_rows // (group.total_byte_size + 1) + 1
                rows = min(rows, _MOST_BATCH_ROWS)
                for batch in self._file.iter_batches(rows, [index], columns, use_threads=False):
                    self._advance(self._size * batch.num_rows // self.metadata.num_rows)
                    yield first_row, batch
                    first_row += batch.num_rows

    def parse(self, chunk: tuple[int, Any]) -> Batch:
        first_row, records = chunk
        columns = (_reach(records.column(name), inner) for name, *inner in self._paths)
        texts = [Texts(*utf8_buffers(column)) for column in columns]
        return Batch(texts, first_row, range(records.num_rows), records, Faults())

    def table(self, batch: Batch, rows: Sequence[int]) -> Table:
        with reported("read", self.name):
            columns = [column.to_pylist() for column in batch.records.columns]
        return Table(self.names, [[column[row] for column in columns] for row in rows])

    def _open(self, timestamp_unit: str) -> Any:
        return pq.ParquetFile(
            self._stream,
            metadata=self.metadata,
            pre_buffer=False,
            buffer_size=1 << 20,
            coerce_int96_timestamp_unit=timestamp_unit,
        )

    def _path(self, wanted: str) -> list[str]:
        """The names that lead to a column of text, such as `post` and `body`."""
        leaves = dict(_leaves(self.stored_schema))
        dotted = [".".join(path) for path in leaves]
        if column_matches(self.names, wanted) or not column_matches(dotted, wanted):
            if "." in wanted and not column_matches(self.names, wanted):
                raise no_column(self.name, dotted, wanted)
            path: tuple[str, ...] = (self.names[find_column(self.name, self.names, wanted)],)
        else:
            path = list(leaves)[find_column(self.name, dotted, wanted)]
        if path not in leaves:
            inner = ", ".join(".".join(leaf) for leaf in leaves if leaf[0] == path[0])
            raise InputError(f"{self.name}: column {path[0]!r} holds fields; name one: {inner}")
        if not holds_text(leaves[path]):
            raise InputError(f"{self.name}: column {wanted!r} holds {leaves[path]}, not text")
        return list(path)

    def _timestamp_unit(self) -> str:
        """A unit that holds the file's INT96 timestamps.

        They have nanoseconds in any year. Arrow has them from 1677 to 2262, and wraps around.
        """
        columns = [leaf.path for leaf in self.metadata.schema if leaf.physical_type == "INT96"]
        if not columns:
            return "ns"
        units = ["us", "ns"]
        is_from_arrow = str(self.metadata.created_by).startswith("parquet-cpp")
        readings = [self._open(unit).iter_batches(columns=columns) for unit in ("ns", "us")]
        for fine, coarse in zip(*readings, strict=True):
            for nanos, micros in zip(
                *map(_timestamps, (fine.columns, coarse.columns)), strict=True
            ):
                if (nanos != micros * 1000).any():  # Both wrap around alike.
                    units = [unit for unit in units if unit != "us"]
                wrapped = nanos // 1000 != micros
                if is_from_arrow:
                    # Its older writers gave a time of day before 1970 as negative. That is read
                    # rightly in nanoseconds, and one wrap too late in microseconds.
                    is_late = abs(micros - nanos // 1000 - _WRAP_MICROSECONDS) <= 1
                    wrapped &= ~((nanos < 0) & is_late & (nanos != micros * 1000))
                if wrapped.any():
                    units = [unit for unit in units if unit != "ns"]
        if not units:
            raise InputError(
                f"{self.name} has timestamps with nanoseconds, and years outside 1677 to 2262, "
                "which cannot both be kept: round them to microseconds first"
            )
        return units[0]


def _is_list(type: Any) -> bool:
    return hasattr(type, "value_field")


def _leaves(fields: Any, above: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Any]]:
    """The path and type of each value that --column can reach."""
    for field in fields:
        type = field.type
        while _is_list(type):
            type = type.value_type
        if pa.types.is_struct(type):
            yield from _leaves(type, (*above, field.name))
        else:
            yield (*above, field.name), type


def _reach(column: Any, path: Sequence[str]) -> Any:
    """The texts at a path within a column. Those of a list are paragraphs of one text."""
    if _is_list(column.type):
        import pyarrow.compute as pc

        lists = column.cast(pa.large_list(column.type.value_field))
        texts = _reach(lists.values, path).cast(pa.large_binary()).fill_null(b"")
        lists = pa.LargeListArray.from_arrays(lists.offsets, texts)
        return pc.binary_join(lists, pa.scalar(b"\n\n", pa.large_binary()))
    if path:
        return _reach(column.flatten()[column.type.get_field_index(path[0])], path[1:])
    return column


def _timestamps(columns: Sequence[Any]) -> Iterator[Any]:
    """Every timestamp in these columns, however deep, as NumPy arrays of integers."""
    for column in columns:
        if pa.types.is_timestamp(column.type):
            yield column.drop_null().to_numpy().view("int64")
        elif pa.types.is_struct(column.type):
            yield from _timestamps(column.flatten())
        elif pa.types.is_nested(column.type):
            yield from _timestamps([column.values])
