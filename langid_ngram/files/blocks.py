"""Reads a file as chunks of UTF-8, and cuts those into numbered blocks of whole lines."""

import codecs
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, pairwise
from typing import BinaryIO, NamedTuple, TypeVar

from langid_ngram.errors import InputError
from langid_ngram.files.compression import decompressed
from langid_ngram.files.kernels.lines import find_lines
from langid_ngram.files.kernels.utf8 import is_utf8
from langid_ngram.files.nontext import check_is_text, undecodable
from langid_ngram.files.options import Faults, ReadOptions
from langid_ngram.files.places import Stream, reported

BLOCK_BYTES = 1 << 20

# Told how many more of a file's bytes have been read.
Advance = Callable[[int], None]
Item = TypeVar("Item")
Default = TypeVar("Default")

_OPENING_BYTES = 1 << 12
# What another encoding cannot decode becomes a byte that is never UTF-8, for `checked` to find.
_AS_STRAY_BYTE = "langid-ngram-stray"
codecs.register_error(_AS_STRAY_BYTE, lambda error: ("\udcff", getattr(error, "end", 0)))


class Block(NamedTuple):
    """Line `i` is `data[bounds[i]:bounds[i + 1]]`, and its line break starts at `breaks[i]`."""

    data: bytes
    bounds: memoryview
    breaks: memoryview
    first_line: int
    had_byte_order_mark: bool = False

    def line(self, index: int) -> bytes:
        return self.data[self.bounds[index] : self.breaks[index]]

    def holding(self, data: bytes) -> "Block":
        return Block(data, *find_lines(data), self.first_line, self.had_byte_order_mark)

    def blanked(self, indices: Iterable[int]) -> "Block":
        """With these lines empty, so that the others keep their numbers."""
        lines = [self.data[start:end] for start, end in pairwise(self.bounds)]
        for index in indices:
            lines[index] = b"\r\n"  # A lone LF would join a CR before it.
        return self.holding(b"".join(lines))


def read_chunks(
    source: Stream, file: BinaryIO, options: ReadOptions, advance: Advance = lambda size: None
) -> Iterator[bytes]:
    """The content of an open file, as it arrives."""
    size = max(BLOCK_BYTES // options.batch_divisor, 1)

    def stored() -> Iterator[bytes]:
        with reported("read", source.name):
            while chunk := file.read(size):
                advance(len(chunk))
                yield chunk

    return decompressed(stored(), source, size)


def as_utf8(chunks: Iterator[bytes], name: str, options: ReadOptions) -> Iterator[bytes]:
    """The text of a file's content. It may still hold stray bytes."""
    first, chunks = peek(chunks, b"")
    check_is_text(name, first[:_OPENING_BYTES], options)
    if codecs.lookup(options.encoding).name in ("utf-8", "utf-8-sig"):
        return chunks
    return _transcoded(chunks, name, options.encoding)


def peek(items: Iterator[Item], default: Default) -> tuple[Item | Default, Iterator[Item]]:
    """The first item, and all of them."""
    for first in items:
        return first, chain([first], items)
    return default, items


def read_blocks(chunks: Iterable[bytes], name: str, longest_line: int) -> Iterator[Block]:
    """Yield lines as soon as they have ended. The last one gets an end if it has none."""
    line = 1
    unfinished: list[bytes | memoryview] = []
    waiting = 0
    for chunk in _ended(chunks):
        end = chunk.rfind(b"\n") + 1
        end = chunk.rfind(b"\r", end) + 1 or end
        if end:
            data = b"".join([*unfinished, memoryview(chunk)[:end]])
            marked = line == 1 and data.startswith(codecs.BOM_UTF8)
            data = data[len(codecs.BOM_UTF8) :] if marked else data
            block = Block(data, *find_lines(data), line, had_byte_order_mark=marked)
            if block.breaks[0] > longest_line:
                raise too_long(name, line, longest_line)
            unfinished, waiting = [], 0  # First, so that a long line is not held twice.
            yield block
            line += len(block.breaks)
        unfinished.append(chunk[end:])
        waiting += len(chunk) - end
        if waiting > longest_line + len(codecs.BOM_UTF8):
            raise too_long(name, line, longest_line)


def too_long(name: str, line: int, limit: int) -> InputError:
    return InputError(
        f"{name}, line {line}: longer than the limit of {limit >> 20:,} MB; "
        "cut it into shorter texts"
    )


def checked(
    block: Block, name: str, options: ReadOptions, faults: Faults
) -> tuple[Block, list[int]]:
    """The block as valid UTF-8, and the indices of the lines to skip for their stray bytes."""
    if is_utf8(block.data):
        return block, []
    lines = (block.data[start:end] for start, end in pairwise(block.bounds))
    stray = [index for index, line in enumerate(lines) if not is_utf8(line)]
    repaired = block.holding(block.data.decode("utf-8", "replace").encode())
    if options.replace_errors:
        faults.replaced_lines += len(stray)
        return repaired, []
    for index in stray:
        faults.skip_record(undecodable(name, block.first_line + index, options), options)
    return repaired, stray


def check_encoding(encoding: str) -> None:
    try:
        "".encode(encoding)
    except (LookupError, ValueError) as error:
        raise InputError(
            f"unknown encoding {encoding!r}: give --encoding a name such as cp1252 or utf-16"
        ) from error


def _transcoded(chunks: Iterable[bytes], name: str, encoding: str) -> Iterator[bytes]:
    try:
        for text in codecs.iterdecode(chunks, encoding, _AS_STRAY_BYTE):
            yield text.encode("utf-8", "surrogateescape")
    except UnicodeError as error:
        raise InputError(f"{name} is not {encoding} text ({error}): check --encoding") from error


def _ended(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """The same bytes, ending in a line break, with no chunk ending between CR and LF."""
    held, tail = b"", b""
    for chunk in chunks:
        chunk, tail = held + chunk, (tail + chunk[-4:])[-4:]
        held = b"\r" if chunk.endswith(b"\r") else b""
        yield chunk[:-1] if held else chunk
    if held or not (tail.endswith(b"\n") or tail in (b"", codecs.BOM_UTF8)):
        yield held or b"\n"
