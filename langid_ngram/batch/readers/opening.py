"""Opens an input with the reader that its name, or else its first bytes, call for."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain
from typing import BinaryIO

from langid_ngram.batch.labeller import Labeller
from langid_ngram.batch.readers.base import Advance, Reader
from langid_ngram.batch.readers.jsonlines import JsonReader, holds_json_objects
from langid_ngram.batch.readers.lines import LineReader, block_of_texts
from langid_ngram.batch.settings import RECORD_SUFFIXES, Kind, Settings
from langid_ngram.errors import InputError
from langid_ngram.files import blocks
from langid_ngram.files.compression import decompressed, split_suffixes
from langid_ngram.files.places import Remote, Source, Stream, Typed, reported
from langid_ngram.files.text import check_not_document

_PARQUET_MAGIC = b"PAR1\x15"


def named_kind(source: Stream) -> Kind | None:
    return RECORD_SUFFIXES.get(split_suffixes(source.file_name)[0])


def check_column_given(source: Stream, kind: Kind | None, settings: Settings) -> None:
    if kind is Kind.PARQUET and settings.column is None:
        raise InputError(f"{source.name} holds records: name the column of text with --column")
    if kind and settings.column is None and not settings.lines:
        raise InputError(
            f"{source.name} holds records: name the column of text with --column, "
            "or judge whole lines with --lines"
        )


@contextmanager
def open_reader(source: Source, labeller: Labeller, advance: Advance) -> Iterator[Reader]:
    if isinstance(source, Typed):
        yield LineReader("--text", labeller, iter([block_of_texts(source.texts)]))
        return
    check_not_document(source.name)
    with ExitStack() as stack:
        with reported("read", source.name):
            file = stack.enter_context(source.open())
        # A short line with many runners-up is written hundreds of times as long.
        size = max(blocks.BLOCK_BYTES // (1 + labeller.settings.top // 4), 1)
        chunks = _chunks(source, file, size, advance)
        first = next(chunks, b"")
        chunks = chain([first], chunks)
        if first.startswith(_PARQUET_MAGIC) or named_kind(source) is Kind.PARQUET:
            check_column_given(source, Kind.PARQUET, labeller.settings)
            from langid_ngram.batch.readers.parquet import ParquetReader

            yield ParquetReader(
                source.name, labeller, _seekable(source, file, chunks, stack), advance
            )
        else:
            yield _text_reader(source, labeller, chunks)


def _text_reader(source: Stream, labeller: Labeller, chunks: Iterator[bytes]) -> Reader:
    name, settings = source.name, labeller.settings
    following = blocks.read_blocks(chunks, name, settings.encoding)
    first = next(following, None)
    lines = chain([first] if first else [], following)
    kind = named_kind(source)
    if settings.column is None:
        check_column_given(
            source, Kind.JSONL if first and holds_json_objects(first) else kind, settings
        )
        return LineReader(name, labeller, lines)
    if kind is None and settings.format:
        kind = settings.format
    elif kind is None:
        start = first.data[:4096].lstrip() if first else b"{"
        kind = Kind.JSONL if start.startswith(b"{") else Kind.CSV
    if kind is Kind.JSONL:
        return JsonReader(name, labeller, lines)

    from langid_ngram.batch.readers.delimited import DelimitedReader

    return DelimitedReader(name, labeller, lines, kind)


def _chunks(source: Stream, file: BinaryIO, size: int, advance: Advance) -> Iterator[bytes]:
    with reported("read", source.name):
        stream = decompressed(file, source.file_name)
        counts_file = stream is not file and file.seekable()
        done = 0
    while True:
        with reported("read", source.name):
            chunk = stream.read(size)
            more = file.tell() - done if counts_file else len(chunk)
        if not chunk:
            return
        done += more
        advance(more)
        yield chunk


def _seekable(
    source: Stream, file: BinaryIO, chunks: Iterator[bytes], stack: ExitStack
) -> BinaryIO:
    """Parquet's index is at its end, so what can only be streamed is first copied to disk."""
    is_streamed = isinstance(source, Remote) and source.is_web
    if file.seekable() and not (is_streamed or split_suffixes(source.file_name)[1]):
        return file

    from tempfile import TemporaryFile

    with reported("make a temporary copy of", source.name):
        copy = stack.enter_context(TemporaryFile())  # noqa: SIM115
        copy.writelines(chunks)
        copy.flush()
    return copy
