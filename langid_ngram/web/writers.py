"""What each writer has taught the word models: apart, in memory only, bounded and expiring."""

import secrets
import time
from collections import OrderedDict
from collections.abc import Callable

from langid_ngram.web.limits import IDLE_SECONDS, MOST_WRITERS, NotFound
from langid_ngram.words import Session, WordModel


class _Writer:
    def __init__(self, now: float) -> None:
        self.last_seen = now
        self.sessions: dict[WordModel, Session] = {}


class Writers:
    """Not safe to share between threads: the event loop alone uses it."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._writers: OrderedDict[str, _Writer] = OrderedDict()  # The longest idle first.

    def __len__(self) -> int:
        return len(self._writers)

    def open(self) -> str:
        """A new writer's key. It is made here, so that no two clients can choose the same."""
        if len(self._writers) >= MOST_WRITERS:
            self._writers.popitem(last=False)
        key = secrets.token_urlsafe(16)
        self._writers[key] = _Writer(self._clock())
        return key

    def session(self, key: str, model: WordModel) -> Session:
        sessions = self._seen(key).sessions
        if model not in sessions:
            sessions[model] = model.session()
        return sessions[model]

    def sessions(self, key: str) -> list[Session]:
        """One for each model that the writer has used."""
        return list(self._seen(key).sessions.values())

    def forget(self, key: str) -> None:
        self._writers.pop(key, None)

    def forget_idle(self) -> None:
        oldest = self._clock() - IDLE_SECONDS
        for key in [key for key, writer in self._writers.items() if writer.last_seen < oldest]:
            del self._writers[key]

    def _seen(self, key: str) -> _Writer:
        now = self._clock()
        writer = self._writers.get(key)
        if writer is None or now - writer.last_seen > IDLE_SECONDS:
            raise NotFound("there is no such session, or it has expired: POST /sessions opens one")
        writer.last_seen = now
        self._writers.move_to_end(key)
        return writer
