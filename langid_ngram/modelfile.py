"""The container of every model: named sections of bytes in one memory-mapped file.

    header    magic (8 bytes), kind (8), format version (u32), number of sections (u32)
    contents  for each section: name (24 bytes), offset (u64), size (u64), CRC-32 (u32)
    checksum  CRC-32 of the header and contents (u32)
    sections  each at a multiple of 64 bytes, so that a hash bucket is one cache line

Numbers are little-endian. A process verifies all of a model when it first opens it. Of a bundled
or very large model it checks only the contents and the small sections; `verify` checks the rest.
"""

from __future__ import annotations

import mmap
import os
import struct
import time
import zlib

from langid_ngram.errors import InputError, ModelError

TYPE_CHECKING = False  # Importing `typing` would cost a third of the library's start-up.
if TYPE_CHECKING:
    from collections.abc import Mapping

IDENTIFIER = "identify"
WORDS = "words"
VERSIONS = {IDENTIFIER: 2, WORDS: 1}
DATA_FOLDER = os.path.join(os.path.dirname(__file__), "data")

_DESCRIPTIONS = {IDENTIFIER: "language identifier", WORDS: "word"}
_MAGIC = b"\x89LANGID\n"
_HEADER = struct.Struct("<8s8sII")
_ENTRY = struct.Struct("<24sQQI")
_CHECKSUM = struct.Struct("<I")
_ALIGNMENT = 64
_SMALL_SECTION = 1 << 16
_LARGEST_VERIFIED = 256 << 20
_CLOCK_TICK = 0.02  # Seconds. Two writes within one tick may leave a file the same times.

_verified: set[tuple[float, ...]] = set()


class BundledPath(str):
    """The path of a model that the package chose, not the user. It must open at once."""


class ModelFile:
    """A model opened for reading. Sections are views of the mapped file, not copies."""

    def __init__(self, path: str | os.PathLike[str], kind: str) -> None:
        self.path = os.fspath(path)
        try:
            with open(path, "rb") as stream:
                if stream.read(len(_MAGIC)) != _MAGIC:
                    raise ModelError(f"{self.path} is not a langid-ngram model")
                status = os.fstat(stream.fileno())
                self._bytes = memoryview(mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ))
        except OSError as error:
            raise ModelError(f"cannot open the model {self.path}: {error.strerror}") from error
        try:
            self._read_contents(kind)
        except struct.error as error:
            raise self.damaged("it is cut short") from error
        self.is_verified = not isinstance(path, BundledPath) and status.st_size <= _LARGEST_VERIFIED
        if self.is_verified:
            self._verify_once(status)
        else:
            self._verify(_SMALL_SECTION)

    def _read_contents(self, kind: str) -> None:
        _, found_kind, version, count = _HEADER.unpack_from(self._bytes)
        end = _HEADER.size + count * _ENTRY.size
        if found_kind.rstrip(b"\0") != kind.encode():
            raise ModelError(f"{self.path} is not a {_DESCRIPTIONS[kind]} model")
        if version > VERSIONS[kind]:
            raise ModelError(
                f"{self.path} has model format {version}, newer than this release reads "
                f"({VERSIONS[kind]}): upgrade langid-ngram"
            )
        self.version: int = version
        # It covers the sections' own checksums, so it identifies the whole model.
        self.checksum: int = _CHECKSUM.unpack_from(self._bytes, end)[0]
        if self.checksum != zlib.crc32(self._bytes[:end]):
            raise self.damaged("its header fails its checksum")
        self._sections: dict[str, tuple[memoryview, int]] = {}
        for name, offset, size, checksum in _ENTRY.iter_unpack(self._bytes[_HEADER.size : end]):
            if offset + size > len(self._bytes) or offset % _ALIGNMENT:
                raise self.damaged("it is cut short")
            section = self._bytes[offset : offset + size]
            self._sections[name.rstrip(b"\0").decode("latin-1")] = section, checksum

    def __contains__(self, name: str) -> bool:
        return name in self._sections

    def __getitem__(self, name: str) -> memoryview:
        if name not in self._sections:
            raise self.damaged(f"it has no section {name!r}")
        return self._sections[name][0]

    def sections(self) -> dict[str, memoryview]:
        return {name: section for name, (section, _) in self._sections.items()}

    def verify(self) -> None:
        """Read the whole file, and raise ModelError if any section has changed."""
        self._verify(len(self._bytes))

    def _verify_once(self, status: os.stat_result) -> None:
        times = status.st_mtime, status.st_ctime
        identity = (status.st_dev, status.st_ino, status.st_size, self.checksum, *times)
        if identity not in _verified:
            is_settled = all(abs(time.time() - changed) > _CLOCK_TICK for changed in times)
            self.verify()
            if is_settled:
                _verified.add(identity)

    def _verify(self, largest: int) -> None:
        for name, (section, checksum) in self._sections.items():
            if len(section) <= largest and zlib.crc32(section) != checksum:
                raise self.damaged(f"section {name!r} fails its checksum")

    def damaged(self, cause: str) -> ModelError:
        return ModelError(f"the model {self.path} is damaged ({cause}): copy or train it again")


def check_replaceable(path: str | os.PathLike[str], kind: str) -> None:
    """Refuse a path that holds anything but a model of this kind. Call it before long work."""
    from langid_ngram.files.compression import split_suffixes

    if split_suffixes(os.fspath(path))[1]:
        raise InputError(
            f"{os.fspath(path)}: a model is never compressed; end its name with .model"
        )
    if not os.path.exists(path):
        return
    if os.path.isfile(path):
        with open(path, "rb") as stream:
            if stream.read(16) == _MAGIC + kind.encode().ljust(8, b"\0"):
                return
    raise InputError(
        f"{os.fspath(path)} exists and is not a {_DESCRIPTIONS[kind]} model: choose another output"
    )


def write_model(
    path: str | os.PathLike[str], kind: str, sections: Mapping[str, bytes | memoryview]
) -> None:
    """Write a model atomically. The same sections always give the same bytes."""
    from langid_ngram.files.atomic import atomic_write

    check_replaceable(path, kind)
    views = {name: memoryview(section) for name, section in sections.items()}
    head = _HEADER.pack(_MAGIC, kind.encode(), VERSIONS[kind], len(views))
    offset = len(head) + len(views) * _ENTRY.size + _CHECKSUM.size
    for name, view in views.items():
        offset += -offset % _ALIGNMENT
        head += _ENTRY.pack(name.encode(), offset, view.nbytes, zlib.crc32(view))
        offset += view.nbytes
    with atomic_write(path) as stream:
        stream.write(head + _CHECKSUM.pack(zlib.crc32(head)))
        for view in views.values():
            stream.write(bytes(-stream.tell() % _ALIGNMENT))
            stream.write(view)
