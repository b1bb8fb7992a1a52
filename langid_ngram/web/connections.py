"""Bounds what connections can hold, and for how long.

Uvicorn times a connection only from an answer to the next byte, and takes a head of any length.
Its `limit_concurrency` counts stalled connections and closes none, so they would shut out the rest.
"""

import asyncio
import json
from http import HTTPStatus
from operator import attrgetter
from typing import cast

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from langid_ngram.web import limits

_CHECK_SECONDS = 1
_STOPPING_SECONDS = 1
_PAUSE_SECONDS = 0.001


class Connection(HttpToolsProtocol):
    most_open = limits.MOST_CONNECTIONS
    _gives_up_at: float  # Unless the client sends or reads something by then.

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._head_bytes = self._unsent_bytes = 0
        self._keeps_alive = True
        self._renew()
        self._timer = self.loop.call_later(_CHECK_SECONDS, self._check)
        if len(self.connections) > self.most_open:
            self._make_room()

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        super().connection_lost(exc)

    def data_received(self, data: bytes | memoryview) -> None:
        # Each byte buys only a little time, so that a trickle does not keep a connection open.
        earned = self._gives_up_at + len(data) / limits.SLOWEST_BYTES_A_SECOND
        self._gives_up_at = min(earned, self.loop.time() + limits.SILENT_SECONDS)
        for start in range(0, len(data), limits.MOST_HEAD_BYTES):
            part = data[start : start + limits.MOST_HEAD_BYTES]
            self._head_bytes += len(part)
            super().data_received(part)
            self._check_head()
            if self.transport.is_closing():
                return
        if self._is_discarding:
            # Or the loop would read megabytes from each refused client before its next turn.
            self.flow.pause_reading()
            self.loop.call_later(_PAUSE_SECONDS, self._resume)

    def on_headers_complete(self) -> None:
        super().on_headers_complete()
        # Closing on a client that is still sending resets the connection, and it loses the answer.
        self._keeps_alive, self.cycle.keep_alive = self.cycle.keep_alive, True

    def on_body(self, body: bytes) -> None:
        self._head_bytes = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._head_bytes = 0
        super().on_message_complete()
        self.cycle.more_body = False  # Uvicorn does not note it once it has answered.
        self.cycle.keep_alive &= self._keeps_alive
        if self.cycle.response_complete and not self.cycle.keep_alive:
            self.transport.close()

    def on_response_complete(self) -> None:
        self._renew()
        super().on_response_complete()

    def shutdown(self) -> None:
        """Uvicorn would cancel a long request in the end, and print a traceback."""
        super().shutdown()
        cause = "the server is stopping"
        self.loop.call_later(_STOPPING_SECONDS, self._end, HTTPStatus.SERVICE_UNAVAILABLE, cause)

    @property
    def _is_discarding(self) -> bool:
        """The request was refused, and the rest of its body is still coming."""
        return bool(self.cycle) and self.cycle.response_complete and self.cycle.more_body

    @property
    def _is_being_served(self) -> bool:
        """Otherwise the client is the one who has something to send or to read."""
        is_asking = self.cycle and not (self.cycle.more_body or self.cycle.response_complete)
        return bool(is_asking or self.pipeline) and not self.transport.get_write_buffer_size()

    def _renew(self) -> None:
        self._gives_up_at = self.loop.time() + limits.SILENT_SECONDS

    def _resume(self) -> None:
        if not self.transport.is_closing():
            self.flow.resume_reading()

    def _check(self) -> None:
        self._timer = self.loop.call_later(_CHECK_SECONDS, self._check)
        unsent = self.transport.get_write_buffer_size()
        if self._is_being_served or unsent != self._unsent_bytes:
            self._unsent_bytes = unsent
            self._renew()
        elif self.loop.time() > self._gives_up_at:
            self._end(HTTPStatus.REQUEST_TIMEOUT, "the request stopped coming: send it again")

    def _check_head(self) -> None:
        is_long = self._head_bytes > limits.MOST_HEAD_BYTES
        if is_long or len(self.headers or ()) > limits.MOST_HEADERS:
            cause = "the address or the headers are too long: send fewer"
            self._end(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, cause)
        elif len(self.pipeline) > limits.MOST_PIPELINED_REQUESTS:
            self._end(HTTPStatus.SERVICE_UNAVAILABLE, "too many requests: wait for the answers")

    def _make_room(self) -> None:
        """The client that has kept the server waiting longest gives way, or else this one."""
        in_order = sorted(cast(set[Connection], self.connections), key=attrgetter("_gives_up_at"))
        slowest = next((one for one in in_order if not (one is self or one._is_being_served)), self)
        cause = "the server has all the connections that it can hold: try again in a moment"
        slowest._end(HTTPStatus.SERVICE_UNAVAILABLE, cause)

    def _end(self, status: HTTPStatus, cause: str) -> None:
        """Says why, unless the client has had its answer, or a part of it."""
        self.connections.discard(self)
        has_answer = self.cycle and self.cycle.response_started and not self._head_bytes
        if self.cycle:
            self.cycle.disconnected = True
        if self.transport.get_write_buffer_size():
            self.transport.abort()  # `close` would wait for the client to read it all.
        elif not self.transport.is_closing():
            if not has_answer:
                self.transport.write(_last_response(status, cause))
            self.transport.close()


def _last_response(status: HTTPStatus, cause: str) -> bytes:
    body = json.dumps({"detail": cause})
    return (
        f"HTTP/1.1 {status.value} {status.phrase}\r\ncontent-type: application/json\r\n"
        f"content-length: {len(body)}\r\nretry-after: 1\r\nconnection: close\r\n\r\n{body}"
    ).encode()
