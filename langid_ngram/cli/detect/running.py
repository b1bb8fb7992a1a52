"""Runs a `detect` job, and tells the user how it is going and how it went."""

import io
import os
import stat
import sys
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, contextmanager, redirect_stdout
from threading import Lock
from typing import NamedTuple

from langid_ngram.batch.labeller import Labeller
from langid_ngram.batch.parallel import Answer, Item
from langid_ngram.batch.plan import Plan, make_plan
from langid_ngram.batch.readers.base import Advance
from langid_ngram.batch.readers.opening import named_kind, open_reader
from langid_ngram.batch.settings import FIELD_CHOICES, Job, Kind
from langid_ngram.batch.tally import Tally
from langid_ngram.batch.tasks import remove_leftovers, run_task
from langid_ngram.batch.whole import judge_whole
from langid_ngram.batch.workers import Work, on_threads
from langid_ngram.cli.output import Format, Row, bar, note, print_rows, print_table
from langid_ngram.cli.progress import progress
from langid_ngram.errors import InputError
from langid_ngram.files.compression import create_packed, packer
from langid_ngram.files.places import (
    STANDARD_IN,
    STANDARD_OUT,
    Place,
    Source,
    Stream,
    Typed,
    locate,
    reported,
)
from langid_ngram.full.batch_threads import thread_count
from langid_ngram.full.results import Result
from langid_ngram.tags import language_name


class Request(NamedTuple):
    """The options that do not change what is written for a row."""

    files: list[str]
    texts: list[str]
    output: str | None
    format: Format | None
    per_file: bool
    summary: bool
    threads: int | None
    cluster: str | None


def run(job: Job, request: Request) -> None:
    sources: list[Source] = [locate(name, STANDARD_IN) for name in request.files]
    sources = sources or [Typed(tuple(request.texts)) if request.texts else STANDARD_IN]
    output: Stream | None = None if request.summary else STANDARD_OUT
    if request.output is not None:
        output = locate(request.output, STANDARD_OUT)
    job = _with_defaults(job, request, output)
    labeller = Labeller(job)
    plan = make_plan(job, sources, output, one_file=request.per_file)
    if plan.passed_over:
        count, first = _count(len(plan.passed_over), "file"), plan.passed_over[0].name
        note(f"Passing over {count} (earlier output, or not records), such as {first}")
    running = _Running(job, request, labeller, plan)
    if request.per_file:
        running.judge_files(output)
    elif request.format is Format.TABLE and output:
        running.print_table()
    else:
        running.label()
    running.conclude()


def _with_defaults(job: Job, request: Request, output: Stream | None) -> Job:
    settings = job.settings
    if request.format is Format.TABLE and settings.fields is None:
        settings = settings._replace(fields=FIELD_CHOICES)
    elif output and not (settings.format or settings.lines or settings.split or settings.column):
        kind = named_kind(output)
        settings = settings._replace(format=None if kind is Kind.PARQUET else kind)
    return job._replace(settings=settings)


class _Running:
    def __init__(self, job: Job, request: Request, labeller: Labeller, plan: Plan) -> None:
        self._job, self._request, self._labeller, self._plan = job, request, labeller, plan
        self._tally = Tally()

    def label(self) -> None:
        tasks = self._plan.tasks
        if self._request.cluster and any(
            len(t.sources) > 1 or t.output == STANDARD_OUT for t in tasks
        ):
            raise InputError("workers cannot share an output: give --output a folder")
        for tally in self._spread(run_task, tasks):
            self._tally.add(tally)
        remove_leftovers(self._tally.written)

    def print_table(self) -> None:
        labeller = self._labeller

        def rows() -> Iterator[Row]:
            for source in self._plan.sources:
                with open_reader(source, labeller, lambda size: None) as reader:
                    for batch in map(reader.parse, reader.chunks()):
                        judged = labeller.judge(batch.texts)
                        groups, tally = labeller.route(judged)
                        tally.replaced = batch.replaced
                        self._tally.add(tally)
                        for kept in groups.values():
                            yield from map(labeller.fields.shown, labeller.values(judged, kept))

        print_table(labeller.fields.names, rows())

    def judge_files(self, output: Stream | None) -> None:
        sources, rows = self._plan.sources, []
        for source, (result, tally) in zip(
            sources, self._spread(judge_whole, sources), strict=True
        ):
            self._tally.add(tally)
            if tally.kept and isinstance(source, Stream):
                rows.append((*result, source.name))
        if output is None:
            return
        format = self._request.format or Format(self._job.settings.format or Kind.TSV)
        columns = [*Result._fields, "file"]
        if output == STANDARD_OUT:
            print_rows(columns, rows, format)
            return
        with redirect_stdout(io.StringIO()) as text:
            print_rows(columns, rows, format)
        with create_packed(output) as stream:
            stream.write(packer(output.file_name)(text.getvalue().encode()))

    def conclude(self) -> None:
        tally, settings = self._tally, self._job.settings
        if self._request.summary:
            format = None if self._request.output else self._request.format
            _print_summary(tally, format or Format.TABLE)
        if tally.skipped_files:
            note(f"Skipped {_count(tally.skipped_files, 'file')} that an earlier run finished")
        if settings.keep is not None or settings.min_confidence:
            note(f"Kept {tally.kept:,} of {tally.languages.total():,}")
        if tally.replaced:
            note(f"Replaced bytes that did not decode in {_count(tally.replaced, 'line')}")

    def _spread(
        self, work: Work[Item, Answer], items: Sequence[Item]
    ) -> Generator[Answer, None, None]:
        request, sources = self._request, self._plan.sources
        threads = thread_count(request.threads)
        if request.cluster and not all(isinstance(source, Place) for source in sources):
            raise InputError("--cluster spreads files over workers: name some")
        with self._progress() as advance:
            if request.cluster:
                from langid_ngram.batch.cluster import on_cluster

                answers = on_cluster(
                    work,
                    items,
                    self._job,
                    self._labeller.fingerprint,
                    request.cluster,
                    threads,
                    finished=lambda index: advance(_size(sources[index])),
                    waiting=lambda: note("The cluster has no workers yet: waiting for one"),
                )
            else:
                answers = on_threads(work, items, self._labeller, threads, advance)
            with closing(answers):
                yield from answers

    @contextmanager
    def _progress(self) -> Iterator[Advance]:
        """A bar, unless rows or typing may be on the same terminal."""
        request, sources = self._request, self._plan.sources
        rows_elsewhere = request.output not in (None, "-") or request.summary or request.per_file
        typed = request.texts or (STANDARD_IN in sources and sys.stdin.isatty())
        if not sys.stderr.isatty() or typed or not (rows_elsewhere or _redirected_to_file()):
            yield lambda size: None
            return
        sizes = list(map(_size, sources))
        total = 0 if STANDARD_IN in sources else sum(sizes)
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


def _size(source: Source) -> int:
    if not isinstance(source, Place):
        return 0
    with reported("read", source.name):
        return source.size()


def _redirected_to_file() -> bool:
    return stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode)


def _count(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _print_summary(tally: Tally, format: Format) -> None:
    total = tally.languages.total()
    counts = sorted(tally.languages.items(), key=lambda item: (-item[1], item[0]))
    if format is not Format.TABLE:
        shares = [(code, language_name(code), count, count / total) for code, count in counts]
        print_rows(["language", "name", "count", "share"], shares, format)
        return
    bars = [
        (code, language_name(code), count, 100 * count / total, bar(count / counts[0][1]))
        for code, count in counts
    ]
    print_table(["language", "name", "count", "%", ""], bars, decimals=1)
