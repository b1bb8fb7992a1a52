"""Writes Parquet as it was read, with added columns."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import Any, BinaryIO

from langid_ngram.arrow import from_buffers, from_values
from langid_ngram.files.compression import compressor, create_compressed
from langid_ngram.files.places import Stream, reported
from langid_ngram.files.records.added import Added, Type
from langid_ngram.files.records.base import Batch, Writer
from langid_ngram.files.records.parquet import ParquetReader, pa, pq
from langid_ngram.files.records.values import AddedValues, Choices, Coded, Lists, Values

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
_TYPES = {
    Type.TAG: pa.string(),
    Type.SHARE: pa.float64(),
    Type.INTEGER: pa.int64(),
    Type.NUMBER: pa.float64(),
    Type.TEXT: pa.string(),
    Type.SHARES: pa.map_(pa.string(), pa.float64()),
    Type.SPANS: pa.list_(pa.struct(_SPAN)),
}


class ParquetWriter(Writer):
    def __init__(self, reader: ParquetReader, added: Added, name: str) -> None:
        super().__init__(reader, added, name)
        self._metadata, self._texts = reader.metadata, reader.text_columns
        # Arrow's datasets give a partition's number 32 bits.
        self._constants = [
            pa.scalar(value, pa.int32() if column.type is Type.INTEGER else pa.string())
            for column, value in added.constants
        ]
        types = [*(value.type for value in self._constants), *(_TYPES[t] for _, t in added.columns)]
        fields = [pa.field(one.name, type) for one, type in zip(added.all, types, strict=True)]
        metadata = reader.schema.metadata or {}
        kept = {key: value for key, value in metadata.items() if key not in _STALE_METADATA}
        self.schema = pa.schema([*reader.schema, *fields], kept)
        self.shape = reader.stored_schema, fields

    def encode(self, batch: Batch, rows: memoryview, values: AddedValues) -> Any:
        count = batch.records.num_rows
        constants = [pa.repeat(value, len(rows)) for value in self._constants]
        old, new = (
            _rows_of(c, rows, count) for c in (batch.records.columns, values.converted(_arrays))
        )
        return pa.RecordBatch.from_arrays([*old, *constants, *new], schema=self.schema)

    @contextmanager
    def open(self, target: Stream, durable: bool) -> Iterator[Callable[[Any], None]]:
        limit = _SPLIT_ROW_GROUP_BYTES if self.reader.options.is_split else _ROW_GROUP_BYTES
        group: list[Any] = []
        size = 0

        def write(batch: Any) -> None:
            nonlocal size
            if batch.schema != self.schema:  # Another file's timestamps may need another unit.
                with reported("write", target.name):
                    batch = batch.cast(self.schema)
            group.append(batch)
            size += batch.get_total_buffer_size() + _BYTES_TO_HOLD_A_COLUMN * batch.num_columns
            if size >= limit:
                flush()

        def flush() -> None:
            nonlocal size
            with reported("write", target.name):
                writer.write_table(pa.Table.from_batches(group, self.schema))
            group.clear()
            size = 0

        with create_compressed(target, durable=durable) as stream:
            compressing = _Compressing(stream, compressor(target.file_name))
            writer = pq.ParquetWriter(compressing, self.schema, **self._as_written)
            try:
                yield write
                if group:
                    flush()
            except BaseException:
                compressing.abandon()
                with suppress(Exception):
                    writer.close()
                raise
            writer.close()

    @cached_property
    def _as_written(self) -> dict[str, Any]:
        """The input's own codec and timestamps, and no time spent on what would not help."""
        metadata = self._metadata
        if not metadata.num_row_groups:
            return {}
        chunks = list(map(metadata.row_group(0).column, range(metadata.num_columns)))
        codec = max(chunks, key=lambda chunk: chunk.total_uncompressed_size).compression
        distinct = {chunk.path_in_schema for chunk in chunks if _is_mostly_distinct(chunk)}
        # The writer has its own names for the leaves of nested columns.
        empty = io.BytesIO()
        pq.ParquetWriter(empty, self.schema).close()
        leaves = [leaf.path for leaf in pq.read_metadata(empty).schema]
        return {
            "compression": {"UNCOMPRESSED": "NONE", "LZ4_RAW": "LZ4"}.get(codec, codec),
            "use_deprecated_int96_timestamps": any(c.physical_type == "INT96" for c in chunks),
            "use_dictionary": [leaf for leaf in leaves if leaf not in distinct],
            "write_statistics": [leaf for leaf in leaves if leaf not in self._texts],
        }


def _arrays(added: AddedValues) -> list[Any]:
    return [_array(values, _TYPES[column.type]) for column, values in added.columns]


def _array(values: Values, type: Any) -> Any:
    if isinstance(values, Coded):
        codes = from_buffers(pa.uint16(), len(values.codes), values.codes)
        return values.choices.converted(_dictionary).take(codes)
    if isinstance(values, Lists):
        bounds = from_buffers(pa.int64(), len(values.bounds), values.bounds).cast(pa.int32())
        fields = [_array(field, None) for field in values.fields]
        if pa.types.is_map(type):
            return pa.MapArray.from_arrays(bounds, *fields)
        items = pa.StructArray.from_arrays(fields, fields=list(type.value_type))
        return pa.ListArray.from_arrays(bounds, items)
    if isinstance(values, list):
        return pa.array(values, type)
    return from_buffers(pa.int64(), len(values), values)


def _dictionary(choices: Choices) -> Any:
    return from_values(choices.values)


def _is_mostly_distinct(chunk: Any) -> bool:
    """A dictionary was tried, and left the column longer than its codes would be."""
    return bool(chunk.has_dictionary_page and chunk.total_uncompressed_size > 8 * chunk.num_values)


class _Compressing(io.RawIOBase):
    """Compresses what PyArrow writes, if the file's name asks for that."""

    def __init__(self, stream: BinaryIO, compress: Callable[[bytes], bytes]) -> None:
        self._stream, self._compress = stream, compress

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._stream.write(self._compress(data))
        return len(data)

    def abandon(self) -> None:
        """Keep the footer out of an unfinished file."""
        self._stream = io.BytesIO()


def _rows_of(columns: list[Any], rows: memoryview, count: int) -> list[Any]:
    if len(rows) == count:
        return columns
    indices = from_buffers(pa.int64(), len(rows), rows)
    return [_take(column, indices) for column in columns]


def _take(column: Any, indices: Any) -> Any:
    try:
        return column.take(indices)
    except pa.ArrowNotImplementedError:  # Views, alone or nested.
        return pa.concat_arrays([column.slice(row, 1) for row in indices.to_pylist()])
