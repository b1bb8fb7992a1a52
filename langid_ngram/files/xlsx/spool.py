"""Rows that wait on disk, because a sheet's shape is known only after its last row."""

import pickle
import weakref
from collections.abc import Iterator
from tempfile import SpooledTemporaryFile
from typing import Generic, TypeVar

from langid_ngram.files.places import reported

Item = TypeVar("Item")

_BYTES_IN_MEMORY = 1 << 18


class Spool(Generic[Item]):
    """Add every item, and then go through them, one pass at a time."""

    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(_BYTES_IN_MEMORY)  # noqa: SIM115
        self._count = 0
        weakref.finalize(self, self._file.close)

    def add(self, item: Item) -> None:
        with reported("write", "a temporary file"):
            pickle.dump(item, self._file)
        self._count += 1

    def __iter__(self) -> Iterator[Item]:
        self._file.seek(0)
        for _ in range(self._count):
            yield pickle.load(self._file)
