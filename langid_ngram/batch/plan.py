"""Decides what is read, and where each output goes."""

import os
from collections.abc import Sequence
from typing import NamedTuple

from langid_ngram.batch.job import Job
from langid_ngram.errors import InputError
from langid_ngram.files.compression import split_suffixes
from langid_ngram.files.finding import Input
from langid_ngram.files.options import RECORD_SUFFIXES, Faults, FileFormat, named_format
from langid_ngram.files.ownership import Ledger, Outputs
from langid_ngram.files.partitions import Partition, partitions
from langid_ngram.files.places import Kind, Local, Place, Stream, local, reported
from langid_ngram.files.protecting import check_no_input_is_written
from langid_ngram.files.reading import Notify, find_inputs
from langid_ngram.files.records.opening import check_column_given
from langid_ngram.files.records.writing import check_writable

_FILE_SUFFIXES = (*RECORD_SUFFIXES, ".txt")


class Destination(NamedTuple):
    """A file or a stream; or a folder, with the files in it that a task may write.

    There are several `patterns` only where the input's content will decide their suffix.
    """

    stream: Stream
    patterns: Sequence[Outputs] = ()

    def target(self, language: str, format: FileFormat) -> Stream:
        if not (self.patterns and isinstance(self.stream, Place)):
            return self.stream
        fitting = (pattern for pattern in self.patterns if pattern.name == f".{format}")
        return self.stream.child(next(fitting, self.patterns[0]).named(language))


class Task(NamedTuple):
    """Inputs that share their outputs, each with the columns that its path stands for."""

    inputs: Sequence[tuple[Input, Partition]]
    output: Destination | None
    rejects: Destination | None

    @property
    def size(self) -> int:
        return sum(one.status.size for one, _ in self.inputs)

    @property
    def destinations(self) -> list[Destination]:
        return [one for one in (self.output, self.rejects) if one]


class Plan(NamedTuple):
    tasks: list[Task]
    ledgers: dict[Stream, Ledger]  # Of the output folders.
    protected: list[Stream]  # The inputs and the model.
    faults: Faults


def make_plan(
    job: Job,
    arguments: Sequence[Stream],
    output: Stream | None,
    rejects: Stream | None,
    notify: Notify,
) -> Plan:
    outputs = [one for one in (output, rejects) if one]
    is_folder = isinstance(output, Place) and _is_folder(output, arguments, job)
    if rejects:
        _check_rejects(output, rejects, is_folder)
    ledgers: dict[Stream, Ledger] = {
        one: Ledger(one)
        for one in outputs
        if is_folder and isinstance(one, Place) and _has_files(one, output)
    }
    faults = Faults()
    inputs = find_inputs(arguments, job.reading, faults, notify, outputs=ledgers.values())
    _check_inputs(job, inputs)
    protected = [*(one.source for one in inputs), *([local(job.model)] if job.model else [])]
    files = [one for one in outputs if one not in ledgers]
    for file in files:
        check_writable(file)
    check_no_input_is_written(protected, files)

    def task(shared: Sequence[tuple[Input, Partition]]) -> Task:
        def to(stream: Stream | None, split: bool) -> Destination | None:
            if stream in ledgers and stream:
                return Destination(stream, _patterns(job, shared, stream, split, len(inputs) == 1))
            return Destination(stream) if stream else None

        return Task(shared, to(output, job.split), to(rejects, False))

    if job.per_file or not outputs:
        tasks = [Task([(one, ())], None, None) for one in inputs]
    elif is_folder and all(one.relative for one in inputs):
        tasks = [task([(one, ())]) for one in _distinct(inputs)]
    else:
        paths = [one.relative if job.reading.columns else "" for one in inputs]
        tasks = [task(list(zip(inputs, partitions(paths), strict=True)))]
    if rejects and rejects not in ledgers and len(tasks) > 1 and not job.per_file:
        raise InputError("--output is a folder, so give --rejects one too, such as rejects/")
    return Plan(tasks, ledgers, protected, faults)


def _is_folder(output: Place, arguments: Sequence[Stream], job: Job) -> bool:
    kind = _kind(output)
    if job.split and kind not in (None, Kind.FOLDER):
        raise InputError(f"{output} is a file: --split needs a folder as its --output")
    if job.per_file and kind is Kind.FOLDER:
        raise InputError(f"{output} is a folder: give --output a file")
    if job.per_file and named_format(output.file_name) is FileFormat.PARQUET:
        raise InputError(f"{output}: --per-file cannot write Parquet; try .jsonl or .csv")
    if job.per_file or kind:
        return kind is Kind.FOLDER
    if job.split or output.name.endswith(("/", os.sep)):
        return True
    check_writable(output)
    places = [one for one in arguments if isinstance(one, Place)]
    if _is_named_as_file(output) or len(places) < len(arguments):
        return False
    is_one_file = len(places) == 1 and _kind(places[0], "read") not in (None, Kind.FOLDER)
    return not (split_suffixes(output.file_name)[0] and is_one_file)


def _has_files(place: Place, output: Stream | None) -> bool:
    """Whether this is a folder, given that the output is."""
    if place is output:
        return True
    kind = _kind(place)
    return kind is Kind.FOLDER if kind else not _is_named_as_file(place)


def _check_rejects(output: Stream | None, rejects: Stream, into_folder: bool) -> None:
    if isinstance(rejects, Place) and isinstance(output, Place):
        start = output.identity().rstrip("/") + "/"
        if f"{rejects.identity()}/".startswith(start) or start.startswith(f"{rejects.identity()}/"):
            raise InputError("give --rejects a path of its own, outside that of --output")
    elif rejects is output:
        raise InputError("standard output cannot take both: give --output or --rejects a file")
    is_folder = isinstance(rejects, Place) and (
        rejects.name.endswith(("/", os.sep)) or _kind(rejects) is Kind.FOLDER
    )
    if is_folder and not into_folder:
        raise InputError(f"{rejects} is a folder, and --output is not: give --rejects a file")


def _check_inputs(job: Job, inputs: Sequence[Input]) -> None:
    """What can be refused before any work is done."""
    source, status, _, named = inputs[0]
    is_empty = (
        isinstance(source, Local)
        and status.kind is Kind.FILE
        and status.version
        and not status.size
    )
    if is_empty and named and len(inputs) == 1:
        raise InputError(f"{source} is empty")
    if not (job.reading.columns or job.reading.skip_broken):
        for one in inputs:
            check_column_given(one.source, named_format(one.source.file_name), job.reading)


def _patterns(
    job: Job, shared: Sequence[tuple[Input, Partition]], folder: Stream, split: bool, alone: bool
) -> list[Outputs]:
    first = shared[0][0]
    has_name = len(shared) == 1 and isinstance(first.source, Place)
    if not (has_name or split):
        raise InputError(f"{folder} is a folder, and the input has no name: name a file")
    # Standard input is never the same twice.
    source = (
        first.source.identity()
        if has_name and isinstance(first.source, Place)
        else os.urandom(8).hex()
    )
    if not split:
        return [Outputs(source, first.relative, False)]
    if has_name and not (alone and first.named):
        return [Outputs(source, f"/{first.relative}", True)]
    if suffixes := "".join(split_suffixes(first.relative if has_name else "")):
        return [Outputs(source, suffixes, True)]
    formats = (
        set(FileFormat) - {FileFormat.LINES, FileFormat.XLSX} if job.reading.columns else ["txt"]
    )
    return [Outputs(source, f".{format}", True) for format in sorted(formats)]


def _distinct(inputs: list[Input]) -> list[Input]:
    """Refuse two files for one output. Only URLs can be so, since paths have a common root."""
    by_name: dict[str, Input] = {}
    for one in inputs:
        first = by_name.setdefault(one.relative, one)
        sources = () if first is one else (first.source, one.source)
        if len({source.identity() for source in sources if isinstance(source, Place)}) > 1:
            raise InputError(f"two inputs would have the output {one.relative}: run them apart")
    return list(by_name.values())


def _is_named_as_file(place: Place) -> bool:
    suffix, compression = split_suffixes(place.file_name)
    return not place.name.endswith(("/", os.sep)) and bool(compression or suffix in _FILE_SUFFIXES)


def _kind(place: Place, action: str = "write") -> Kind | None:
    with reported(action, place.name):
        status = place.status()
    return status.kind if status else None
