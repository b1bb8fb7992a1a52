"""An ordered, bounded map over threads that does not wait for more input before it answers."""

from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Event, Semaphore, Thread
from typing import TypeVar

Item = TypeVar("Item")
Answer = TypeVar("Answer")

_SECONDS_TO_STOP_READING = 0.3


def ordered_map(
    work: Callable[[Item], Answer], items: Iterable[Item], threads: int, ahead: int
) -> Generator[Answer, None, None]:
    """Like `map`, with up to `ahead` more items under way than threads. Close it to stop it."""
    if threads == 1:
        yield from map(work, items)
        return

    from concurrent.futures import Future, ThreadPoolExecutor

    pool = ThreadPoolExecutor(threads)
    answers: SimpleQueue[Future[Answer] | None] = SimpleQueue()
    room, stopped = Semaphore(threads + ahead), Event()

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
        if feeder.is_alive():
            feeder.join(_SECONDS_TO_STOP_READING)


def _patiently(wait: Callable[..., Answer]) -> Answer:
    """Wake now and then: Python misses a Ctrl-C that comes just as an endless wait begins."""
    while True:
        with suppress(Empty, TimeoutError):
            return wait(timeout=0.2)
