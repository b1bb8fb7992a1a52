"""Adds a number that is worked out from its text to each record of some files."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from typing import Any

from langid_ngram.files.options import Faults, FileFormat
from langid_ngram.files.places import Stream, WriteError
from langid_ngram.files.protecting import check_no_input_is_written
from langid_ngram.files.reading import Reading
from langid_ngram.files.records.added import Added, Column, Style, Type, row_formatter
from langid_ngram.files.records.base import Batch, Reader, Writer, integers
from langid_ngram.files.records.writing import check_writable, writer_for

# From a batch's texts to their numbers.
Measure = Callable[[Sequence[str]], Sequence[float]]


class _Numbers:
    """The `AddedValues` of a batch. JSON and spreadsheets have no infinity, so it is left empty."""

    def __init__(self, columns: Sequence[Column], numbers: Sequence[float]) -> None:
        self._columns = columns
        self._numbers = [None if number == math.inf else round(number, 4) for number in numbers]

    def rows(self, rows: memoryview) -> Iterator[list[Any]]:
        return ([self._numbers[row]] for row in rows)

    def formatted(self, rows: memoryview, style: Style) -> list[bytes]:
        return list(map(row_formatter(self._columns, style), self.rows(rows)))

    def arrays(self) -> None:
        return None


def add_column(
    reading: Reading, name: str, measure: Measure, target: Stream, format: FileFormat | None
) -> None:
    """Write the records with all that they have, and the column `name`."""
    check_writable(target)
    check_no_input_is_written(reading.sources, [target])
    added, whole = Added([Column(name, Type.NUMBER)]), len(reading.sources) == 1
    blank: list[Writer] = []

    def encoded(reader: Reader, faults: Faults) -> Iterator[tuple[Writer, Any]]:
        writer = writer_for(reader, added, target, format, whole=whole)
        if reader.is_blank:
            blank.append(writer)
            return
        yield writer, None  # A file with no records still has its header.
        for batch in reader.batches(faults):
            if batch.lines:
                values = _Numbers(added.columns, measure(_texts(batch)))
                yield writer, writer.encode(batch, integers(range(len(batch.lines))), values)

    with ExitStack() as stack:
        first = None
        for writer, part in reading.each(encoded):
            if first is None:
                first, write = writer, stack.enter_context(writer.open(target, True))
            elif writer.shape != first.shape:
                raise WriteError(
                    f"{first.reader.name} and {writer.reader.name} differ in format or columns, "
                    "so they cannot share an output: score them apart"
                )
            if part is not None:
                write(part)
        if first is None and blank:
            stack.enter_context(blank[0].open(target, True))


def _texts(batch: Batch) -> list[str]:
    """A record's columns are the paragraphs of one document."""
    columns = [list(map(texts.text, range(len(batch.lines)))) for texts in batch.texts]
    return columns[0] if len(columns) == 1 else list(map("\n\n".join, zip(*columns, strict=True)))
