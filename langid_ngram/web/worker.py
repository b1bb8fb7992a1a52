"""A process that does one job at a time for the server.

A thread would not do: JSON and the letter models hold the GIL, and keystrokes would wait for it.
Nor would a pool from `concurrent.futures` or AnyIO, which cannot say what one job's memory is.
"""

import mmap
import os
import pickle
import signal
import subprocess
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO, NamedTuple, TypeVar, cast

from langid_ngram.errors import InputError
from langid_ngram.web.bodies import Answer, encoded, log_failure

Outcome = TypeVar("Outcome")

_PIECE_BYTES = 1 << 18
_UNCOMPRESSED_BYTES = 4 << 20


class WorkerFailed(Exception):
    """The process ended, or its job raised an error that it has logged."""


class Packed(NamedTuple):
    """An answer's JSON. That of a batch of words is many times its body, so it waits compressed."""

    size: int
    pieces: list[bytes]

    def unpacked(self) -> Iterator[bytes]:
        return map(zlib.decompress, self.pieces)


def pack(answer: Callable[[], Answer]) -> Packed:
    size, pieces = 0, []
    for content in encoded(answer()):
        for start in range(0, len(content), _PIECE_BYTES):
            level = zlib.Z_BEST_SPEED if size > _UNCOMPRESSED_BYTES else zlib.Z_NO_COMPRESSION
            piece = content[start : start + _PIECE_BYTES]
            pieces.append(zlib.compress(piece, level))
            size += len(piece)
    return Packed(size, pieces)


class Worker:
    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import work; work()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            start_new_session=True,  # Ctrl-C is for the server, which then stops its workers.
        )
        self._jobs = cast(IO[bytes], self._process.stdin)
        self._outcomes = cast(IO[bytes], self._process.stdout)

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def run(self, job: Callable[[], Outcome]) -> Outcome:
        """Blocks until the job is done, or until another thread calls `stop`."""
        try:
            _send(job, self._jobs)
            outcome: Outcome | Exception = pickle.load(self._outcomes)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError) as error:
            self.stop()  # Its pipes close a moment before it is seen to have ended.
            raise WorkerFailed from error
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def own_bytes(self) -> int:
        """Its memory, less the mapped files that it shares. It is 0 except on Linux."""
        try:
            _, resident, shared, *_ = Path(f"/proc/{self._process.pid}/statm").read_text().split()
        except OSError:
            return 0
        return (int(resident) - int(shared)) * mmap.PAGESIZE

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()
        for pipe in (self._jobs, self._outcomes):
            with suppress(OSError):
                pipe.close()


def _send(value: object, pipe: IO[bytes]) -> None:
    pickle.dump(value, pipe, pickle.HIGHEST_PROTOCOL)
    pipe.flush()


def _next_outcome(jobs: IO[bytes]) -> object:
    job = pickle.load(jobs)
    try:
        return job()
    except InputError as error:
        return error
    except Exception as error:
        log_failure(error)
        return WorkerFailed()


def work() -> None:
    """Until the server closes the pipes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows has no sessions.
    outcomes, sys.stdout = sys.stdout.buffer, sys.stderr
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            _send(_next_outcome(sys.stdin.buffer), outcomes)
