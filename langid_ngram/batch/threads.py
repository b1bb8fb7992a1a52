"""Spreads a job over this machine's threads: several files at once, and the chunks of each."""

from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Event, Semaphore, Thread
from typing import TypeVar

from langid_ngram.batch.plan import Task
from langid_ngram.errors import LangidError
from langid_ngram.files.blocks import Advance
from langid_ngram.files.finding import Input
from langid_ngram.files.places import Kind, Local
from langid_ngram.files.records.lines import Typed

Item = TypeVar("Item")
Answer = TypeVar("Answer")

_SECONDS_TO_STOP_READING = 0.3
_SECONDS_TO_STOP_WORKING = 2
# Reading and decompressing one file cannot be shared among threads, but several files can.
_MOST_FILES_AT_ONCE = 4
# Starting threads would take longer than a small file. A tiny one is nearly all Python, in which
# threads only wait for each other.
_SMALL_FILE = 1 << 18
_TINY_FILE = 1 << 14


class Stopped(LangidError):
    """Ends a task of a job that has failed or been interrupted."""


def on_threads(
    work: Callable[[Task, int, Advance], Answer],
    tasks: Sequence[Task],
    threads: int,
    advance: Advance,
    *,
    split: bool,
) -> Generator[Answer, None, None]:
    """`work` is told how many threads it may use itself."""
    stopped = Event()

    def advance_unless_stopped(size: int) -> None:
        if stopped.is_set():
            raise Stopped
        advance(size)

    is_local = isinstance(tasks[0].inputs[0][0].source, Local)
    are_tiny = is_local and sum(task.size for task in tasks) < _TINY_FILE * len(tasks)
    # Splitting holds many files open, and a process may open only so many.
    at_once = 1 if split or are_tiny else min(threads, len(tasks), _MOST_FILES_AT_ONCE)
    each = -(-threads // at_once) if len(tasks) > 8 * at_once else threads

    def run(task: Task) -> Answer:
        return work(task, each, advance_unless_stopped)

    return ordered_map(run, tasks, at_once, ahead=len(tasks), stop=stopped.set)


def threads_for(one: Input, threads: int) -> int:
    is_file = isinstance(one.source, Local) and one.status.kind is Kind.FILE
    is_small = isinstance(one.source, Typed) or (is_file and one.status.size < _SMALL_FILE)
    return 1 if is_small else threads


def ordered_map(
    work: Callable[[Item], Answer],
    items: Iterable[Item],
    threads: int,
    *,
    ahead: int | None = None,
    stop: Callable[[], None] | None = None,
) -> Generator[Answer, None, None]:
    """Like `map`, and it does not wait for more items before it answers. Close it to stop it.

    Up to `ahead` more items than threads are under way. If there is a way to `stop` those, it
    waits a little for them to end.
    """
    if threads == 1:
        yield from map(work, items)
        return

    from concurrent.futures import Future, ThreadPoolExecutor

    pool = ThreadPoolExecutor(threads)
    answers: SimpleQueue[Future[Answer] | None] = SimpleQueue()
    room, stopped = Semaphore(threads + (ahead or threads)), Event()

    def feed() -> None:
        try:
            for item in items:
                answers.put(pool.submit(work, item))
                room.acquire()
                if stopped.is_set():
                    return
            answers.put(None)
        except BaseException as error:
            failure: Future[Answer] = Future()
            failure.set_exception(error)
            answers.put(failure)

    # A daemon, because it may be waiting on a terminal or a pipe when the job ends.
    feeder = Thread(target=feed, daemon=True)
    try:
        feeder.start()
        while answer := _patiently(answers.get):
            if failure := _patiently(answer.exception):
                raise failure
            yield answer.result()
            room.release()
    finally:
        stopped.set()
        room.release()
        pool.shutdown(wait=False, cancel_futures=True)
        if stop:
            stop()
            waiting = Thread(target=pool.shutdown, daemon=True)
            waiting.start()
            waiting.join(_SECONDS_TO_STOP_WORKING)
        if feeder.is_alive():
            feeder.join(_SECONDS_TO_STOP_READING)


def _patiently(wait: Callable[..., Answer]) -> Answer:
    """Wake now and then: Python misses a Ctrl-C that comes just as an endless wait begins."""
    while True:
        with suppress(Empty, TimeoutError):
            return wait(timeout=0.2)
