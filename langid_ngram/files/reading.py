"""Reads the files that arguments name, one after another, for a command that wants their texts."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from langid_ngram.errors import InputError
from langid_ngram.files.blocks import check_encoding
from langid_ngram.files.compression import split_suffixes
from langid_ngram.files.finding import Finder, Input, Wanted
from langid_ngram.files.locating import locate
from langid_ngram.files.options import Faults, ReadOptions, named_format
from langid_ngram.files.ownership import Ledger
from langid_ngram.files.places import Stream, StrPath, WriteError
from langid_ngram.files.records.base import NameTaken, Reader
from langid_ngram.files.records.opening import open_reader

Item = TypeVar("Item")
# Told whatever the user should know besides the results.
Notify = Callable[[str], None]


def log_warning(message: str) -> None:
    import logging

    logging.getLogger("langid_ngram").warning(message)


def find_inputs(
    arguments: Iterable[StrPath | Stream],
    options: ReadOptions,
    faults: Faults,
    notify: Notify,
    *,
    wanted: Wanted | None = None,
    outputs: Iterable[Ledger] = (),
) -> list[Input]:
    """Where a column is named, the files that are `wanted` in a folder are those of records."""
    check_encoding(options.encoding)
    finder = Finder(
        wanted=Wanted(_is_named_as_records, "not named as records") if options.columns else wanted,
        data_set=bool(options.columns),
        outputs=outputs,
        skip_unreadable=options.skip_broken,
    )
    inputs = finder.find(list(map(locate, arguments)))
    if options.sheet is not None and not any(_may_be_workbook(one.source) for one in inputs):
        raise InputError(f"--sheet is for .xlsx workbooks, and {inputs[0].source} is none")
    for note in finder.notes():
        notify(note)
    faults.file_causes += finder.unreadable
    return inputs


def _is_named_as_records(file_name: str) -> bool:
    """The parts of a data set often have a number and no suffix, as `part-00000` has."""
    is_part = not split_suffixes(file_name)[0] and any(map(str.isdigit, file_name))
    return is_part or named_format(file_name) is not None


def _may_be_workbook(source: Stream) -> bool:
    return split_suffixes(source.file_name)[0] in ("", ".xlsx")


@contextmanager
def skipping(options: ReadOptions, faults: Faults) -> Iterator[None]:
    """Count a file that cannot be read, if such are to be skipped."""
    try:
        yield
    except InputError as error:
        if not options.skip_broken or isinstance(error, (WriteError, NameTaken)):
            raise
        faults.file_causes.append(str(error))


def check_any_was_read(unreadable: list[str], inputs: int) -> None:
    """Skipping every file is no success."""
    if len(unreadable) >= inputs:
        raise InputError(unreadable[0])


class Reading:
    """The inputs of one command. What it passes over or skips, it tells `notify`."""

    def __init__(
        self,
        arguments: Iterable[StrPath | Stream],
        options: ReadOptions,
        notify: Notify = log_warning,
        *,
        wanted: Wanted | None = None,
    ) -> None:
        self.options, self._notify, self.faults = options, notify, Faults()
        self.inputs = find_inputs(arguments, options, self.faults, notify, wanted=wanted)

    @property
    def sources(self) -> list[Stream]:
        return [one.source for one in self.inputs]

    def each(
        self,
        read: Callable[[Reader, Faults], Iterable[Item]],
        options_for: Callable[[Stream], ReadOptions] | None = None,
    ) -> Iterator[Item]:
        """What `read` makes of each file."""
        not_found = len(self.faults.file_causes)
        has_read = False
        for source in self.sources:
            options = options_for(source) if options_for else self.options
            with skipping(options, self.faults), open_reader(source, options) as reader:
                for item in read(reader, self.faults):
                    has_read = True
                    yield item
        if not has_read:
            check_any_was_read(self.faults.file_causes[not_found:], len(self.inputs))
        for note in self.faults.notes():
            self._notify(note)
