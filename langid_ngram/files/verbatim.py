"""A text file's lines exactly as they are, for a command that writes them out again."""

import codecs
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import pairwise

from langid_ngram.files.blocks import as_utf8, check_encoding, checked, read_blocks, read_chunks
from langid_ngram.files.nontext import check_not_document
from langid_ngram.files.options import Faults, ReadOptions
from langid_ngram.files.places import Stream, reported


def read_verbatim(source: Stream, options: ReadOptions) -> Iterator[str]:
    """Yield each line with its own end, if it has one. UTF-8's byte order mark stays too."""
    check_encoding(options.encoding)
    check_not_document(source.name, source.file_name)
    unread = 0

    def counted(chunks: Iterator[bytes]) -> Iterator[bytes]:
        nonlocal unread
        for chunk in chunks:
            unread += len(chunk)
            yield chunk

    with ExitStack() as stack:
        with reported("read", source.name):
            stream = stack.enter_context(source.open())
        text = as_utf8(read_chunks(source, stream, options), source.name, options.encoding)
        for unchecked in read_blocks(counted(text), source.name, options.longest_line):
            block, _ = checked(unchecked, source.name, options, Faults())
            mark = codecs.BOM_UTF8 if block.had_byte_order_mark else b""
            for start, end in pairwise(block.bounds):
                # A block gives the last line an end, which the file may not have.
                line = (mark + block.data[start:end])[:unread]
                unread, mark = unread - len(line), b""
                yield line.decode()


def encoder(encoding: str) -> codecs.IncrementalEncoder:
    """It writes the lines of `read_verbatim` in the encoding that they were read from."""
    is_utf8 = codecs.lookup(encoding).name == "utf-8-sig"
    return codecs.getincrementalencoder("utf-8" if is_utf8 else encoding)("replace")
