"""Reads a request's body, and has it answered where it will not hold up a keystroke.

A route takes its body as bytes, since FastAPI would parse even 10 MB of JSON on the event loop.
A small one is answered at once. A larger one goes to a worker, and bytes come back.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager, suppress
from functools import partial

from fastapi import Request, Response
from fastapi.responses import StreamingResponse
from starlette.requests import ClientDisconnect
from starlette.types import Receive, Scope, Send

from langid_ngram.errors import InputError
from langid_ngram.web.bodies import Answer, Shape, described, encoded, parse
from langid_ngram.web.limits import MOST_BODY_BYTES, Busy, check_size
from langid_ngram.web.queues import WorkQueue
from langid_ngram.web.worker import Packed, pack

# Any connection may hold this much without a place in a queue.
SMALL_BYTES = 16_000

# Room for the longest text that can be traced, with every character escaped.
_KEYSTROKE_BYTES = 200_000
_MOST_INLINE_STRINGS = 32
_JSON = "application/json"


class Answering:
    """One queue is for keystrokes in long texts, and the other for everything else."""

    def __init__(self) -> None:
        self._keystrokes, self._batches = WorkQueue(), WorkQueue()

    async def answer(
        self,
        request: Request,
        answerer: Callable[[bytearray], Answer],
        *,
        most_inline_bytes: int,
        is_keystroke: bool = False,
    ) -> Response:
        """`answerer` is pickled for a batch, or if the body is over `most_inline_bytes`."""
        if is_keystroke:
            self._keystrokes.start()  # So that it is ready by the time that the text is long.
        body = await _Body(request).begun()
        if body.size <= most_inline_bytes and not _is_batch(body.content):
            return _response(answerer(body.content))
        queue = self._queue_for(body, is_keystroke)
        async with body.whole(queue) as content:
            packed = await queue.run(partial(pack, partial(answerer, content)), request)
        return _PackedResponse(packed, queue)

    async def answer_here(
        self, request: Request, answerer: Callable[[Shape], Answer], shape: type[Shape]
    ) -> Response:
        """For a quick `answerer` that needs this process's sessions. A worker may only parse."""
        body = await _Body(request).begun()
        if body.size <= SMALL_BYTES:
            return _response(answerer(parse(shape, body.content)))
        queue = self._queue_for(body, is_keystroke=True)
        async with body.whole(queue) as content:
            return _response(answerer(await queue.run(partial(parse, shape, content), request)))

    def stop(self) -> None:
        self._keystrokes.stop()
        self._batches.stop()

    def _queue_for(self, body: "_Body", is_keystroke: bool) -> WorkQueue:
        return self._keystrokes if is_keystroke and body.size <= _KEYSTROKE_BYTES else self._batches


def error_response(error: InputError) -> Response:
    status, content = described(error)
    return Response(content, status, {"Retry-After": "1"} if type(error) is Busy else None, _JSON)


def _is_batch(body: bytearray) -> bool:
    """Even a small body can hold thousands of texts, each with a hint to look up."""
    return b'"texts"' in body and body.count(b'"') > 2 * _MOST_INLINE_STRINGS


def _response(answer: Answer) -> Response:
    return Response(b"".join(encoded(answer)), media_type=_JSON)


class _Body:
    def __init__(self, request: Request) -> None:
        self._receive = request.receive
        self._declared = int(request.headers.get("content-length", 0))
        self._is_whole = False
        self.content = bytearray()

    @property
    def size(self) -> int:
        """One that comes in chunks may yet reach the limit."""
        return len(self.content) if self._is_whole else self._declared or MOST_BODY_BYTES

    async def begun(self) -> "_Body":
        """Read whole if it is small. A large one is left unread, since it may be refused."""
        _check_body(self._declared)
        if self._declared <= SMALL_BYTES:
            await self._read_past(SMALL_BYTES)
        return self

    @asynccontextmanager
    async def whole(self, queue: WorkQueue) -> AsyncIterator[bytearray]:
        with queue.place(self.size):
            try:
                await self._read_past(MOST_BODY_BYTES)
                _check_body(len(self.content))
                yield self.content
            finally:
                # An error's traceback would keep it until the next garbage collection.
                with suppress(BufferError):  # It is still being written to a stopped worker.
                    self.content.clear()

    async def _read_past(self, size: int) -> None:
        while not self._is_whole and len(self.content) <= size:
            message = await self._receive()
            if message["type"] == "http.disconnect":
                raise ClientDisconnect
            self.content += message.get("body", b"")
            self._is_whole = not message.get("more_body")


def _check_body(size: int) -> None:
    check_size(size, MOST_BODY_BYTES, "bytes", "send it in parts")


class _PackedResponse(StreamingResponse):
    """It keeps a place in the queue until it is sent, as a client may be slow to read it."""

    def __init__(self, packed: Packed, queue: WorkQueue) -> None:
        super().__init__(_pieces(packed), 200, {"Content-Length": str(packed.size)}, _JSON)
        self._place = ExitStack()
        self._place.enter_context(queue.place(sum(map(len, packed.pieces))))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with self._place:
            await super().__call__(scope, receive, send)


async def _pieces(packed: Packed) -> AsyncIterator[bytes]:
    for piece in packed.unpacked():
        yield piece
        await asyncio.sleep(0)  # Sending does not give others a turn while the client keeps up.
