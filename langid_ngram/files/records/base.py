"""What the reader and the writer of every format offer."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from typing import Any, NamedTuple

from langid_ngram.errors import InputError
from langid_ngram.files.options import Faults, FileFormat, ReadOptions
from langid_ngram.files.places import Stream
from langid_ngram.files.records.added import Added
from langid_ngram.files.records.columns import column_matches
from langid_ngram.files.records.texts import Texts
from langid_ngram.files.records.values import AddedValues


class Batch(NamedTuple):
    """Some records. Record `i` starts on line, or is row, `first_line + lines[i]`."""

    texts: Sequence[Texts]  # For each chosen column.
    first_line: int
    lines: Sequence[int]
    records: Any  # What the format's writer needs to write them again.
    faults: Faults


class Table(NamedTuple):
    """Records as Python values, on their way into another format."""

    names: Sequence[str]
    rows: list[list[Any]]


class Reader(ABC):
    """One open file. `parse` and `table` may run on several threads at once."""

    format: FileFormat
    has_header = True
    # It has not even a header, so it can share an output with any file.
    is_blank = False

    def __init__(self, name: str, options: ReadOptions) -> None:
        self.name, self.options = name, options

    @property
    def names(self) -> Sequence[str]:
        """Those of all its columns."""
        return ()

    @abstractmethod
    def chunks(self) -> Iterator[Any]:
        """The file in order, with as little work done as cutting it takes."""

    @abstractmethod
    def parse(self, chunk: Any) -> Batch: ...

    @abstractmethod
    def table(self, batch: Batch, rows: Sequence[int]) -> Table: ...

    def batches(self, faults: Faults) -> Iterator[Batch]:
        for batch in map(self.parse, self.chunks()):
            faults.add(batch.faults)
            yield batch

    def records(self, faults: Faults) -> Iterator[tuple[int, list[str]]]:
        """Each record's line, and its text in each chosen column."""
        for batch in self.batches(faults):
            for row, line in enumerate(batch.lines):
                yield batch.first_line + line, [texts.text(row) for texts in batch.texts]

    def check_free(self, names: Sequence[str], where: str = "") -> None:
        """Spreadsheets and SQL engines would take `Language` and `language` for one column."""
        for name in self.options.reserved:
            if taken := column_matches(names, name):
                prefix = "new_" if name.startswith("lid_") else "lid_"
                raise NameTaken(
                    f"{self.name}{where} already has a column {names[taken[0]]!r}: "
                    f"rename the new ones with --prefix, such as --prefix {prefix}"
                )


class NameTaken(InputError):
    """A record has a column that is to be added."""


class Writer(ABC):
    """Writes one reader's records with added columns, to files that have the suffixes of `name`."""

    # Several readers' records can share a file only if their writers' shapes are equal.
    shape: object

    def __init__(self, reader: Reader, added: Added, name: str) -> None:
        self.reader, self.added, self.name = reader, added, name

    @abstractmethod
    def encode(self, batch: Batch, rows: memoryview, values: AddedValues) -> Any:
        """These rows of the batch, ready to be written. It may run on any thread."""

    @abstractmethod
    def open(self, target: Stream, durable: bool) -> AbstractContextManager[Callable[[Any], None]]:
        """Gives a function that writes what any writer of the same shape has encoded."""
