"""Files at http and https URLs. They can only be read, from start to end."""

import hashlib
import io
import re
from collections.abc import Generator, Iterator
from contextlib import AbstractContextManager, closing, suppress
from dataclasses import dataclass, field, replace
from http import HTTPStatus
from itertools import chain
from typing import Any, BinaryIO, Self, cast
from urllib.parse import unquote, urlsplit

from langid_ngram.errors import InputError
from langid_ngram.files.compression import decompressed, split_suffixes
from langid_ngram.files.downloading import CHUNK_BYTES, Download, version_of
from langid_ngram.files.places import Kind, Place, Status, WriteError, reported
from langid_ngram.files.requesting import Refusal, get, retried
from langid_ngram.files.urls import public_name, unsigned

_ENCODINGS = {"gzip": ".gz", "x-gzip": ".gz", "zstd": ".zst"}
# Any other is passed over: stores send back whatever was uploaded, such as `utf-8`.
_UNREADABLE_ENCODINGS = ("br", "compress", "deflate")
_MAGIC = {".gz": b"\x1f\x8b", ".zst": b"\x28\xb5\x2f\xfd"}


@dataclass(frozen=True)
class Web(Place):
    """Its `path` serves only to name outputs."""

    url: str = field(repr=False)

    def open(self) -> AbstractContextManager[BinaryIO]:
        return cast(BinaryIO, _Chunks(self._content()))

    def create(self, *, durable: bool = True) -> AbstractContextManager[BinaryIO]:
        raise self.unwritable()

    def remove(self) -> None:
        raise self.unwritable()

    def unwritable(self) -> WriteError:
        return WriteError(f"cannot write {self}: give a path, or a store's URL such as s3://...")

    def identity(self) -> str:
        start, parameters = unsigned(self.url)
        query = "&".join(parameters).encode("utf-8", "surrogateescape")
        return f"{start}?{hashlib.sha256(query).hexdigest()[:32]}" if query else start

    def is_same(self, other: Place) -> bool:
        """What is taken for a signature could be what chooses the file."""
        return self == other

    def status(self) -> Status:
        """Where nothing is there it raises, to name the server's answer."""
        return retried(self._status)

    def names(self) -> list[str]:
        return []

    def matches(self) -> list[tuple[Self, Status | None]]:
        return []

    @property
    def _headers(self) -> dict[str, str]:
        # Google's store unpacks a .gz for whoever does not accept gzip. Other files are asked for
        # as they are, since what is compressed in transit cannot be resumed.
        is_gzip = split_suffixes(self.file_name)[1] == ".gz"
        return {"Accept-Encoding": "gzip" if is_gzip else "identity"}

    def _status(self) -> Status:
        try:
            # Not HEAD: a URL is signed for one method.
            response = get(self.url, self._headers | {"Range": "bytes=0-0"})
        except Refusal as refusal:
            if refusal.status != HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
                raise
            response = get(self.url, self._headers)  # An empty file has no first byte.
        with response:
            version = version_of(response)
        return Status(Kind.FILE, version.size or 0, version.etag or version.modified)

    def _content(self) -> Generator[bytes, None, None]:
        with reported("read", self.name), closing(Download(self.url, self._headers)) as download:
            chunks = self._received(download)
            for encoding in reversed(download.version.encoding.replace(",", " ").split()):
                if encoding in _UNREADABLE_ENCODINGS:
                    raise ValueError(f"it is sent in the encoding {encoding}: download it first")
                if encoding in _ENCODINGS:
                    chunks = self._decoded(chunks, _ENCODINGS[encoding])
            yield from chunks

    def _received(self, download: Download) -> Iterator[bytes]:
        with reported("read", self.name):  # Or it would be blamed on the compression.
            yield from iter(download.read, b"")

    def _decoded(self, chunks: Iterator[bytes], suffix: str) -> Iterator[bytes]:
        """For a `.gz`, servers say `gzip` both of the file as it is, and of a second layer."""
        layer = replace(self, path=f"body{suffix}")
        if split_suffixes(self.file_name)[1].startswith(suffix):
            held: list[bytes] = []
            opening = b""
            for content in decompressed(_noted(chunks, held), layer, CHUNK_BYTES):
                if len(opening := opening + content) >= len(_MAGIC[suffix]):
                    break
            chunks = chain(held, chunks)
            if not opening.startswith(_MAGIC[suffix]):
                return chunks
        return decompressed(chunks, layer, CHUNK_BYTES)


class _Chunks(io.RawIOBase):
    def __init__(self, chunks: Generator[bytes, None, None]) -> None:
        self._chunks, self._left = chunks, memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._left = self._left or memoryview(next(self._chunks, b""))
        size = min(len(buffer), len(self._left))
        buffer[:size], self._left = self._left[:size], self._left[size:]
        return size

    def close(self) -> None:
        # If another thread is waiting for the server, Ctrl-C must not wait with it.
        with suppress(ValueError):
            self._chunks.close()
        super().close()


def locate_web(url: str) -> Web:
    try:
        parts = urlsplit(url)
        site = f"{parts.hostname}:{parts.port}" if parts.port else parts.hostname
    except ValueError:
        site = None
    if not site:  # It is not shown, since there is no telling which part is a password.
        raise InputError(
            "a URL has no valid host and port: in a password, write / ? and # as %2F %3F and %23"
        )
    *folders, last = [site, *map(unquote, parts.path.split("/")[1:] or [""])]
    names = [*folders, last if last.strip(".") else "index"]
    path = "".join("/" + re.sub(r"[/\\:\0]", "_", name) for name in names)
    return Web(public_name(url), path, url)


def _noted(chunks: Iterator[bytes], held: list[bytes]) -> Iterator[bytes]:
    for chunk in chunks:
        held.append(chunk)
        yield chunk
