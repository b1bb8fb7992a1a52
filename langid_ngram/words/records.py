"""Adds a number that is worked out from its text to each record of some files."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from typing import Any

from langid_ngram.files.options import Faults, FileFormat
from langid_ngram.files.partitions import partitions, with_partition
from langid_ngram.files.places import Stream, WriteError
from langid_ngram.files.protecting import check_no_input_is_written
from langid_ngram.files.reading import Reading
from langid_ngram.files.records.added import Column, Type
from langid_ngram.files.records.base import Reader, Writer
from langid_ngram.files.records.texts import integers, together
from langid_ngram.files.records.values import AddedValues
from langid_ngram.files.records.writing import check_writable, writer_for

# From a batch's texts to their numbers.
Measure = Callable[[Sequence[str]], Sequence[float]]


def add_column(
    reading: Reading, name: str, measure: Measure, target: Stream, format: FileFormat | None
) -> None:
    """Write the records with all that they have, and the column `name`."""
    check_writable(target)
    check_no_input_is_written(reading.sources, [target])
    columns, whole = [Column(name, Type.NUMBER)], len(reading.sources) == 1
    paths = {one.source.name: one.relative for one in reading.inputs}
    partition_of = dict(zip(paths, partitions(list(paths.values())), strict=True))
    blank: list[Writer] = []

    def encoded(reader: Reader, faults: Faults) -> Iterator[tuple[Writer, Any]]:
        added = with_partition(columns, partition_of[reader.name], reader)
        writer = writer_for(reader, added, target, format, whole=whole)
        if reader.is_blank:
            blank.append(writer)
            return
        yield writer, None  # A file with no records still has its header.
        for batch in reader.batches(faults):
            if rows := range(len(batch.lines)):
                numbers = measure(list(map(together(batch.texts).text, rows)))
                values = AddedValues(columns, [list(map(_rounded, numbers))])
                yield writer, writer.encode(batch, integers(rows), values)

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


def _rounded(number: float) -> float | None:
    """JSON and spreadsheets have no infinity, so it is left empty."""
    return None if number == math.inf else round(number, 4)
