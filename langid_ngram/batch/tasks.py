"""Runs one task: reads its inputs, and labels and writes their rows in order."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing, suppress
from functools import partial
from typing import Any

from langid_ngram.batch.labeller import UNSPLIT, Labeller
from langid_ngram.batch.plan import Task
from langid_ngram.batch.readers.base import Advance, Reader
from langid_ngram.batch.readers.opening import named_kind, open_reader
from langid_ngram.batch.receipts import Receipt
from langid_ngram.batch.settings import Kind
from langid_ngram.batch.tally import Tally
from langid_ngram.batch.workers import map_input
from langid_ngram.errors import InputError
from langid_ngram.files.atomic import KEPT_NAME_LENGTH, unfinished_file
from langid_ngram.files.places import STANDARD_OUT, Place, Stream


def run_task(labeller: Labeller, task: Task, threads: int, advance: Advance) -> Tally:
    """Skip it if its output folder has a receipt for the same input and job."""
    source, folder = task.sources[0], task.output
    if not (task.relative and isinstance(source, Place) and isinstance(folder, Place)):
        return _label(labeller, task, threads, advance)
    receipt = Receipt(folder, task.relative, source, labeller.fingerprint)
    if tally := receipt.finished():
        advance(source.size())
        return tally
    tally = _label(labeller, task, threads, advance)
    receipt.record(tally)
    return tally


def remove_leftovers(written: Iterable[Stream]) -> None:
    """Remove the hidden, unfinished copies of these outputs that killed processes left."""
    names: dict[Place, set[str]] = defaultdict(set)
    for place in written:
        if isinstance(place, Place):
            names[place.parent()].add(place.file_name[:KEPT_NAME_LENGTH])
    for folder, finished in names.items():
        with suppress(OSError):
            for name in folder.names():
                if unfinished_file(name) in finished:
                    folder.child(name).remove()


def _label(labeller: Labeller, task: Task, threads: int, advance: Advance) -> Tally:
    total = Tally()
    writers: dict[str, Callable[[Any], None]] = {}
    first: Reader | None = None
    with ExitStack() as outputs:

        def start(reader: Reader, language: str) -> None:
            if language not in writers and (target := task.target(language, reader.kind)):
                _check_format(reader, target)
                writers[language] = outputs.enter_context(reader.writer(target))
                total.written.append(target)

        for source in task.sources:
            with open_reader(source, labeller, advance) as reader:
                if reader.is_blank:
                    continue
                first = first or reader
                if (reader.kind, reader.shape) != (first.kind, first.shape):
                    raise InputError(
                        f"{first.name} and {reader.name} differ in format or columns, so they "
                        "cannot share an output: give --output a folder"
                    )
                if not labeller.settings.split:
                    start(reader, UNSPLIT)
                work = partial(_label_chunk, reader, task)
                with closing(map_input(work, reader.chunks(), source, threads)) as answers:
                    for parts, tally in answers:
                        total.add(tally)
                        for language, part in parts.items():
                            start(reader, language)
                            writers[language](part)
        if not labeller.settings.split:
            start(reader, UNSPLIT)
    return total


def _label_chunk(reader: Reader, task: Task, chunk: Any) -> tuple[dict[str, Any], Tally]:
    batch = reader.parse(chunk)
    judged = reader.labeller.judge(batch.texts)
    groups, tally = reader.labeller.route(judged)
    tally.replaced = batch.replaced
    compose = reader.composer(batch, judged)
    parts = {
        language: compose(rows, target)
        for language, rows in groups.items()
        if (target := task.target(language, reader.kind))
    }
    return parts, tally


def _check_format(reader: Reader, target: Stream) -> None:
    if reader.kind is Kind.PARQUET and target == STANDARD_OUT:
        raise InputError(f"{reader.name} is Parquet, which cannot be printed: add --output")
    if reader.kind is Kind.LINES:
        if named_kind(target) is Kind.PARQUET:
            raise InputError(
                f"{target.name}: lines cannot be written as Parquet; try .jsonl or .csv"
            )
        return
    for wanted in (reader.settings.format, named_kind(target)):
        if wanted not in (None, reader.kind):
            raise InputError(
                f"{reader.name} is {reader.kind}, and records keep their format: "
                f"they cannot be written as {wanted}"
            )
