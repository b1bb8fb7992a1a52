"""Opens a file with the reader that its name, or else its first bytes, call for."""

import codecs
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain
from typing import BinaryIO

from langid_ngram.errors import InputError
from langid_ngram.files.blocks import Advance, Block, as_utf8, peek, read_blocks, read_chunks
from langid_ngram.files.cells import only_cell
from langid_ngram.files.compression import split_suffixes
from langid_ngram.files.nontext import check_not_document
from langid_ngram.files.options import FileFormat, ReadOptions, named_format
from langid_ngram.files.places import Stream, reported
from langid_ngram.files.records.base import Reader
from langid_ngram.files.records.columns import (
    LABEL_HEADINGS,
    NoLanguageColumn,
    is_lone_header,
    needs_column,
    plain_header,
)
from langid_ngram.files.records.jsonlines import JsonLinesReader, holds_json_objects, is_json_object
from langid_ngram.files.records.lines import LineReader, Typed

_PARQUET_MAGIC = b"PAR1\x15"
_WORKBOOK = re.compile(rb"PK\x03\x04.{26}(\[Content_Types\]|_rels/|docProps/|xl/)", re.DOTALL)
_TABLES = (FileFormat.CSV, FileFormat.TSV)
_ARRAY_OF_OBJECTS = re.compile(rb'\s*\[\s*\{\s*"(?:[^"\\]|\\.)*"\s*:')
_LONGEST_HEADER = 2000
_BYTES_TO_TELL_JSON = 1 << 16


def check_column_given(source: Stream, format: FileFormat | None, options: ReadOptions) -> None:
    """Refuse records whose column is not named, where their format alone shows that."""
    if format is None or options.columns:
        return
    if format is FileFormat.XLSX and options.unnamed == "only column":
        return
    if format in (FileFormat.PARQUET, FileFormat.XLSX):
        raise needs_column(source.name)
    if not options.lines and (options.unnamed == "refuse" or format not in _TABLES):
        raise needs_column(source.name, or_lines=options.unnamed != "lines")


@contextmanager
def open_reader(
    source: Stream, options: ReadOptions, advance: Advance = lambda size: None
) -> Iterator[Reader]:
    if isinstance(source, Typed):
        yield LineReader(source.name, options, iter([source.block()]))
        return
    check_not_document(source.name, source.file_name)
    format = named_format(source.file_name)
    check_column_given(source, format, options)
    with ExitStack() as stack, _advice_on_labels(options):
        with reported("read", source.name):
            file = stack.enter_context(source.open())
        first, chunks = peek(read_chunks(source, file, options, advance), b"")
        if format is FileFormat.XLSX or (options.columns and _WORKBOOK.match(first)):
            from langid_ngram.files.records.workbook import WorkbookReader

            yield WorkbookReader(source.name, options, _seekable(source, file, chunks, stack))
        elif format is FileFormat.PARQUET or first.startswith(_PARQUET_MAGIC):
            check_column_given(source, FileFormat.PARQUET, options)
            from langid_ngram.files.records.parquet import ParquetReader

            whole = _seekable(source, file, chunks, stack)
            yield ParquetReader(source.name, options, whole, advance)
        else:
            text = as_utf8(chunks, source.name, options)
            reader = _record_reader if options.columns else _line_reader
            yield reader(source, format, options, text)


@contextmanager
def _advice_on_labels(options: ReadOptions) -> Iterator[None]:
    try:
        yield
    except NoLanguageColumn as error:
        if options.label != LABEL_HEADINGS:
            raise
        advice = "for labelled texts, --label-column names that of the language"
        raise InputError(f"{error}; {advice}") from error


def _line_reader(
    source: Stream, format: FileFormat | None, options: ReadOptions, text: Iterator[bytes]
) -> Reader:
    first, blocks = peek(read_blocks(text, source.name, options.longest_line), None)
    if first is None or options.lines:
        return LineReader(source.name, options, blocks)
    if holds_json_objects(first) or _ARRAY_OF_OBJECTS.match(first.data):
        check_column_given(source, FileFormat.JSONL, options)
    of_cells = format in _TABLES and options.unnamed == "only column"
    if format and of_cells:
        blocks = chain([_only_column(source, format, next(blocks), options)], blocks)
    elif format is None and options.unnamed != "lines":
        line = first.data[: min(first.breaks[0], _LONGEST_HEADER)]
        if names := plain_header(line.decode("utf-8", "replace")):
            raise needs_column(source.name, names, or_lines=True)
    return LineReader(source.name, options, blocks, of_cells=of_cells)


def _only_column(source: Stream, format: FileFormat, first: Block, options: ReadOptions) -> Block:
    """The first block of a table that must have one column, without its heading."""
    from langid_ngram.files.records.header import opening_lines, several_columns

    lines = opening_lines(first)
    if names := several_columns(lines, format):
        raise needs_column(source.name, names, or_lines=True)
    for index in range(len(lines)):
        if cell := only_cell(first.line(index).decode("utf-8", "replace")):
            return first.blanked([index]) if is_lone_header(cell, options) else first
    return first


def _record_reader(
    source: Stream, format: FileFormat | None, options: ReadOptions, text: Iterator[bytes]
) -> Reader:
    name = source.name
    opening, text = _first_line(text)
    line = opening.removeprefix(codecs.BOM_UTF8).lstrip()
    if format is None and options.format not in (None, FileFormat.JSONL):
        format = options.format
    if format is None:
        is_json = re.match(rb"\{|\[\s*(\{|\]|$)|$", line) or options.format
        format = FileFormat.JSON if is_json else FileFormat.CSV
    if format in _TABLES:
        from langid_ngram.files.records.delimited import DelimitedReader

        return DelimitedReader(name, options, read_blocks(text, name, options.longest_line), format)
    first_line = re.split(rb"[\r\n]", line, maxsplit=1)[0].rstrip()
    is_array = line.startswith(b"[")
    is_spread = first_line == b"{" or (
        # A broken first line is JSON Lines' own fault, if another record follows it.
        format is FileFormat.JSON
        and line.startswith(b"{")
        and not is_json_object(first_line)
        and not re.match(rb"[^\r\n]*[\r\n]+\{", line)
    )
    if is_array or is_spread:
        from langid_ngram.files.records.jsondocument import JsonDocumentReader

        return JsonDocumentReader(name, options, text, is_array=is_array)
    return JsonLinesReader(name, options, read_blocks(text, name, options.longest_line))


def _first_line(text: Iterator[bytes]) -> tuple[bytes, Iterator[bytes]]:
    """Enough of a text to tell its format, without waiting for more; and all of it."""
    chunks: list[bytes] = []
    opening = b""
    for chunk in text:
        chunks.append(chunk)
        opening += chunk[:_BYTES_TO_TELL_JSON]
        if len(opening) >= _BYTES_TO_TELL_JSON or re.search(rb"\S[ \t]*[\r\n]", opening):
            break
    return opening, chain(chunks, text)


def _seekable(
    source: Stream, file: BinaryIO, chunks: Iterator[bytes], stack: ExitStack
) -> BinaryIO:
    """These formats have an index at their end, so what can only be streamed is copied to disk."""
    if file.seekable() and not split_suffixes(source.file_name)[1]:
        return file

    from tempfile import TemporaryFile

    with reported("make a temporary copy of", source.name):
        copy = stack.enter_context(TemporaryFile())  # noqa: SIM115
        copy.writelines(chunks)
        copy.flush()
    return copy
