"""Cuts a stream of bytes into numbered blocks of whole lines in UTF-8."""

import codecs
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from langid_ngram.batch.settings import Settings
from langid_ngram.errors import InputError
from langid_ngram.files.kernels.lines import find_lines
from langid_ngram.files.kernels.utf8 import is_utf8
from langid_ngram.files.text import check_encoding, undecodable

BLOCK_BYTES = 1 << 20
LONGEST_LINE = 64 << 20

# What another encoding cannot decode becomes a byte that is never UTF-8, for `checked` to find.
_AS_STRAY_BYTE = "langid-ngram-stray"
codecs.register_error(_AS_STRAY_BYTE, lambda error: ("\udcff", getattr(error, "end", 0)))


class Block(NamedTuple):
    """Line `i` is `data[bounds[i]:bounds[i + 1]]`, and its line break starts at `breaks[i]`."""

    data: bytes
    bounds: memoryview
    breaks: memoryview
    first_line: int
    replaced: int = 0
    had_byte_order_mark: bool = False

    def line(self, index: int) -> bytes:
        return self.data[self.bounds[index] : self.breaks[index]]


def too_long(name: str, line: int) -> InputError:
    return InputError(
        f"{name}, line {line}: longer than the limit of {LONGEST_LINE >> 20} MB; "
        "cut it into shorter texts"
    )


def read_blocks(chunks: Iterable[bytes], name: str, encoding: str) -> Iterator[Block]:
    """Yield lines as soon as they have ended. The last one gets an end if it has none."""
    line = 1
    unfinished: list[bytes | memoryview] = []
    waiting = 0
    for chunk in _ended(_as_utf8(chunks, name, encoding)):
        end = chunk.rfind(b"\n") + 1
        end = chunk.rfind(b"\r", end) + 1 or end
        if end:
            data = b"".join([*unfinished, memoryview(chunk)[:end]])
            marked = line == 1 and data.startswith(codecs.BOM_UTF8)
            data = data[len(codecs.BOM_UTF8) :] if marked else data
            block = Block(data, *find_lines(data), line, had_byte_order_mark=marked)
            if block.breaks[0] > LONGEST_LINE:
                raise too_long(name, line)
            yield block
            line += len(block.breaks)
            unfinished, waiting = [], 0
        unfinished.append(chunk[end:])
        waiting += len(chunk) - end
        if waiting > LONGEST_LINE + len(codecs.BOM_UTF8):
            raise too_long(name, line)


def checked(block: Block, name: str, settings: Settings) -> Block:
    """The block as valid UTF-8: its stray bytes are refused, or replaced and counted."""
    if is_utf8(block.data):
        return block
    lines = (block.data[start:end] for start, end in pairwise(block.bounds))
    damaged = [index for index, line in enumerate(lines) if not is_utf8(line)]
    if not settings.replace_errors:
        fault = undecodable(name, block.first_line + damaged[0], settings.encoding, block.data)
        raise InputError(f"{fault}, or get past stray bytes with --errors replace")
    data = block.data.decode("utf-8", "replace").encode()
    bounds, breaks = find_lines(data)
    return block._replace(data=data, bounds=bounds, breaks=breaks, replaced=len(damaged))


def _as_utf8(chunks: Iterable[bytes], name: str, encoding: str) -> Iterable[bytes]:
    check_encoding(encoding)
    if codecs.lookup(encoding).name in ("utf-8", "utf-8-sig"):
        return chunks
    return _transcoded(chunks, name, encoding)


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
