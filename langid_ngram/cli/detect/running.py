"""Starts a `detect` job, and tells the user how it is going and how it went."""

import os
import re
import stat
import sys
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from threading import Lock

from langid_ngram.batch.job import VERDICT_FIELDS, Job
from langid_ngram.batch.labeller import Labeller
from langid_ngram.batch.plan import Plan, Task, make_plan
from langid_ngram.batch.run import Outcome, run_job, run_task
from langid_ngram.batch.threads import on_threads
from langid_ngram.cli.detect.reports import print_summary, tell_losses, write_verdicts
from langid_ngram.cli.output import Format, note, table_printer
from langid_ngram.cli.progress import progress
from langid_ngram.errors import InputError
from langid_ngram.files.blocks import Advance
from langid_ngram.files.finding import NotFound
from langid_ngram.files.options import FileFormat, named_format
from langid_ngram.files.places import STANDARD_IN, STANDARD_OUT, Place, Stream
from langid_ngram.files.records.lines import Typed
from langid_ngram.files.records.writing import Screen
from langid_ngram.full.batch_threads import thread_count


def run(
    job: Job,
    arguments: Sequence[Stream],
    *,
    also_read: Sequence[Stream],
    output: Stream | None,
    rejects: Stream | None,
    format: Format | None,
    summary: bool,
    overwrite: bool,
    threads: int | None,
    cluster: str | None,
) -> None:
    # PyArrow imports NumPy, whose idle threads would spin on the cores that the job needs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if output and not job.per_file:
        job, output = _with_format(job, format, output, rejects)
    labeller, count = Labeller(job), thread_count(threads)
    try:
        plan = make_plan(job, arguments, also_read, output, rejects, note)
    except NotFound as error:
        raise InputError(f"{error}{_advice_on_typed_words(arguments)}") from error
    if cluster:
        _check_can_be_spread(plan)

    def runner(tasks: Sequence[Task]) -> Generator[Outcome, None, None]:
        with _progress(tasks) as advance:
            if cluster:
                from langid_ngram.batch.cluster import on_cluster

                waiting = partial(note, "The cluster has no workers yet: waiting for one")
                yield from on_cluster(labeller, tasks, cluster, count, advance, waiting)
            else:
                work = partial(run_task, labeller)
                yield from on_threads(work, tasks, count, advance, split=job.split)

    tally = run_job(labeller, plan, runner, overwrite=overwrite)
    for target, kept in ((output, True), (rejects, False)):
        if job.per_file and target:
            write_verdicts(tally, job, target, format, kept=kept)
    if summary:
        print_summary(tally, format if format and not output else Format.TABLE)
    tell_losses(tally, job)


def _with_format(
    job: Job, format: Format | None, output: Stream, rejects: Stream | None
) -> tuple[Job, Stream]:
    """The verdicts on lines are written as --format says, or else as the output's name does."""
    if format is Format.TABLE:
        fields = (*VERDICT_FIELDS, "text") if job.fields is None else job.fields
        return job._replace(fields=fields), Screen(output.name, table_printer)
    asked = FileFormat(format.value) if format else None
    if job.reading.columns:
        return job._replace(format=asked), output
    named = None if job.split else _format_of_rows(output, job)
    fitting = (named,) if named is FileFormat.XLSX else (None, named)
    if rejects and not asked and _format_of_rows(rejects, job) not in fitting:
        raise InputError(
            f"--rejects is written in the format of --output: give {rejects} the same suffix"
        )
    return job._replace(format=asked or named), output


def _format_of_rows(target: Stream, job: Job) -> FileFormat | None:
    format = named_format(target.file_name)
    if format is FileFormat.PARQUET or (job.reading.lines and format is not FileFormat.XLSX):
        return None
    return FileFormat.JSONL if format is FileFormat.JSON else format


def _advice_on_typed_words(arguments: Sequence[Stream]) -> str:
    names = [argument.name for argument in arguments]
    is_sentence = any(" " in name and not re.search(r"[/\\]|\.\w+$", name) for name in names)
    return "; to judge these words, put --text before them" if is_sentence else ""


def _check_can_be_spread(plan: Plan) -> None:
    for task in plan.tasks:
        if not all(isinstance(one.source, Place) for one, _ in task.inputs):
            raise InputError("--cluster spreads files over workers: name some")
        if len(task.inputs) > 1 or not all(
            isinstance(to.stream, Place) for to in task.destinations
        ):
            raise InputError("workers cannot share an output: give --output a folder")


@contextmanager
def _progress(tasks: Sequence[Task]) -> Iterator[Advance]:
    """A bar, unless rows or typing may be on the same terminal."""
    if not sys.stderr.isatty() or _shares_terminal(tasks):
        yield lambda size: None
        return
    is_piped = any(one.source is STANDARD_IN for task in tasks for one, _ in task.inputs)
    total = 0 if is_piped else sum(task.size for task in tasks)
    unit, name = (10**3, "kB") if 0 < total < 10**7 else (10**6, "MB")
    done, lock = 0, Lock()
    with progress() as report:

        def advance(size: int) -> None:
            nonlocal done
            with lock:
                done = min(done + size, total or done + size)
                report(f"{name} read", -(-done // unit), -(-total // unit))

        advance(0)
        yield advance
        advance(total)


def _shares_terminal(tasks: Sequence[Task]) -> bool:
    sources = [one.source for task in tasks for one, _ in task.inputs]
    if isinstance(sources[0], Typed) or (STANDARD_IN in sources and sys.stdin.isatty()):
        return True
    outputs = [destination.stream for destination in tasks[0].destinations]
    is_printed = any(output is STANDARD_OUT or isinstance(output, Screen) for output in outputs)
    return is_printed and not stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode)
