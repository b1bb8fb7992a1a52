"""Streams the text of a plain or compressed file, or of standard input (`-`)."""

import bz2
import codecs
import gzip
import io
import lzma
import os
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import cast

from langid_ngram.errors import InputError

StrPath = str | os.PathLike[str]

STANDARD_INPUT = "-"
DECOMPRESSORS: dict[str, Callable[..., object]] = {
    ".bz2": bz2.open,
    ".gz": gzip.open,
    ".xz": lzma.open,
}
_BLOCK_BYTES = 1 << 18
_DOCUMENTS = {
    **dict.fromkeys([".doc", ".docx", ".odt", ".pages", ".pdf", ".rtf"], ".txt"),
    **dict.fromkeys([".numbers", ".ods", ".xls", ".xlsx"], ".csv"),
}


def display_name(path: StrPath) -> str:
    """What to call the file in a message."""
    return "standard input" if os.fspath(path) == STANDARD_INPUT else os.fspath(path)


def uncompressed_name(path: StrPath) -> str:
    """The file's name without a suffix of compression."""
    name = os.path.basename(path)
    stem, suffix = os.path.splitext(name)
    return stem if suffix.lower() in DECOMPRESSORS else name


@contextmanager
def open_bytes(path: StrPath) -> Iterator[io.BufferedIOBase]:
    """Open a file, decompressing it if its suffix says so. Failing to read it is an InputError."""
    name = os.fspath(path)
    try:
        if name == STANDARD_INPUT:
            yield cast(io.BufferedIOBase, sys.stdin.buffer)
        else:
            opener = DECOMPRESSORS.get(os.path.splitext(name)[1].lower(), open)
            with cast(io.BufferedIOBase, opener(name, "rb")) as stream:
                yield stream
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or f"it does not decompress ({error})"
        raise InputError(f"cannot read {display_name(path)}: {cause}") from error


def read_blocks(path: StrPath, encoding: str = "utf-8") -> Iterator[str]:
    """Yield the text as it arrives, in blocks of whole lines that each end with "\\n".

    A byte order mark is dropped. Only LF, CRLF and CR end a line.
    """
    unfinished: list[str] = []
    for text in _decode(path, encoding):
        end = text.rfind("\n") + 1
        if end:
            yield "".join([*unfinished, text[:end]])
            unfinished.clear()
        unfinished.append(text[end:])
    if any(unfinished):
        yield "".join([*unfinished, "\n"])


def split_lines(blocks: Iterator[str]) -> Iterator[str]:
    """The lines of `read_blocks`, without their ends."""
    return chain.from_iterable(block[:-1].split("\n") for block in blocks)


def read_lines(path: StrPath, encoding: str = "utf-8") -> Iterator[str]:
    """Yield every line, blank ones too, without its end."""
    return split_lines(read_blocks(path, encoding))


def read_text(path: StrPath, encoding: str = "utf-8") -> str:
    return "".join(read_blocks(path, encoding))


def check_encoding(encoding: str) -> None:
    try:
        "".encode(encoding)
    except (LookupError, ValueError) as error:
        raise InputError(
            f"unknown encoding {encoding!r}: give --encoding a name such as cp1252 or utf-16"
        ) from error


def check_not_document(name: str) -> None:
    """No --encoding would make text of these, and RTF's commands would be judged as words."""
    suffix = os.path.splitext(name)[1].lower()
    if suffix in _DOCUMENTS:
        raise InputError(f"{name} is not plain text: save it as {_DOCUMENTS[suffix]}, in UTF-8")


def undecodable(name: str, line: int, encoding: str, data: bytes) -> str:
    """The message for `data` that does not decode."""
    example = "cp1252" if codecs.lookup(encoding).name.startswith("utf") else "utf-8"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        example = "utf-16"
    return (
        f"{name}, line {line}: not {encoding} text; "
        f"name its encoding with --encoding, such as --encoding {example}"
    )


def _decode(path: StrPath, encoding: str) -> Iterator[str]:
    check_not_document(os.fspath(path))
    check_encoding(encoding)
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), translate=True)
    line, at_start = 1, True
    with open_bytes(path) as stream:
        while True:
            data = stream.read1(_BLOCK_BYTES)
            state = decoder.getstate()
            try:
                text = decoder.decode(data, final=not data)
            except UnicodeError as error:
                decoder.setstate(state)
                line += _lines_before_error(decoder, data)
                raise InputError(undecodable(display_name(path), line, encoding, data)) from error
            if at_start and text:
                text, at_start = text.removeprefix("\ufeff"), False
            line += text.count("\n")
            yield text
            if not data:
                return


def _lines_before_error(decoder: io.IncrementalNewlineDecoder, data: bytes) -> int:
    lines = 0
    for index in range(len(data)):
        try:
            lines += decoder.decode(data[index : index + 1]).count("\n")
        except UnicodeError:
            break
    # The state's lowest bit is a CR that is waiting to see whether LF follows.
    return lines + (decoder.getstate()[1] & 1)
