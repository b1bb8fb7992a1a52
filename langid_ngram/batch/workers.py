"""Runs a job's tasks on this machine's threads."""

from collections.abc import Callable, Generator, Sequence
from threading import Event

from langid_ngram.batch.labeller import Labeller
from langid_ngram.batch.parallel import Answer, Item, ordered_map
from langid_ngram.batch.readers.base import Advance
from langid_ngram.errors import LangidError

Work = Callable[[Labeller, Item, int, Advance], Answer]

# Reading and decompressing one file cannot be shared among threads, but several files can.
_MOST_FILES_AT_ONCE = 4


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
            raise LangidError("stopped")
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
