"""Finds a job's inputs, and cuts the job into tasks."""

from collections.abc import Sequence
from typing import NamedTuple

from langid_ngram.batch.destinations import Destination, mirrored, output_folders
from langid_ngram.batch.job import Job
from langid_ngram.errors import InputError
from langid_ngram.files.finding import Input
from langid_ngram.files.options import Faults, named_format
from langid_ngram.files.ownership import Ledger
from langid_ngram.files.partitions import Partition, partitions
from langid_ngram.files.places import Local, Place, Stream
from langid_ngram.files.protecting import check_no_input_is_written
from langid_ngram.files.reading import Notify, find_inputs
from langid_ngram.files.records.opening import check_column_given
from langid_ngram.files.records.writing import check_writable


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
    protected: list[Stream]  # The inputs, and the files that options name.
    faults: Faults


def make_plan(
    job: Job,
    arguments: Sequence[Stream],
    also_read: Sequence[Stream],
    output: Stream | None,
    rejects: Stream | None,
    notify: Notify,
) -> Plan:
    folders = output_folders(job, arguments, output, rejects)
    ledgers: dict[Stream, Ledger] = {folder: Ledger(folder) for folder in folders}
    faults = Faults()
    inputs = find_inputs(arguments, job.reading, faults, notify, outputs=ledgers.values())
    protected = [*(one.source for one in inputs), *also_read]
    files = [one for one in (output, rejects) if one and one not in ledgers]
    for file in files:
        check_writable(file)
        check_no_input_is_written(protected, [file], "--rejects" if file is rejects else "--output")
    _check_inputs(job, inputs)

    def to(stream: Stream | None, one: Input | None, split: bool) -> Destination | None:
        if stream is None or stream not in ledgers:
            return Destination(stream) if stream else None
        return mirrored(job, one, stream, split=split, alone=len(inputs) == 1)

    if job.per_file or not output:
        tasks = [Task([(one, ())], None, None) for one in inputs]
    elif folders and all(one.relative for one in inputs):
        tasks = [
            Task([(one, ())], to(output, one, job.split), to(rejects, one, False))
            for one in _distinct(inputs)
        ]
    else:
        columns = partitions([one.relative if job.reading.columns else "" for one in inputs])
        shared = list(zip(inputs, columns, strict=True))
        tasks = [Task(shared, to(output, None, job.split), to(rejects, None, False))]
    if rejects and rejects not in ledgers and len(tasks) > 1 and not job.per_file:
        raise InputError("--output is a folder, so give --rejects one too, such as rejects/")
    return Plan(tasks, ledgers, protected, faults)


def _check_inputs(job: Job, inputs: Sequence[Input]) -> None:
    """What can be refused before any work is done."""
    source, status, _, named = inputs[0]
    if (
        named
        and len(inputs) == 1
        and isinstance(source, Local)
        and status.version
        and not status.size
    ):
        raise InputError(f"{source} is empty")
    if not (job.reading.columns or job.reading.skip_broken):
        for one in inputs:
            check_column_given(one.source, named_format(one.source.file_name), job.reading)


def _distinct(inputs: list[Input]) -> list[Input]:
    """Refuse two files for one output. Only URLs can be so, since paths have a common root."""
    by_name: dict[str, Input] = {}
    for one in inputs:
        first, other = by_name.setdefault(one.relative, one).source, one.source
        if first is other or not (isinstance(first, Place) and isinstance(other, Place)):
            continue
        if not first.is_same(other):
            raise InputError(
                f"two inputs would have the output {one.relative}: run them apart, with two outputs"
            )
    return list(by_name.values())
