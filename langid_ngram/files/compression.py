"""Compressed files, known by their suffixes."""

import posixpath
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from importlib import import_module
from typing import Any, BinaryIO

from langid_ngram.errors import InputError, LangidError
from langid_ngram.extras import require
from langid_ngram.files.places import Stream, reported

_ZSTANDARD = (".zst", ".zstd")
_SUFFIXES = (".bz2", ".gz", ".xz", *_ZSTANDARD)
_LONGEST_WINDOW_LOG = 31  # That of `zstd --long=31`, the most that the format's tools write.
# What follows a stream's end is copied, so a file of many small streams is fed in small pieces.
_FED_BYTES = 1 << 15


@lru_cache(maxsize=64)  # Several steps ask about each file in turn.
def split_suffixes(name: str) -> tuple[str, str]:
    """The suffixes of format and of compression, in lower case: `(".jsonl", ".gz")`."""
    stem, suffix = posixpath.splitext(name.lower())
    return (posixpath.splitext(stem)[1], suffix) if suffix in _SUFFIXES else (suffix, "")


def uncompressed_name(name: str) -> str:
    return name[: len(name) - len(split_suffixes(name)[1])]


def decompressed(chunks: Iterable[bytes], source: Stream, size: int) -> Iterator[bytes]:
    """The content of every stream in the file, in chunks of about `size` bytes.

    The standard library's `open` functions take a damaged later stream, or the padding that xz
    allows between two, for the end of the file.
    """
    suffix = split_suffixes(source.file_name)[1]
    if not suffix:
        yield from chunks
        return
    try:
        yield from _every_stream(chunks, _decompressor(suffix), size)
    except (LangidError, MemoryError):
        raise
    except Exception as error:  # Each library has an error of its own.
        raise InputError(f"cannot read {source}: it does not decompress ({error})") from error


def compressor(name: str) -> Callable[[bytes], bytes]:
    """What to do to each block, on any thread, before it is written to `create_compressed`.

    Every reader of these formats takes several streams end to end as one, so threads can compress
    blocks apart. That is not so for Zstandard, which is quick enough on one thread.
    """
    match split_suffixes(name)[1]:
        case ".bz2":
            return partial(import_module("bz2").compress)
        case ".gz":
            return partial(import_module("gzip").compress, compresslevel=4, mtime=0)
        case ".xz":
            return partial(import_module("lzma").compress, preset=1)
    return bytes


@contextmanager
def create_compressed(target: Stream, *, durable: bool = True) -> Iterator[BinaryIO]:
    with reported("write", target.name), target.create(durable=durable) as stream:
        if split_suffixes(target.file_name)[1] in _ZSTANDARD:
            with zstandard().open(stream, "wb") as compressing:
                compressing.write(b"")  # Even an empty file needs a frame.
                yield compressing
        else:
            yield stream


def write_file(target: Stream, blocks: Iterable[bytes]) -> None:
    """Write a whole file, compressed as its name says."""
    with create_compressed(target) as stream:
        stream.writelines(map(compressor(target.file_name), blocks))


def zstandard() -> Any:
    module = "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd"
    return require(module, "a .zst file")


def _decompressor(suffix: str) -> Callable[[], Any]:
    match suffix:
        case ".bz2":
            return partial(import_module("bz2").BZ2Decompressor)
        case ".gz":
            return _GzipDecompressor
        case ".xz":
            return partial(import_module("lzma").LZMADecompressor)
    zstd = zstandard()
    window = {zstd.DecompressionParameter.window_log_max: _LONGEST_WINDOW_LOG}
    return partial(zstd.ZstdDecompressor, options=window)


def _every_stream(chunks: Iterable[bytes], new: Callable[[], Any], size: int) -> Iterator[bytes]:
    stream = None
    has_begun = False
    for chunk in chunks:
        pieces: list[bytes] = []
        room = size
        for start in range(0, len(chunk), _FED_BYTES):
            data = chunk[start : start + _FED_BYTES]
            while data or (stream and not stream.needs_input):
                if stream is None and has_begun and not (data := data.lstrip(b"\0")):
                    break
                stream, has_begun = stream or new(), True
                try:
                    pieces.append(stream.decompress(data, room))
                except Exception:
                    yield from (
                        [b"".join(pieces)] if room < size else []
                    )  # It came before the fault.
                    raise
                room -= len(pieces[-1])
                data, stream = (stream.unused_data, None) if stream.eof else (b"", stream)
                if not room:
                    yield b"".join(pieces)
                    pieces, room = [], size
        if room < size:
            yield b"".join(pieces)
    if stream:
        raise EOFError("it is cut short")


class _GzipDecompressor:
    """zlib's decompressor, with the interface that the others share."""

    def __init__(self) -> None:
        self._stream = zlib.decompressobj(wbits=16 + zlib.MAX_WBITS)

    def decompress(self, data: bytes, most: int) -> bytes:
        content = self._stream.decompress(self._stream.unconsumed_tail + data, most)
        self.needs_input = len(content) < most
        self.eof, self.unused_data = self._stream.eof, self._stream.unused_data
        return content
