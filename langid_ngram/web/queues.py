"""The requests that wait for one worker: so many and so large at most, and the rest refused."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from starlette.requests import ClientDisconnect, Request

from langid_ngram.web import limits
from langid_ngram.web.limits import Busy, TooLarge
from langid_ngram.web.worker import Outcome, Worker

_WATCH_SECONDS = 0.02
# Starting another worker takes about this long, so a shorter job is not worth stopping.
_RESTART_SECONDS = 0.5


class WorkQueue:
    """Not safe to share between threads: the event loop alone uses it."""

    def __init__(self) -> None:
        self._requests = self._bytes = 0
        self._turn = asyncio.Lock()
        self._worker: Worker | None = None

    @contextmanager
    def place(self, size: int) -> Iterator[None]:
        """Room for a request's body, or for its answer."""
        is_full = self._bytes + size > limits.MOST_QUEUED_BYTES
        if self._requests >= limits.MOST_QUEUED_REQUESTS or (self._requests and is_full):
            raise Busy("the server has all the work that it can hold: try again in a moment")
        self._requests += 1
        self._bytes += size
        try:
            yield
        finally:
            self._requests -= 1
            self._bytes -= size

    async def run(self, job: Callable[[], Outcome], request: Request) -> Outcome:
        """In its turn, unless the client has gone by then."""
        async with self._turn:
            if await request.is_disconnected():
                raise ClientDisconnect
            worker = self.start()
            running = asyncio.get_running_loop().run_in_executor(None, worker.run, job)
            try:
                await _watch(running, worker, request)
            finally:
                # Python does not give back all the memory that a large job took.
                if running.cancel() or worker.own_bytes() > limits.MOST_WORKER_BYTES / 2:
                    self.stop()
            return running.result()

    def start(self) -> Worker:
        if not (self._worker and self._worker.is_alive):
            self.stop()
            self._worker = Worker()
        return self._worker

    def stop(self) -> None:
        """The next job starts a new worker."""
        if self._worker:
            self._worker.stop()
        self._worker = None


async def _watch(running: asyncio.Future[Outcome], worker: Worker, request: Request) -> None:
    """A small file can unpack to any size, so the cost of a job is known only as it runs."""
    start = time.monotonic()
    while not (await asyncio.wait([running], timeout=_WATCH_SECONDS))[0]:
        seconds = time.monotonic() - start
        if worker.own_bytes() > limits.MOST_WORKER_BYTES:
            raise _too_costly(f"{limits.MOST_WORKER_BYTES // 10**6} MB of memory")
        if seconds > limits.MOST_WORKER_SECONDS:
            raise _too_costly(f"{limits.MOST_WORKER_SECONDS} seconds")
        if seconds > _RESTART_SECONDS and await request.is_disconnected():
            raise ClientDisconnect


def _too_costly(limit: str) -> TooLarge:
    return TooLarge(f"it needs more than {limit}: send it in parts, or use the command line")
