"""Columns of texts and of numbers, as the kernels take them."""

from array import array
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple


class Texts(NamedTuple):
    """Text `i` is the UTF-8 in `data[offsets[i]:offsets[i + 1]]`."""

    data: bytes | memoryview
    offsets: memoryview

    @classmethod
    def of(cls, texts: Sequence[str]) -> "Texts":
        return cls.of_bytes([text.encode("utf-8", "surrogatepass") for text in texts])

    @classmethod
    def of_bytes(cls, texts: Sequence[bytes | memoryview]) -> "Texts":
        return cls(b"".join(texts), integers(accumulate(map(len, texts), initial=0)))

    def encoded(self, row: int) -> bytes | memoryview:
        return self.data[self.offsets[row] : self.offsets[row + 1]]

    def text(self, row: int) -> str:
        try:
            return str(self.encoded(row), "utf-8", "surrogatepass")  # JSON can hold half a pair.
        except UnicodeDecodeError:
            return str(self.encoded(row), "utf-8", "replace")  # Parquet can hold anything.


def integers(numbers: Iterable[int]) -> memoryview:
    """A column of 64-bit numbers."""
    return memoryview(array("q", numbers))


def together(columns: Sequence[Texts]) -> Texts:
    """Each record's texts as one, with a blank line between those that are not empty."""
    if len(columns) == 1:
        return columns[0]
    rows = range(len(columns[0].offsets) - 1)
    cells = zip(*(map(column.encoded, rows) for column in columns), strict=True)
    return Texts.of_bytes([b"\n\n".join(filter(None, texts)) for texts in cells])
