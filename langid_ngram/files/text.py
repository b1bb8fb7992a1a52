"""One file as plain text, whatever its name says it holds."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from itertools import chain

from langid_ngram.files.blocks import (
    Block,
    as_utf8,
    check_encoding,
    checked,
    read_blocks,
    read_chunks,
)
from langid_ngram.files.locating import locate
from langid_ngram.files.nontext import check_not_document
from langid_ngram.files.options import Faults, ReadOptions
from langid_ngram.files.places import Stream, StrPath, reported

PLAIN = ReadOptions()


def read_passages(
    file: StrPath | Stream, options: ReadOptions = PLAIN, faults: Faults | None = None
) -> Iterator[str]:
    """Yield the text as it arrives, in passages of whole lines that each end with "\\n".

    A byte order mark is dropped. Only LF, CRLF and CR end a line.
    """
    check_encoding(options.encoding)
    source = locate(file)
    check_not_document(source.name, source.file_name)
    with ExitStack() as stack:
        with reported("read", source.name):
            stream = stack.enter_context(source.open())
        text = as_utf8(read_chunks(source, stream, options), source.name, options)
        blocks = read_blocks(text, source.name, options.longest_line)
        yield from decoded(blocks, source.name, options, faults or Faults())


def read_lines(file: StrPath | Stream, options: ReadOptions = PLAIN) -> Iterator[str]:
    """Yield every line, blank ones too, without its end."""
    return split_lines(read_passages(file, options))


def read_text(file: StrPath | Stream, options: ReadOptions = PLAIN) -> str:
    return "".join(read_passages(file, options))


def split_lines(passages: Iterable[str]) -> Iterator[str]:
    return chain.from_iterable(passage[:-1].split("\n") for passage in passages)


def decoded(
    blocks: Iterable[Block], name: str, options: ReadOptions, faults: Faults
) -> Iterator[str]:
    """A passage for each block. A line that is skipped stays, as an empty one."""
    for unchecked in blocks:
        block, stray = checked(unchecked, name, options, faults)
        data = block.blanked(stray).data if stray else block.data
        if b"\r" in data:
            data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        yield data.decode()
