"""Parquet, through PyArrow."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import Any, BinaryIO

from langid_ngram.batch.fields import SPANS
from langid_ngram.batch.labeller import Judged, Labeller, Texts
from langid_ngram.batch.readers.base import Advance, Batch, Reader
from langid_ngram.batch.settings import Kind
from langid_ngram.errors import InputError
from langid_ngram.extras import require
from langid_ngram.files.compression import create_packed, packer
from langid_ngram.files.places import Stream, reported
from langid_ngram.full.batch_results import Columns
from langid_ngram.full.batch_threads import holds_text, utf8_buffers

pa = require("pyarrow", "Parquet")
pq = require("pyarrow.parquet", "Parquet")
# Arrow's own allocator holds on to more memory here, and is no faster.
pa.set_memory_pool(pa.system_memory_pool())

_BATCH_BYTES = 1 << 20
_MOST_BATCH_ROWS = 1 << 14
_ROW_GROUP_BYTES = 16 << 20
# Splitting keeps a row group open for every language.
_SPLIT_ROW_GROUP_BYTES = 2 << 20
_BYTES_TO_HOLD_A_COLUMN = 1 << 10
# Copies of the schema that their readers would trust, and so miss the new columns.
_STALE_METADATA = (
    b"org.apache.spark.sql.parquet.row.metadata",
    b"parquet.avro.schema",
    b"avro.schema",
)
_SPAN = [("start", "int64"), ("end", "int64"), ("language", "string"), ("confidence", "double")]
_TYPES = {"confidence": pa.float64(), SPANS: pa.list_(pa.struct(_SPAN))}


class ParquetReader(Reader):
    kind = Kind.PARQUET

    def __init__(self, name: str, labeller: Labeller, stream: BinaryIO, advance: Advance) -> None:
        super().__init__(name, labeller)
        self._advance = advance
        with reported("read", name):
            self._size = stream.seek(0, io.SEEK_END)
            metadata = pq.read_metadata(stream)
            # Spark's timestamps are in microseconds, and may be beyond the range of nanoseconds.
            unit = "us" if str(metadata.created_by).startswith("parquet-mr") else "ns"
            self._file = pq.ParquetFile(
                stream,
                metadata=metadata,
                pre_buffer=False,
                buffer_size=1 << 20,
                coerce_int96_timestamp_unit=unit,
            )
            schema = self.shape = self._file.schema_arrow
        self.check_free(schema.names)
        self._column = self.find_column(schema.names)
        field = schema.field(self._column)
        if not holds_text(field.type):
            raise InputError(f"{name}: column {field.name!r} holds {field.type}, not text")
        for added, meaning in zip(labeller.fields.names, labeller.fields.meanings, strict=True):
            schema = schema.append(pa.field(added, _TYPES.get(meaning, pa.string())))
        kept = {k: v for k, v in (schema.metadata or {}).items() if k not in _STALE_METADATA}
        self._schema = schema.with_metadata(kept)

    def chunks(self) -> Iterator[Any]:
        size = _BATCH_BYTES * (4 if self.settings.split else 1)  # Each language gets only a share.
        with reported("read", self.name):
            for index in range(self._file.num_row_groups):
                group = self._file.metadata.row_group(index)
                rows = size * group.num_rows // (group.total_byte_size + 1) + 1
                rows = min(rows, _MOST_BATCH_ROWS)
                for batch in self._file.iter_batches(rows, [index], use_threads=False):
                    self._advance(self._size * batch.num_rows // self._file.metadata.num_rows)
                    yield batch

    def parse(self, chunk: Any) -> Batch:
        return Batch(Texts(*utf8_buffers(chunk.column(self._column))), chunk)

    def composer(self, batch: Batch, judged: Judged) -> Callable[[memoryview, Stream], Any]:
        labeller, whole = self.labeller, batch.records.columns
        if not labeller.fields.need_text:
            verdicts = Columns(labeller.detector.varieties, judged.lanes, judged.confidences)
            whole += verdicts.to_arrow().select(labeller.fields.meanings).columns

        def compose(rows: memoryview, target: Stream) -> Any:
            columns = list(whole)
            if len(rows) < batch.records.num_rows:
                indices = pa.Array.from_buffers(pa.int64(), len(rows), [None, pa.py_buffer(rows)])
                columns = [_take(column, indices) for column in columns]
            if labeller.fields.need_text:
                values = zip(*labeller.values(judged, rows), strict=True)
                columns += map(pa.array, values, self._schema.types[len(columns) :])
            return pa.RecordBatch.from_arrays(columns, schema=self._schema)

        return compose

    @contextmanager
    def writer(self, target: Stream) -> Iterator[Callable[[Any], None]]:
        limit = _SPLIT_ROW_GROUP_BYTES if self.settings.split else _ROW_GROUP_BYTES
        group: list[Any] = []
        size = 0

        def write(batch: Any) -> None:
            nonlocal size
            group.append(batch)
            size += batch.get_total_buffer_size() + _BYTES_TO_HOLD_A_COLUMN * batch.num_columns
            if size >= limit:
                flush()

        def flush() -> None:
            nonlocal size
            with reported("write", target.name):
                writer.write_table(pa.Table.from_batches(group, self._schema))
            group.clear()
            size = 0

        with create_packed(target) as stream:
            packing = _Packing(stream, packer(target.file_name))
            writer = pq.ParquetWriter(packing, self._schema, **self._as_written)
            try:
                yield write
                if group:
                    flush()
            except BaseException:
                packing.abandon()
                with suppress(Exception):
                    writer.close()
                raise
            writer.close()

    @cached_property
    def _as_written(self) -> dict[str, Any]:
        """The input's own codec and timestamps, and no time spent on what would not help."""
        metadata = self._file.metadata
        if not metadata.num_row_groups:
            return {}
        chunks = list(map(metadata.row_group(0).column, range(metadata.num_columns)))
        codec = max(chunks, key=lambda chunk: chunk.total_uncompressed_size).compression
        distinct = {chunk.path_in_schema for chunk in chunks if _is_mostly_distinct(chunk)}
        # The writer has its own names for the leaves of nested columns.
        empty = io.BytesIO()
        pq.ParquetWriter(empty, self._schema).close()
        leaves = [leaf.path for leaf in pq.read_metadata(empty).schema]
        return {
            "compression": {"UNCOMPRESSED": "NONE", "LZ4_RAW": "LZ4"}.get(codec, codec),
            "use_deprecated_int96_timestamps": any(c.physical_type == "INT96" for c in chunks),
            "use_dictionary": [leaf for leaf in leaves if leaf not in distinct],
            "write_statistics": [
                leaf for leaf in leaves if leaf != self._schema.names[self._column]
            ],
        }


def _is_mostly_distinct(chunk: Any) -> bool:
    """A dictionary was tried, and left the column longer than its codes would be."""
    return bool(chunk.has_dictionary_page and chunk.total_uncompressed_size > 8 * chunk.num_values)


class _Packing(io.RawIOBase):
    """Compresses what PyArrow writes, if the file's name asks for that."""

    def __init__(self, stream: BinaryIO, pack: Callable[[bytes], bytes]) -> None:
        self._stream, self._pack = stream, pack

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._stream.write(self._pack(data))
        return len(data)

    def abandon(self) -> None:
        """Keep the footer out of an unfinished file."""
        self._stream = io.BytesIO()


def _take(column: Any, indices: Any) -> Any:
    try:
        return column.take(indices)
    except pa.ArrowNotImplementedError:  # Views, alone or nested.
        return pa.concat_arrays([column.slice(row, 1) for row in indices.to_pylist()])
