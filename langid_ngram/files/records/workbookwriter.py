"""Writes records into a workbook, or a workbook's records as text."""

import csv
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from tempfile import TemporaryFile
from types import SimpleNamespace
from typing import Any

from langid_ngram.files.options import FileFormat, named_format
from langid_ngram.files.places import Stream, WriteError, reported
from langid_ngram.files.records.added import Added, Style, to_json
from langid_ngram.files.records.base import Batch, Reader, Table, Writer
from langid_ngram.files.records.splicing import SplicingWriter
from langid_ngram.files.records.values import AddedValues
from langid_ngram.files.records.workbook import WorkbookReader
from langid_ngram.files.xlsx.editing import NewColumns, Patch
from langid_ngram.files.xlsx.fresh import FreshWorkbook
from langid_ngram.files.xlsx.markup import check_lengths
from langid_ngram.files.xlsx.package import Package
from langid_ngram.files.xlsx.spool import Spool
from langid_ngram.files.xlsx.values import Uncomputed, Value, as_text, cell_value, plain
from langid_ngram.visible import formula_guarded

_STYLES = {
    FileFormat.CSV: Style(FileFormat.CSV, ",", ",", "\n"),
    FileFormat.JSONL: Style(FileFormat.JSONL, ",", ",", "}\n"),
    FileFormat.TSV: Style(FileFormat.TSV, "\t", "\t", "\n"),
}


def workbook_writer(
    reader: Reader, added: Added, target: Stream, asked: FileFormat | None, *, whole: bool
) -> Writer:
    name = target.file_name
    format = named_format(name) or asked or FileFormat.TSV
    # For records that are not in a workbook, --format can also say what the input is.
    if asked not in (None, format) and reader.format in (FileFormat.LINES, FileFormat.XLSX):
        raise WriteError(f"{target} is named as {format}, but --format is {asked}: change one")
    if format is FileFormat.XLSX:
        if whole and isinstance(reader, WorkbookReader) and not reader.is_blank:
            return _CopyWriter(reader, added, name)
        return _FreshWriter(reader, added, name)
    if format not in _STYLES:
        raise WriteError(f"{target}: a workbook cannot be written as {format}; try .jsonl or .csv")
    return _TextWriter(reader, added, name, _STYLES[format])


def write_workbook(target: Stream, names: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    workbook = FreshWorkbook(target, names)
    workbook.add((), [_cells(row, target.name, line) for line, row in enumerate(rows, 2)])
    workbook.write()


class _CopyWriter(Writer):
    """Writes the reader's own workbook again, with new columns in its sheet."""

    def __init__(self, reader: WorkbookReader, added: Added, name: str) -> None:
        super().__init__(reader, added, name)
        self.shape = self
        self._source = reader.sheet.book.package
        self._columns = NewColumns(reader.sheet, reader.header, added.names)

    def encode(self, batch: Batch, rows: memoryview, values: AddedValues) -> list[Patch]:
        records = (batch.records[row] for row in rows)
        return [
            self._columns.cells(row, _cells(new, self.reader.name, row.number))
            for row, new in zip(records, values.table(rows, self.added), strict=True)
        ]

    @contextmanager
    def open(self, target: Stream, durable: bool) -> Iterator[Callable[[list[Patch]], None]]:
        self._source.verify()  # Now, while a damaged file can still be skipped.
        patches: Spool[list[Patch]] = Spool()
        with TemporaryFile() as copy:  # The input is closed before the output is.
            with reported("write", target.name):
                self._source.stream.seek(0)
                shutil.copyfileobj(self._source.stream, copy)
            yield patches.add
            package = Package(self.reader.name, copy)
            self._columns.write(package, chain.from_iterable(patches), target)


class _FreshWriter(Writer):
    def __init__(self, reader: Reader, added: Added, name: str) -> None:
        super().__init__(reader, added, name)
        is_json = reader.format in (FileFormat.JSON, FileFormat.JSONL)
        # JSON's records need not have the same keys.
        self.shape = None if is_json else list(reader.names), reader.has_header, added.names
        self._names = () if is_json else reader.names

    def encode(self, batch: Batch, rows: memoryview, values: AddedValues) -> Table:
        names, records = self.reader.table(batch, rows)
        lines = (batch.first_line + batch.lines[row] for row in rows)
        cells = [
            _cells([*record, *new], self.reader.name, line)
            for record, new, line in zip(
                records, values.table(rows, self.added), lines, strict=True
            )
        ]
        return Table(names, cells)

    @contextmanager
    def open(self, target: Stream, durable: bool) -> Iterator[Callable[[Table], None]]:
        workbook = FreshWorkbook(target, self.added.names, has_header=self.reader.has_header)
        workbook.add(self._names, [])
        yield lambda table: workbook.add(*table)
        workbook.write()


class _TextWriter(SplicingWriter):
    def __init__(self, reader: Reader, added: Added, name: str, style: Style) -> None:
        names = [*reader.names, *added.names]
        header = b""
        if style.format is not FileFormat.JSONL and reader.has_header and not reader.is_blank:
            header = f"{next(_delimited([names], style))}\n".encode()
        super().__init__(reader, added, name, style, header)
        self._keys = _distinct(reader.names)
        self.shape = style, None if style.format is FileFormat.JSONL else (header, len(names))

    def encode(self, batch: Batch, rows: memoryview, values: AddedValues) -> bytes:
        table = self.reader.table(batch, rows).rows
        if self._style.format is FileFormat.JSONL:
            objects = (dict(zip(self._keys, map(plain, row), strict=True)) for row in table)
            records: Iterator[str] = (to_json(record)[:-1] for record in objects)
        else:
            records = _delimited(table, self._style)
        fields = map(values.formatted(rows, self._style).encoded, range(len(rows)))
        pairs = zip(map(str.encode, records), fields, strict=True)
        return self._compress(b"".join(chain.from_iterable(pairs)))


def _cells(values: Iterable[Any], file: str, line: int) -> list[Value]:
    cells = list(map(cell_value, values))
    check_lengths(cells, file, line)
    return cells


def _delimited(rows: Iterable[Sequence[Value]], style: Style) -> Iterator[str]:
    """Each row without its line break. `writerow` returns whatever `write` does."""
    writer = csv.writer(SimpleNamespace(write=str), delimiter=style.between)
    for row in rows:
        yield writer.writerow(map(_delimited_cell, row)).removesuffix("\r\n")


def _delimited_cell(value: Value) -> str:
    if isinstance(value, str):
        return formula_guarded(value)
    return formula_guarded(value.text) if isinstance(value, Uncomputed) else as_text(value)


def _distinct(names: Sequence[str]) -> list[str]:
    """A JSON object would keep only one of the columns that share a heading, or have none."""
    keys: dict[str, None] = {}
    taken = set(names)
    for number, name in enumerate(names, 1):
        key = name
        while not key or key in keys or (key != name and key in taken):
            key = f"{key or 'column'}_{number}"
        keys[key] = None
    return list(keys)
