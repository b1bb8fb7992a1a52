"""What every reader offers, and what the readers of text files share."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any, NamedTuple

from langid_ngram.batch.labeller import Judged, Labeller, Style, Texts
from langid_ngram.batch.settings import Kind
from langid_ngram.errors import InputError
from langid_ngram.files.compression import create_packed, packer
from langid_ngram.files.kernels.rows import splice
from langid_ngram.files.places import STANDARD_OUT, Stream, reported
from langid_ngram.visible import visible

# Told how many more of an input's bytes have been read.
Advance = Callable[[int], None]

_MOST_LISTED_COLUMNS = 40


class Batch(NamedTuple):
    texts: Texts
    records: Any
    replaced: int = 0


class Records(NamedTuple):
    """Record `i` is `data[starts[i]:ends[i]]`, and its new fields go in at `cuts[i]`."""

    data: bytes
    starts: memoryview
    cuts: memoryview
    ends: memoryview


class Reader(ABC):
    """One open input. `parse` and `composer` may run on several threads at once."""

    kind: Kind
    # Inputs can share an output only if their shapes are equal.
    shape: object = None
    # It has not even a header, so it has no shape.
    is_blank = False

    def __init__(self, name: str, labeller: Labeller) -> None:
        self.name, self.labeller, self.settings = name, labeller, labeller.settings

    @abstractmethod
    def chunks(self) -> Iterator[Any]:
        """The input in order, with as little work done as cutting it takes."""

    @abstractmethod
    def parse(self, chunk: Any) -> Batch: ...

    @abstractmethod
    def composer(self, batch: Batch, judged: Judged) -> Callable[[memoryview, Stream], Any]:
        """Gives any of the batch's rows with their new fields, ready for a target's writer."""

    @abstractmethod
    def writer(self, target: Stream) -> AbstractContextManager[Callable[[Any], None]]: ...

    def find_column(self, names: Sequence[str]) -> int:
        matches = column_matches(names, str(self.settings.column))
        if len(matches) > 1:
            raise InputError(
                f"{self.name} has several columns {self.settings.column!r}: rename one"
            )
        if not matches:
            raise self.no_column(names)
        return matches[0]

    def no_column(self, names: Sequence[str]) -> InputError:
        listed = ", ".join(name[:40] for name in names[:_MOST_LISTED_COLUMNS]) or "none"
        more = ", ..." if len(names) > _MOST_LISTED_COLUMNS else ""
        return InputError(
            f"{self.name} has no column {self.settings.column!r}; its columns are: {listed}{more}"
        )

    def check_free(self, names: Sequence[str], where: str = "") -> None:
        """Spreadsheets and SQL engines would take `Language` and `language` for one column."""
        for name in self.labeller.fields.names:
            if taken := column_matches(names, name):
                raise InputError(
                    f"{self.name}{where} already has a column {names[taken[0]]!r}: "
                    f"rename the new ones with --prefix, such as --prefix {self._free_prefix}"
                )

    @property
    def _free_prefix(self) -> str:
        return "new_" if self.settings.prefix == "lid_" else "lid_"


def column_matches(names: Sequence[str], wanted: str) -> list[int]:
    """The places of the name, or else of those that differ only in case or surrounding spaces."""
    loose = wanted.strip().casefold()
    exact = [at for at, name in enumerate(names) if name == wanted]
    return exact or [at for at, name in enumerate(names) if name.strip().casefold() == loose]


class TextReader(Reader):
    """Passes each record through byte for byte, with its label put in."""

    style: Style
    header = b""

    def composer(self, batch: Batch, judged: Judged) -> Callable[[memoryview, Stream], bytes]:
        data, starts, cuts, ends = batch.records

        def compose(rows: memoryview, target: Stream) -> bytes:
            labels = self.labeller.labels(judged, rows, self.style)
            labelled = splice(data, starts, cuts, ends, rows, labels, self.kind is Kind.JSONL)
            return packer(target.file_name)(labelled)

        return compose

    @contextmanager
    def writer(self, target: Stream) -> Iterator[Callable[[bytes], None]]:
        on_terminal = target == STANDARD_OUT and sys.stdout.isatty()
        with create_packed(target) as stream:

            def write(data: bytes) -> None:
                with reported("write", target.name):
                    stream.write(_harmless(data) if on_terminal else data)
                    if target == STANDARD_OUT:
                        stream.flush()

            write(packer(target.file_name)(self.header))
            yield write


def _harmless(data: bytes) -> bytes:
    rows = (line.decode().split("\t") for line in data.splitlines())
    shown = "".join("\t".join(map(visible, cells)) + "\n" for cells in rows)
    return shown.encode(sys.stdout.encoding, "backslashreplace")
