"""Copies a Parquet file's row groups as they are stored, and writes the new columns beside them.

Unpacking and packing the other columns again would take as long as identifying the texts.
"""

import io
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from langid_ngram.files.compression import compressor, create_compressed
from langid_ngram.files.places import Stream, reported
from langid_ngram.files.records.added import Added, Type
from langid_ngram.files.records.base import Batch
from langid_ngram.files.records.parquet import ParquetReader, Stored, pa, pq
from langid_ngram.files.records.parquetfooter import MAGIC, Footer
from langid_ngram.files.records.parquetwriter import ParquetWriter
from langid_ngram.files.records.values import AddedValues

# The footer, and the new cells of one row group, are held in memory.
_LARGEST_FOOTER = 2 << 20
_MOST_NEW_CELLS = 4 << 20
# These left a dictionary's header out of its column's size.
_MISMEASURING_WRITERS = re.compile(r"parquet-mr($| version 1\.[012]\b)")


def whole_file_writer(reader: ParquetReader, added: Added, name: str) -> ParquetWriter:
    """For an output that gets all of this reader's records, and no others."""
    if _is_worth_copying(reader, added):
        with reported("read", reader.name), suppress(ValueError):
            return _Copier(reader, added, name, Footer(reader.stream))
    return ParquetWriter(reader, added, name)


def _is_worth_copying(reader: ParquetReader, added: Added) -> bool:
    metadata = reader.metadata
    groups = list(map(metadata.row_group, range(metadata.num_row_groups)))
    cells = [group.num_rows * len(added.all) for group in groups]
    if any(column.type is Type.SPANS for column in added.columns):  # They grow with the text.
        cells += [group.total_byte_size // 32 for group in groups]
    return (
        isinstance(reader.stream, io.FileIO)  # A remote file's texts would be fetched twice.
        and not reader.options.skip_broken  # Part of a row group cannot be copied.
        and metadata.serialized_size <= _LARGEST_FOOTER
        and max(cells, default=0) <= _MOST_NEW_CELLS
        and not _MISMEASURING_WRITERS.match(str(metadata.created_by))
    )


class _Copier(ParquetWriter):
    def __init__(self, reader: ParquetReader, added: Added, name: str, footer: Footer) -> None:
        super().__init__(reader, added, name)
        self._footer, self._compress = footer, compressor(name)
        self._new_schema = pa.schema(list(self.schema)[len(reader.schema) :])
        reader.read_as_stored(footer.extents)

    def encode(self, batch: Batch, rows: memoryview, values: AddedValues) -> tuple[Stored, Any]:
        columns = self.new_columns(values, rows, len(rows))
        return batch.records, pa.RecordBatch.from_arrays(columns, schema=self._new_schema)

    @contextmanager
    def open(self, target: Stream, durable: bool) -> Iterator[Callable[[Any], None]]:
        waiting: list[Any] = []
        size = 0

        def put(data: bytes) -> None:
            nonlocal size
            size += len(data)
            stream.write(self._compress(data))

        def write(part: tuple[Stored, Any]) -> None:
            stored, new = part
            waiting.append(new)
            with reported("write", target.name):
                put(stored.data)
                if stored.ends_group:
                    codec = self._footer.codec(stored.group)
                    file, added = _packed(self._new_schema, waiting, codec)
                    start = size - len(self._footer.extents[stored.group])
                    self._footer.join_group(stored.group, start, added)
                    put(file[added.extents[0].start : added.extents[0].stop])
                    waiting.clear()

        with create_compressed(target, durable=durable) as stream:
            put(MAGIC)
            yield write
            empty = (_packed(schema, [], "NONE")[1] for schema in (self._new_schema, self.schema))
            put(self._footer.joined(*empty))


def _packed(schema: Any, batches: list[Any], codec: str) -> tuple[bytes, Footer]:
    """A file that has these as one row group."""
    file = io.BytesIO()
    with pq.ParquetWriter(file, schema, compression=codec) as writer:
        if batches:
            table = pa.Table.from_batches(batches)
            writer.write_table(table, row_group_size=table.num_rows)
    return file.getvalue(), Footer(file)
