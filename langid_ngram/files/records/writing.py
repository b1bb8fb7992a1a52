"""Chooses the writer for a reader's records, by the name of the file that they go to."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any, cast

from langid_ngram.files.compression import split_suffixes
from langid_ngram.files.nontext import DOCUMENTS
from langid_ngram.files.options import FileFormat, named_format
from langid_ngram.files.places import STANDARD_OUT, Stream, WriteError
from langid_ngram.files.records.added import Added
from langid_ngram.files.records.base import Batch, Reader, Writer
from langid_ngram.files.records.jsonlines import STYLE
from langid_ngram.files.records.lines import LineWriter
from langid_ngram.files.records.splicing import SplicingWriter
from langid_ngram.files.records.values import AddedValues

_JSON = (FileFormat.JSON, FileFormat.JSONL)
_NEVER_WRITTEN = {*DOCUMENTS, ".7z", ".arrow", ".feather", ".lz4", ".sqlite", ".tar", ".zip"}

ShowRows = Callable[[Sequence[str]], AbstractContextManager[Callable[[Any], None]]]


@dataclass(frozen=True)
class Screen(Stream):
    """An output that takes rows of values, not bytes. `show` is given the columns' names."""

    show: ShowRows


def check_writable(target: Stream) -> None:
    if (suffix := split_suffixes(target.file_name)[0]) in _NEVER_WRITTEN:
        raise WriteError(
            f"{target}: {suffix} cannot be written; try .xlsx, or the input's own format"
        )


def writer_for(
    reader: Reader, added: Added, target: Stream, asked: FileFormat | None, *, whole: bool
) -> Writer:
    """Records keep their format, except into or out of a workbook. `asked` is --format.

    `whole` says that the target gets all of this reader's records, and no others.
    """
    name = target.file_name
    named = named_format(name)
    if isinstance(target, Screen):
        return _ScreenWriter(reader, added, name)
    if FileFormat.XLSX in (named, reader.format):
        from langid_ngram.files.records.workbookwriter import workbook_writer

        return workbook_writer(reader, added, target, asked, whole=whole)
    if reader.format is FileFormat.LINES:
        if named is FileFormat.PARQUET:
            raise WriteError(f"{target}: lines cannot be written as Parquet; try .jsonl or .csv")
        return LineWriter(reader, added, name, asked or FileFormat.TSV)
    if reader.format is FileFormat.PARQUET and target is STANDARD_OUT:
        raise WriteError(f"{reader.name} is Parquet, which cannot be printed: add --output")
    for wanted in (asked, named):
        if wanted not in (None, reader.format) and not (wanted in _JSON and reader.format in _JSON):
            raise WriteError(
                f"{reader.name} is {reader.format}, and records keep their format: "
                f"they cannot be written as {wanted}"
            )
    return _same_format(reader, added, name, as_lines=FileFormat.JSONL in (asked, named))


def _same_format(reader: Reader, added: Added, name: str, *, as_lines: bool) -> Writer:
    match reader.format:
        case FileFormat.JSONL:
            return SplicingWriter(reader, added, name, STYLE)
        case FileFormat.JSON:
            from langid_ngram.files.records.jsondocument import JsonDocumentWriter

            return JsonDocumentWriter(reader, added, name, as_lines=as_lines)
        case FileFormat.PARQUET:
            from langid_ngram.files.records.parquetwriter import ParquetWriter

            return ParquetWriter(cast(Any, reader), added, name)
    from langid_ngram.files.records.delimited import DelimitedWriter

    return DelimitedWriter(cast(Any, reader), added, name)


class _ScreenWriter(Writer):
    shape = Screen

    def encode(self, batch: Batch, rows: memoryview, values: AddedValues) -> list[list[Any]]:
        return values.table(rows, self.added)

    def open(self, target: Stream, durable: bool) -> AbstractContextManager[Callable[[Any], None]]:
        return cast(Screen, target).show(self.added.names)
