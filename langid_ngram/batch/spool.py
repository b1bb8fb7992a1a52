"""Items that wait in groups, in bounded memory and with at most one open file."""

import io
from collections import defaultdict
from collections.abc import Iterator
from typing import IO, Any

from langid_ngram.files.places import reported

_BYTES_IN_MEMORY = 8 << 20


class GroupedSpool:
    """Add every item, read the groups, and close it. `folder` is where its nameless file goes."""

    def __init__(self, folder: str | None = None) -> None:
        self._folder = folder
        self._name = f"a temporary file in {folder}" if folder else "a temporary file"
        self._file: IO[bytes] | None = None
        self._held: dict[str, bytearray] = defaultdict(bytearray)
        self._held_bytes = 0
        self._stored: dict[str, list[tuple[int, int]]] = defaultdict(list)  # Starts and sizes.

    @property
    def groups(self) -> list[str]:
        return list(self._held)

    def add(self, group: str, item: object) -> None:
        import pickle  # Few jobs need it, and `detect` must start quickly.

        data = pickle.dumps(item, pickle.HIGHEST_PROTOCOL)
        self._held[group] += data
        self._held_bytes += len(data)
        if self._held_bytes > _BYTES_IN_MEMORY:
            self._store()

    def items(self, group: str) -> Iterator[Any]:
        """In the order in which they were added."""
        import pickle

        for data in self._stretches(group):
            stream = io.BytesIO(data)
            while stream.tell() < len(data):
                yield pickle.load(stream)

    def close(self) -> None:
        if self._file:
            with reported("write", self._name):
                self._file.close()

    def _store(self) -> None:
        from tempfile import TemporaryFile

        with reported("write", self._name):
            self._file = self._file or TemporaryFile(dir=self._folder)  # noqa: SIM115
            for group, data in self._held.items():
                if data:
                    self._stored[group].append((self._file.tell(), len(data)))
                    self._file.write(data)
                    self._held[group] = bytearray()  # Shrinking it would fragment the heap.
            self._file.flush()
        self._held_bytes = 0

    def _stretches(self, group: str) -> Iterator[bytes]:
        for start, size in self._stored[group]:
            assert self._file
            with reported("read", self._name):
                self._file.seek(start)
                data = self._file.read(size)
            yield data
        yield bytes(self._held[group])
