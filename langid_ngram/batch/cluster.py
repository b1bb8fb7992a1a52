"""Runs a job's tasks on a Dask cluster, a file to each free worker thread.

A task writes its outputs atomically and gives the same bytes every time, so Dask can simply run
it again when its worker dies.
"""

import logging
import os
import signal
import sys
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import lru_cache
from multiprocessing import resource_tracker
from pathlib import Path
from typing import Any

from langid_ngram.batch.job import Job
from langid_ngram.batch.labeller import Labeller
from langid_ngram.batch.plan import Task
from langid_ngram.batch.run import Outcome, run_task
from langid_ngram.batch.threads import Stopped
from langid_ngram.errors import InputError, LangidError
from langid_ngram.extras import require
from langid_ngram.files.atomic import atomic_write
from langid_ngram.files.blocks import Advance
from langid_ngram.files.places import reported

distributed = require("distributed", "--cluster", "cluster")

LOCAL = "local"

_SECONDS_TO_CONNECT = 10


def on_cluster(
    labeller: Labeller,
    tasks: Sequence[Task],
    address: str,
    processes: int,
    advance: Advance,
    waiting: Callable[[], None],
) -> Generator[Outcome, None, None]:
    """`waiting` is called if there is no worker yet."""
    job = labeller.job
    with (
        _connected(address, min(processes, len(tasks))) as client,
        reported("use", f"the cluster {address}"),
    ):
        if not client.nthreads():
            waiting()
        with _model_on_workers(client, job.model) as model:
            run = _Run(job._replace(model=model), labeller.fingerprint)
            # Left to name them itself, Dask would take two equal tasks for one.
            keys = [f"langid-ngram-{_unique()}" for _ in tasks]
            futures = client.map(run, list(map(_Opaque, tasks)), key=keys)
            places = {future: index for index, future in enumerate(futures)}
            answers: dict[int, Outcome] = {}
            following = 0
            try:
                for future in distributed.as_completed(futures, loop=client.loop):
                    answer = future.result()
                    if isinstance(answer, LangidError):
                        raise answer
                    answers[places[future]] = answer
                    advance(tasks[places.pop(future)].size)
                    while following in answers:
                        yield answers.pop(following)
                        following += 1
            finally:
                with suppress(Exception):
                    client.cancel(futures)


class _Opaque:
    """Dask would search a tuple for tasks of its own."""

    def __init__(self, task: Task) -> None:
        self.task = task


class _Run:
    def __init__(self, job: Job, fingerprint: str) -> None:
        self._job, self._fingerprint = job, fingerprint

    def __call__(self, wrapped: _Opaque) -> Any:
        """An error in the input is an answer, which Dask would otherwise log with a traceback."""
        job, worker = self._job, distributed.get_worker()
        state = worker.state.tasks[worker.get_current_task()]

        def go_on(size: int) -> None:
            """Dask cannot stop a thread, so a task that is no longer wanted stops itself."""
            if state.state == "cancelled":
                raise Stopped

        if job.model:
            job = job._replace(model=worker.plugins[job.model].path)
        try:
            labeller = _labeller(job, self._fingerprint)
            return run_task(labeller, wrapped.task, 1, go_on)
        except Stopped:
            raise distributed.Reschedule from None  # In case it is wanted again by now.
        except LangidError as error:
            return error


@lru_cache(maxsize=2)
def _labeller(job: Job, fingerprint: str) -> Labeller:
    labeller = Labeller(job)
    if labeller.fingerprint != fingerprint:
        raise InputError("a worker has another release of langid-ngram: install the same on all")
    return labeller


class _ModelCopy(distributed.WorkerPlugin):  # type: ignore[name-defined, misc]
    """The scheduler gives it to every worker, including those that join or restart later."""

    def __init__(self, data: bytes) -> None:
        self._data, self._name = data, _unique()

    def setup(self, worker: Any) -> None:
        self.path = os.path.join(worker.local_directory, f"{self._name}.model")
        with atomic_write(self.path, durable=False) as stream:
            stream.write(self._data)
        del self._data

    def teardown(self, worker: Any) -> None:
        _labeller.cache_clear()
        with suppress(OSError):
            os.remove(self.path)


@contextmanager
def _model_on_workers(client: Any, path: str | None) -> Iterator[str | None]:
    """Yield the name of the plugin that holds each worker's copy."""
    if path is None:
        yield None
        return
    name = f"langid-ngram-model-{_unique()}"
    client.register_plugin(_ModelCopy(Path(path).read_bytes()), name=name)
    try:
        yield name
    finally:
        with suppress(Exception):
            client.unregister_worker_plugin(name)


@contextmanager
def _connected(address: str, processes: int) -> Iterator[Any]:
    with ExitStack() as stack:
        # Dask logs a traceback beside each error that it raises, and those are reported in a line.
        stack.callback(logging.disable, logging.root.manager.disable)
        logging.disable(logging.ERROR)
        with reported("reach", f"the cluster {address}"):
            scheduler = address
            if address == LOCAL:
                with _interrupts_held():
                    scheduler = stack.enter_context(_local_cluster(processes))
            client = distributed.Client(
                scheduler, timeout=_SECONDS_TO_CONNECT, set_as_default=False
            )
        yield stack.enter_context(client)


def _local_cluster(processes: int) -> Any:
    return distributed.LocalCluster(
        n_workers=processes,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        memory_limit=None,
        silence_logs=logging.CRITICAL,
    )


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A terminal sends Ctrl-C to the workers too. Those started meanwhile never receive it."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # Starting it would lift the hold.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _unique() -> str:
    return os.urandom(8).hex()
