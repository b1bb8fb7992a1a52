"""Decides what is read and where each output goes, and refuses to write over an input."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from stat import S_ISREG
from typing import NamedTuple, TextIO

from langid_ngram.batch.inputs import Input, find_inputs, in_output_folder
from langid_ngram.batch.readers.opening import check_column_given, named_kind
from langid_ngram.batch.receipts import RECEIPTS
from langid_ngram.batch.settings import RECORD_SUFFIXES, Job, Kind, Settings
from langid_ngram.errors import InputError
from langid_ngram.files.compression import split_suffixes
from langid_ngram.files.places import (
    Local,
    Place,
    Remote,
    Source,
    Stream,
    local,
    reported,
)


class Task(NamedTuple):
    """Inputs that share an output: a file, a stream, nowhere, or a folder and a path within it."""

    sources: Sequence[Source]
    output: Stream | None
    relative: str | None = None
    alone: bool = False  # The job has no other task.

    def target(self, language: str, kind: Kind) -> Stream | None:
        if self.relative is None or not isinstance(self.output, Place):
            return self.output
        if language and self.alone:
            suffixes = "".join(split_suffixes(self.relative))
            return self.output.child(language + (suffixes or f".{_SUFFIXES.get(kind, kind)}"))
        return self.output.child(f"{language}/{self.relative}" if language else self.relative)


class Plan(NamedTuple):
    tasks: list[Task]
    passed_over: list[Place]  # Earlier outputs, and files in folders of records that hold none.

    @property
    def sources(self) -> list[Source]:
        return [source for task in self.tasks for source in task.sources]


_SUFFIXES = {Kind.LINES: "txt"}
_FILE_SUFFIXES = (*RECORD_SUFFIXES, ".txt")


class _OutputFolder:
    """Tells which places are within it, and remembers whether any input was."""

    def __init__(self, place: Place | None) -> None:
        self._start = place.identity().rstrip("/") + "/" if place else None
        self.is_among_inputs = False

    def holds(self, place: Place) -> bool:
        held = self._start is not None and f"{place.identity()}/".startswith(self._start)
        self.is_among_inputs |= held
        return held


def make_plan(job: Job, sources: Sequence[Source], output: Stream | None, one_file: bool) -> Plan:
    """`one_file` says that the output is a file whatever its name."""
    settings, folder = job.settings, None
    if isinstance(output, Place) and _is_folder(output, sources, settings.split, one_file):
        folder = output
    outputs = _OutputFolder(folder)
    found = find_inputs(sources, outputs.holds)
    inputs = _readable(found, outputs, settings)
    sources = [one.source for one in inputs]
    alone = len(inputs) == 1 and inputs[0].named
    if alone and isinstance(sources[0], Local) and sources[0].is_empty():
        raise InputError(f"{sources[0].name} is empty")

    if folder is None:
        tasks = [Task(sources, output)] if output else [Task([one], None) for one in sources]
    elif all(one.relative for one in inputs):
        tasks = [Task([one.source], folder, one.relative, alone) for one in _distinct(inputs)]
    elif settings.split:
        tasks = [Task(sources, folder, "", alone=True)]
    else:
        raise InputError(f"{folder.name} is a folder, and the input has no name: name a file")

    targets = list(_targets(tasks, folder if settings.split else None))
    _protect([*sources, *([local(job.model)] if job.model else [])], targets)
    if folder and outputs.is_among_inputs and not folder.child(RECEIPTS).exists():
        # No run has finished a file there, so whatever it holds is an input.
        _protect([one for one in targets if isinstance(one, Place) and one.exists()], targets)
    kept = set(sources)
    passed_over = [one.source for one in found if one.source not in kept]
    return Plan(tasks, [source for source in passed_over if isinstance(source, Place)])


def _is_folder(output: Place, sources: Sequence[Source], split: bool, one_file: bool) -> bool:
    with reported("write", output.name):
        is_folder, exists = output.is_folder(), output.exists()
    if split and exists and not is_folder:
        raise InputError(f"{output.name} is a file: --split needs a folder as its --output")
    if one_file and is_folder:
        raise InputError(f"{output.name} is a folder: give --output a file")
    if one_file or exists:
        return is_folder
    if split or output.name.endswith(("/", os.sep)):
        return True
    suffix, compression = split_suffixes(output.file_name)
    places = [source for source in sources if isinstance(source, Place)]
    if compression or suffix in _FILE_SUFFIXES or len(places) < len(sources):
        return False
    with reported("read", places[0].name):
        is_one_file = len(places) == 1 and places[0].exists() and not places[0].is_folder()
    return not (suffix and is_one_file)


def _readable(inputs: list[Input], outputs: _OutputFolder, settings: Settings) -> list[Input]:
    """A shell's glob may have named earlier outputs, and a data set often has a README."""
    kinds: dict[Input, Kind | None] = {}
    for one in inputs:
        if not isinstance(one.source, Place):
            kinds[one] = None
        elif not outputs.holds(one.source):
            kinds[one] = named_kind(one.source)
            check_column_given(one.source, kinds[one], settings)
    if not kinds and isinstance(inputs[0].source, Place):
        raise in_output_folder(inputs[0].source)
    any_file = settings.column is None or not any(kinds.values())
    return [one for one in inputs if one in kinds and (any_file or one.named or kinds[one])]


def _distinct(inputs: list[Input]) -> list[Input]:
    """Refuse two files for one output. Only URLs can be so, since paths have a common root."""
    by_name: dict[str, Input] = {}
    for one in inputs:
        first = by_name.setdefault(one.relative, one).source
        if len({s.identity() for s in (first, one.source) if isinstance(s, Place)}) > 1:
            raise InputError(f"two inputs would have the output {one.relative}: run them apart")
    return list(by_name.values())


def _targets(tasks: list[Task], split_folder: Place | None) -> Iterator[Stream]:
    """What may be written. A language's file can be an input only if that is there already."""
    languages = [""]
    if split_folder:
        with reported("write", split_folder.name):
            is_ours = split_folder.child(RECEIPTS).exists()
            names = split_folder.names() if split_folder.exists() else []
        within = _OutputFolder(split_folder).holds
        suspects = [name for name in names if not (is_ours and within(split_folder.child(name)))]
        languages = [name.partition(".")[0] for name in suspects if not name.startswith(".")]
    for task in tasks:
        yield from filter(None, (task.target(language, Kind.LINES) for language in languages))


def _protect(sources: Sequence[Source], targets: Sequence[Stream]) -> None:
    read = {_identity(source, sys.stdin) for source in sources if isinstance(source, Stream)}
    for target in targets:
        if (identity := _identity(target, sys.stdout)) and identity in read:
            raise InputError(f"{target.name} is also an input: choose another --output")


def _identity(stream: Stream, standard: TextIO) -> object:
    """Equal for one file, even through links or a shell's redirection. None if it is no file."""
    if isinstance(stream, Remote):
        return stream.identity()
    with suppress(OSError, ValueError):
        status = os.stat(stream.path if isinstance(stream, Local) else standard.fileno())
        return (status.st_dev, status.st_ino) if S_ISREG(status.st_mode) else None
    return None
