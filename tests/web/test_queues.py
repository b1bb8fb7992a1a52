import asyncio
import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from operator import mul

import pytest
from starlette.requests import ClientDisconnect

from langid_ngram.web import limits
from langid_ngram.web.queues import WorkQueue
from langid_ngram.web.worker import WorkerFailed, pack


class Client:
    """It goes away once it has been looked for so many times."""

    def __init__(self, stays=10**9):
        self.stays = stays

    async def is_disconnected(self):
        self.stays -= 1
        return self.stays < 0


@pytest.fixture
def queue():
    made = WorkQueue()
    yield made
    made.stop()


@pytest.fixture
def run(queue):
    """On a thread of its own, since Playwright may be running a loop on this one."""
    with ThreadPoolExecutor(1) as thread:
        yield lambda job, client=None: thread.submit(
            asyncio.run, queue.run(job, client or Client())
        ).result()


@pytest.mark.parametrize(
    ("size", "fitting"), [(1, limits.MOST_QUEUED_REQUESTS), (limits.MOST_BODY_BYTES, 4)]
)
def test_places_are_bounded_and_given_back(queue, size, fitting):
    for _ in range(2):
        with pytest.raises(limits.Busy), ExitStack() as stack:
            for taken in range(fitting + 1):  # noqa: B007
                stack.enter_context(queue.place(size))
        assert taken == fitting


def test_one_worker_does_every_job(run):
    assert run(os.getpid) == run(os.getpid) != os.getpid()


def test_a_worker_that_dies_is_replaced(run):
    with pytest.raises(WorkerFailed):
        run(partial(os._exit, 1))
    assert run(partial(mul, 6, 7)) == 42


def test_a_failure_is_logged_without_the_text(capfd, run):
    with pytest.raises(WorkerFailed):
        run(partial({}.pop, "my " + "secret"))
    logged = capfd.readouterr().err
    assert "KeyError" in logged
    assert "secret" not in logged


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux says what a worker holds")
def test_a_job_that_takes_too_much_memory_is_stopped(run):
    greedy = f"import time; held = b'a' * {limits.MOST_WORKER_BYTES}; time.sleep(600)"
    with pytest.raises(limits.TooLarge, match="200 MB of memory"):
        run(partial(exec, greedy, {}))
    assert run(partial(mul, 6, 7)) == 42


def test_a_job_that_takes_too_long_is_stopped(run, monkeypatch):
    monkeypatch.setattr(limits, "MOST_WORKER_SECONDS", 0)
    with pytest.raises(limits.TooLarge, match="seconds"):
        run(partial(time.sleep, 600))


@pytest.mark.parametrize("stays", [0, 1], ids=["while it waits", "while it runs"])
def test_the_job_of_a_client_that_has_gone_is_dropped(run, stays):
    with pytest.raises(ClientDisconnect):
        run(partial(time.sleep, 600), Client(stays))
    assert run(partial(mul, 6, 7)) == 42


def test_a_long_answer_waits_compressed():
    packed = pack(lambda: {"results": iter(["und"] * 3_000_000), "notes": []})
    whole = b'{"notes":[],"results":[' + b'"und",' * 2_999_999 + b'"und"]}'
    assert b"".join(packed.unpacked()) == whole
    assert packed.size == len(whole) > 3 * sum(map(len, packed.pieces))
