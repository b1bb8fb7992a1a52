"""Joins the footers of Parquet files whose columns are laid side by side.

The numbers are those of the fields in the format's `parquet.thrift`.
"""

import io
from typing import BinaryIO

from langid_ngram.files.records import thrift
from langid_ngram.files.records.thrift import Struct

MAGIC = b"PAR1"

_TAIL_BYTES = 8  # The footer's size, and the magic.
# FileMetaData
_SCHEMA, _ROWS, _GROUPS, _KEY_VALUES, _COLUMN_ORDERS, _ENCRYPTION = 2, 3, 4, 5, 7, 8
# SchemaElement
_CHILDREN = 5
# RowGroup
_CHUNKS, _GROUP_BYTES, _GROUP_ROWS, _GROUP_OFFSET, _GROUP_STORED, _ORDINAL = 1, 2, 3, 5, 6, 7
# ColumnChunk
_OTHER_FILE, _CHUNK_OFFSET, _COLUMN = 1, 2, 3
_PAGE_INDEXES = 4, 5, 6, 7
# ColumnMetaData
_CODEC, _STORED, _DATA_PAGE, _INDEX_PAGE, _DICTIONARY_PAGE = 4, 7, 9, 10, 11
_BLOOM_FILTER = 14, 15
# CompressionCodec, by PyArrow's names
_CODECS = {1: "SNAPPY", 2: "GZIP", 4: "BROTLI", 6: "ZSTD", 7: "LZ4"}


class Footer:
    """Raises ValueError unless each row group lies in one piece, apart from the others."""

    def __init__(self, stream: BinaryIO) -> None:
        end = stream.seek(-_TAIL_BYTES, io.SEEK_END)
        size = int.from_bytes(stream.read(4), "little")
        end = stream.seek(end - size)
        self._file = thrift.loads(stream.read(size))
        self._groups: list[Struct] = self._file[_GROUPS]
        if _ENCRYPTION in self._file:
            raise ValueError("it is encrypted")
        # Where each row group lies. One without rows is left out of a joined file.
        self.extents = [
            _extent(group) if group[_GROUP_ROWS] else range(0) for group in self._groups
        ]
        reached = len(MAGIC)
        for extent in filter(None, self.extents):
            if not reached <= extent.start < extent.stop <= end:
                raise ValueError("its row groups overlap")
            reached = extent.stop

    def codec(self, index: int) -> str:
        """That of this row group's first column, if PyArrow can write it."""
        return _CODECS.get(self._groups[index][_CHUNKS][0][_COLUMN][_CODEC], "NONE")

    def join_group(self, index: int, start: int, added: "Footer") -> None:
        """Note that this row group now lies at `start`, with the only one of `added` after it."""
        group, more = self._groups[index], added._groups[0]
        _move(group, start - self.extents[index].start)
        _move(more, start + len(self.extents[index]) - added.extents[0].start)
        group[_CHUNKS] += more[_CHUNKS]
        group[_GROUP_BYTES] += more[_GROUP_BYTES]
        group.remove(_GROUP_OFFSET, _GROUP_STORED, _ORDINAL)  # Readers can work these out.

    def joined(self, added: "Footer", whole: "Footer") -> bytes:
        """The end of the new file. `added` has the new columns, and `whole` the metadata."""
        file, more = self._file, added._file
        file[_GROUPS][:] = [group for group in self._groups if group[_GROUP_ROWS]]
        file[_ROWS] = sum(group[_GROUP_ROWS] for group in file[_GROUPS])
        file[_SCHEMA][0][_CHILDREN] += more[_SCHEMA][0][_CHILDREN]
        file[_SCHEMA] += more[_SCHEMA][1:]
        if _COLUMN_ORDERS in file:
            file[_COLUMN_ORDERS] += more[_COLUMN_ORDERS]
        file.copy_field(whole._file, _KEY_VALUES)
        footer = thrift.dumps(file)
        return footer + len(footer).to_bytes(4, "little") + MAGIC


def _extent(group: Struct) -> range:
    if any(chunk.get(_OTHER_FILE) or _COLUMN not in chunk for chunk in group[_CHUNKS]):
        raise ValueError("a column lies elsewhere")
    columns = [chunk[_COLUMN] for chunk in group[_CHUNKS]]
    starts = [min(map(column.__getitem__, _pages(column)), default=0) for column in columns]
    ends = (start + column[_STORED] for start, column in zip(starts, columns, strict=True))
    return range(min(starts), max(ends))


def _pages(column: Struct) -> list[int]:
    """The fields that have a page's offset. Some writers put 0 where there is no such page."""
    return [page for page in (_DATA_PAGE, _INDEX_PAGE, _DICTIONARY_PAGE) if column.get(page, 0) > 0]


def _move(group: Struct, distance: int) -> None:
    """Indexes and filters lie outside the row group, and are not copied."""
    for chunk in group[_CHUNKS]:
        column = chunk[_COLUMN]
        for page in _pages(column):
            column[page] += distance
        chunk[_CHUNK_OFFSET] = 0  # As the format now asks.
        chunk.remove(*_PAGE_INDEXES)
        column.remove(*_BLOOM_FILTER)
