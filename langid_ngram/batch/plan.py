"""Decides what is read and where each output goes, and refuses to write over an input."""

import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from stat import S_ISREG
from typing import NamedTuple, TextIO

from langid_ngram.batch.compression import split_suffixes
from langid_ngram.batch.inputs import Input, find_inputs
from langid_ngram.batch.places import (
    STANDARD_IN,
    STANDARD_OUT,
    Local,
    Place,
    Source,
    Stream,
    local,
    reported,
)
from langid_ngram.batch.readers.opening import check_column_given, named_kind
from langid_ngram.batch.settings import RECORD_SUFFIXES, Job, Kind, Settings
from langid_ngram.errors import InputError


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
    passed_over: list[Place]  # Files in the input folders that hold no records.

    @property
    def sources(self) -> list[Source]:
        return [source for task in self.tasks for source in task.sources]


_SUFFIXES = {Kind.LINES: "txt"}
_FILE_SUFFIXES = (*RECORD_SUFFIXES, ".txt")


def make_plan(job: Job, sources: Sequence[Source], output: Stream | None, one_file: bool) -> Plan:
    """`one_file` says that the output is a file whatever its name."""
    settings = job.settings
    folder = output if isinstance(output, Place) else None
    if folder and not _is_folder(folder, sources, settings, one_file):
        folder = None
    is_output = _within(folder)
    places = [source for source in sources if isinstance(source, Place)]
    inputs, passed_over = _readable(find_inputs(places, is_output), is_output, settings)
    if len(places) not in (0, len(sources)):
        sources = [found for source in sources for found in _expanded(source, is_output)]
    else:
        sources = [found.place for found in inputs] or sources
    alone = len(sources) == 1 and all(found.named for found in inputs)
    if alone and inputs and isinstance(only := inputs[0].place, Local) and only.is_empty():
        raise InputError(f"{only.name} is empty")

    if not folder:
        tasks = [Task(sources, output)] if output else [Task([one], None) for one in sources]
    elif len(inputs) == len(sources):
        tasks = [Task([found.place], folder, found.relative, alone) for found in _distinct(inputs)]
    elif settings.split:
        tasks = [Task(sources, folder, "", alone=True)]
    else:
        raise InputError(
            f"{folder.name} is a folder: give --output a file, for text without a name"
        )
    _protect([found.place for found in inputs] + ([local(job.model)] if job.model else []), tasks)
    if STANDARD_IN in sources and isinstance(output, Local) and _is_stream(output, sys.stdin):
        raise InputError(f"{output.name} is the input: choose another --output")
    return Plan(tasks, passed_over)


def _is_folder(
    output: Place, sources: Sequence[Source], settings: Settings, one_file: bool
) -> bool:
    with reported("write", output.name):
        is_folder, exists = output.is_folder(), output.exists()
    if settings.split and exists and not is_folder:
        raise InputError(f"{output.name} is a file: --split needs a folder as its --output")
    if one_file and is_folder:
        raise InputError(f"{output.name} is a folder: give --output a file")
    if one_file or settings.split or exists or output.name.endswith(("/", os.sep)):
        return not one_file and (is_folder or not exists)
    suffix, compression = split_suffixes(output.file_name)
    if compression or suffix in _FILE_SUFFIXES or not any(isinstance(s, Place) for s in sources):
        return False
    with reported("read", "the input"):
        only = sources[0] if len(sources) == 1 else None
        return not (suffix and isinstance(only, Place) and only.exists() and not only.is_folder())


def _within(folder: Place | None) -> Callable[[Place], bool]:
    start = folder.identity().rstrip("/") + "/" if folder else None
    return lambda place: start is not None and f"{place.identity()}/".startswith(start)


def _expanded(source: Source, is_output: Callable[[Place], bool]) -> list[Source]:
    if not isinstance(source, Place):
        return [source]
    return [found.place for found in find_inputs([source], is_output)]


def _readable(
    inputs: list[Input], is_output: Callable[[Place], bool], settings: Settings
) -> tuple[list[Input], list[Place]]:
    """A shell's glob may have named earlier outputs, and a data set often has a README."""
    outside = [found for found in inputs if not is_output(found.place)]
    if inputs and not outside:
        raise InputError(f"{inputs[0].place.name} is in the output folder: choose another --output")
    for found in outside:
        check_column_given(found.place, named_kind(found.place), settings)
    if settings.column is not None and any(named_kind(found.place) for found in outside):
        outside = [found for found in outside if found.named or named_kind(found.place)]
    kept = {found.place for found in outside}
    return outside, [found.place for found in inputs if found.place not in kept]


def _distinct(inputs: list[Input]) -> list[Input]:
    by_name: dict[str, Input] = {}
    for found in inputs:
        first = by_name.setdefault(found.relative, found)
        if first.place.identity() != found.place.identity():
            raise InputError(
                f"{first.place.name} and {found.place.name} would have the same output: "
                "run them apart"
            )
    return list(by_name.values())


def _protect(inputs: list[Place], tasks: list[Task]) -> None:
    identities = {place.identity() for place in inputs}
    for task in tasks:
        target = task.target("", Kind.LINES)
        if isinstance(target, Place) and target.identity() in identities:
            raise InputError(f"{target.name} is an input: choose another --output")
        for place in inputs if target == STANDARD_OUT else ():
            if isinstance(place, Local) and _is_stream(place, sys.stdout):
                raise InputError(f"{place.name} is both input and output: write to another file")


def _is_stream(place: Local, stream: TextIO) -> bool:
    """Whether the shell has redirected the stream to this file."""
    with suppress(OSError, ValueError):
        status = os.fstat(stream.fileno())
        return S_ISREG(status.st_mode) and os.path.samestat(status, os.stat(place.path))
    return False
