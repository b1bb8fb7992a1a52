"""Runs a job's tasks on this machine's threads."""

from collections.abc import Callable, Generator, Iterable, Sequence
from threading import Event

from langid_ngram.batch.labeller import Labeller
from langid_ngram.batch.parallel import Answer, Item, ordered_map
from langid_ngram.batch.readers.base import Advance
from langid_ngram.errors import LangidError
from langid_ngram.files import blocks
from langid_ngram.files.places import Local, Source, Typed

Work = Callable[[Labeller, Item, int, Advance], Answer]

# Reading and decompressing one file cannot be shared among threads, but several files can.
_MOST_FILES_AT_ONCE = 4


class Stopped(LangidError):
    """Ends a task of a job that has failed or been interrupted."""


def on_threads(
    work: Work[Item, Answer],
    items: Sequence[Item],
    labeller: Labeller,
    threads: int,
    advance: Advance,
) -> Generator[Answer, None, None]:
    stopped = Event()

    def advance_unless_stopped(size: int) -> None:
        if stopped.is_set():
            raise Stopped
        advance(size)

    # Splitting holds a file open for every language, and a process may open only so many.
    at_once = 1 if labeller.settings.split else min(threads, len(items), _MOST_FILES_AT_ONCE)
    each = -(-threads // at_once) if len(items) > 8 * at_once else threads

    def run(item: Item) -> Answer:
        return work(labeller, item, each, advance_unless_stopped)

    try:
        yield from ordered_map(run, items, at_once, len(items))
    finally:
        stopped.set()


def map_input(
    work: Callable[[Item], Answer], chunks: Iterable[Item], source: Source, threads: int
) -> Generator[Answer, None, None]:
    """`work` on each chunk of one input. Starting threads would take longer than a small one."""
    is_small = isinstance(source, Local) and 0 < source.size() < blocks.BLOCK_BYTES // 4
    threads = 1 if is_small or isinstance(source, Typed) else threads
    return ordered_map(work, chunks, threads, ahead=threads)
