"""The run loop: reads each task's inputs, and labels and writes their rows in order."""

from collections import defaultdict
from collections.abc import Callable, Generator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing
from typing import Any

from langid_ngram.batch.compacting import compacted
from langid_ngram.batch.labelled import labelled
from langid_ngram.batch.labeller import KEPT, REJECTED, Labeller
from langid_ngram.batch.plan import Plan, Task
from langid_ngram.batch.resume import Checkpoints, Written
from langid_ngram.batch.spool import GroupedSpool
from langid_ngram.batch.tally import Tally
from langid_ngram.batch.threads import ordered_map, threads_for
from langid_ngram.batch.whole import judge_whole
from langid_ngram.errors import LangidError
from langid_ngram.files.atomic import remove_leftovers
from langid_ngram.files.blocks import Advance
from langid_ngram.files.options import FileFormat, counted
from langid_ngram.files.ownership import stamp
from langid_ngram.files.partitions import Partition, with_partition
from langid_ngram.files.places import Local, Place, Stream, WriteError, reported
from langid_ngram.files.reading import check_any_was_read, skipping
from langid_ngram.files.records.base import Reader, Writer
from langid_ngram.files.records.opening import open_reader
from langid_ngram.files.records.writing import writer_for

# What a task did, and what it wrote in output folders. None if no input could be read.
Outcome = tuple[Tally, Written | None]
# Calls `run_task` for each, somewhere, and gives the outcomes in order.
Runner = Callable[[Sequence[Task]], Generator[Outcome, None, None]]

# A process may have as few as 256 descriptors, and an upload holds up to 50 MB.
_MOST_OPEN_FILES = 24
_MOST_OPEN_UPLOADS = 4
# So many are labelled ahead, or the other threads would wait while Parquet packs a row group.
_CHUNKS_IN_A_ROW_GROUP = 16


def run_job(labeller: Labeller, plan: Plan, runner: Runner, *, overwrite: bool) -> Tally:
    total = Tally(faults=plan.faults)
    checkpoints = Checkpoints(plan, labeller)
    tasks = []
    for task in plan.tasks:
        if tally := checkpoints.finished(task):
            total.add(tally)
        else:
            tasks.append(task)
    if not tasks:
        return total
    unreadable: list[str] = []
    files = [one.stream for one in tasks[0].destinations if not one.patterns]
    with checkpoints.started(tasks, overwrite=overwrite), closing(runner(tasks)) as outcomes:
        for task, (tally, written) in zip(tasks, outcomes, strict=True):
            total.add(tally)
            if written is None:
                unreadable.append(tally.faults.file_causes[0])
            elif plan.ledgers:
                checkpoints.record(task, tally, written)
                files += _places(task, written)
    check_any_was_read(unreadable, len(plan.tasks))
    _remove_leftovers(files)
    return total


def run_task(labeller: Labeller, task: Task, threads: int, advance: Advance) -> Outcome:
    total = Tally()
    try:
        with ExitStack() as stack:
            outputs = _Outputs(labeller, task, stack)
            for one, partition in task.inputs:
                before, causes = total.texts, total.faults.file_causes
                skipped = len(causes)
                with (
                    skipping(labeller.reading, total.faults),
                    open_reader(one.source, labeller.reading, advance) as reader,
                ):
                    if labeller.job.per_file:
                        total.add(judge_whole(labeller, reader, threads_for(one, threads)))
                    else:
                        _label(outputs, reader, partition, threads_for(one, threads), total)
                if len(causes) > skipped and (read := total.texts - before):
                    causes[-1] += f"; {counted(read, 'text')} before that could be read"
            if len(total.faults.file_causes) == len(task.inputs) and not total.languages:
                raise _NothingRead
            outputs.open_unsplit()
            outputs.write_waiting()
    except _NothingRead:
        return total, None
    return total, outputs.written()


class _NothingRead(LangidError):
    """Leaves a task's outputs unwritten."""


def _label(
    outputs: "_Outputs", reader: Reader, partition: Partition, threads: int, total: Tally
) -> None:
    labeller, writers = outputs.labeller, outputs.writers_for(reader, partition)

    def label_chunk(chunk: Any) -> tuple[dict[str, Any], Tally]:
        batch = reader.parse(chunk)
        verdicts, values = labelled(
            labeller, batch, reader.name, writes_rejects=REJECTED in writers
        )
        routes, tally = labeller.route(verdicts)
        tally.faults = batch.faults
        parts = {
            route: writer.encode(batch, rows, values)
            # The commonest languages first, since only the first few get an open file.
            for route, rows in sorted(routes.items(), key=lambda item: -len(item[1]))
            if (writer := writers.get(_side(route)))
        }
        return parts, tally

    is_grouped = reader.format is FileFormat.PARQUET and not reader.options.is_split
    ahead = max(_CHUNKS_IN_A_ROW_GROUP, threads) if is_grouped else None
    with closing(
        ordered_map(label_chunk, reader.chunks(), threads, ahead=ahead)
    ) as labelled_chunks:
        for parts, tally in labelled_chunks:
            total.add(tally)
            for route, part in parts.items():
                outputs.write(route, part)


class _Outputs:
    """A task's files. Each is opened when it is first needed, and closed with the `stack`.

    Once many are open, further languages' rows wait, to be written a file at a time at the end.
    """

    def __init__(self, labeller: Labeller, task: Task, stack: ExitStack) -> None:
        self.labeller, self._stack = labeller, stack
        self._is_whole = len(task.inputs) == 1 and not (labeller.job.filters or labeller.job.split)
        both = ((KEPT, task.output), (REJECTED, task.rejects))
        self._destinations = {route: destination for route, destination in both if destination}
        self._writers: dict[str, Writer] = {}  # Those of the first input that is not blank.
        self._open: dict[str, Callable[[Any], None]] = {}
        self._in_folders: list[tuple[Place, Place]] = []
        folder = task.output.stream if task.output else None
        self._local_folder = folder.path if isinstance(folder, Local) else None
        self._most_open = _MOST_OPEN_FILES if self._local_folder else _MOST_OPEN_UPLOADS
        self._waiting: GroupedSpool | None = None

    def writers_for(self, reader: Reader, partition: Partition) -> dict[str, Writer]:
        """For the rows that are kept, and for those that are rejected."""
        added = with_partition(self.labeller.fields.columns, partition, reader)
        asked, whole = self.labeller.job.format, self._is_whole
        # Any language will do, but with none a split file's name would be a hidden one: `.xlsx`.
        writers = {
            route: writer_for(reader, added, to.target("en", reader.format), asked, whole=whole)
            for route, to in self._destinations.items()
        }
        for route, writer in writers.items():
            first = self._writers.setdefault(route, writer)
            if first.reader.is_blank:
                self._writers[route] = writer
            elif writer.shape != first.shape and not reader.is_blank:
                raise WriteError(
                    f"{first.reader.name} and {reader.name} differ in format or columns, so they "
                    "cannot share an output: give --output a folder"
                )
        if not reader.is_blank:
            self.open_unsplit()
        return writers

    def write(self, route: str, part: Any) -> None:
        if route in self._open or route == REJECTED or len(self._open) < self._most_open:
            self._opened(route)(part)
            return
        if self._waiting is None:
            self._waiting = self._stack.enter_context(closing(GroupedSpool(self._local_folder)))
        self._waiting.add(route, compacted(part) if hasattr(part, "schema") else part)

    def write_waiting(self) -> None:
        if self._waiting is None:
            return
        for route in self._waiting.groups:
            with self._file(route) as write:
                for part in self._waiting.items(route):
                    write(part)

    def open_unsplit(self) -> None:
        """An output is written even if it gets no row, unless it is one language's."""
        for route in self._writers:
            if route == REJECTED or not self.labeller.job.split:
                self._opened(route)

    def written(self) -> Written:
        stamps: dict[str, dict[str, str]] = defaultdict(dict)
        for folder, file in self._in_folders:
            with reported("write", file.name):
                name = file.path[len(folder.path) :].lstrip("/")
                stamps[folder.path][name] = stamp(file.status_as_written()) or ""
        return stamps

    def _opened(self, route: str) -> Callable[[Any], None]:
        if route not in self._open:
            self._open[route] = self._stack.enter_context(self._file(route))
        return self._open[route]

    def _file(self, route: str) -> AbstractContextManager[Callable[[Any], None]]:
        writer, destination = self._writers[_side(route)], self._destinations[_side(route)]
        folder, target = destination.stream, destination.target(route, writer.reader.format)
        if target is not folder and isinstance(folder, Place) and isinstance(target, Place):
            self._in_folders.append((folder, target))
        return writer.open(target, target is folder)


def _side(route: str) -> str:
    return REJECTED if route == REJECTED else KEPT


def _places(task: Task, written: Written) -> list[Stream]:
    folders = [one.stream for one in task.destinations if isinstance(one.stream, Local)]
    return [folder.child(name) for folder in folders for name in written.get(folder.path, ())]


def _remove_leftovers(written: Sequence[Stream]) -> None:
    names: dict[str, list[str]] = defaultdict(list)
    for file in written:
        if isinstance(file, Local):
            names[file.path.rpartition("/")[0] or "/"].append(file.file_name)
    for folder, finished in names.items():
        remove_leftovers(folder, finished)
