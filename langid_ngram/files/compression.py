"""Compressed files, known by their suffixes."""

import bz2
import gzip
import lzma
import posixpath
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, BinaryIO

from langid_ngram.extras import require
from langid_ngram.files.places import Stream, reported
from langid_ngram.files.text import DECOMPRESSORS

_ZSTANDARD = (".zst", ".zstd")

# Every reader of these formats takes several streams end to end as one, so threads can compress
# blocks apart. That is not so for Zstandard, which is quick enough on one thread.
_PACKERS: dict[str, Callable[[bytes], bytes]] = {
    ".bz2": bz2.compress,
    ".gz": partial(gzip.compress, compresslevel=4, mtime=0),
    ".xz": partial(lzma.compress, preset=1),
}


def split_suffixes(name: str) -> tuple[str, str]:
    """The suffixes of format and of compression, in lower case: `(".jsonl", ".gz")`."""
    stem, suffix = posixpath.splitext(name.lower())
    if suffix in _PACKERS or suffix in _ZSTANDARD:
        return posixpath.splitext(stem)[1], suffix
    return suffix, ""


def decompressed(stream: BinaryIO, name: str) -> Any:
    suffix = split_suffixes(name)[1]
    if suffix in _ZSTANDARD:
        return _zstandard().open(stream, "rb")
    return DECOMPRESSORS[suffix](stream, "rb") if suffix else stream


def packer(name: str) -> Callable[[bytes], bytes]:
    """What to do to each block, on any thread, before it is written to `create_packed`."""
    return _PACKERS.get(split_suffixes(name)[1], bytes)


@contextmanager
def create_packed(target: Stream) -> Iterator[BinaryIO]:
    with reported("write", target.name), target.create() as stream:
        if split_suffixes(target.file_name)[1] in _ZSTANDARD:
            with _zstandard().open(stream, "wb") as compressing:
                compressing.write(b"")  # Even an empty file needs a frame.
                yield compressing
        else:
            yield stream


def _zstandard() -> Any:
    module = "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd"
    return require(module, "a .zst file")
