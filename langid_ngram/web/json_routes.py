"""Answers the routes that take JSON, ahead of FastAPI's router.

FastAPI describes these routes, but would parse a 10 MB body on the event loop, and takes longer
over a small one than the models do. Here the bytes of a large request go to a worker process, and
bytes come back. A thread would not do: JSON holds the GIL, and every keystroke would wait for it.
"""

import json
from collections.abc import Callable, Mapping
from typing import Any, get_type_hints

from anyio import CapacityLimiter, to_process
from pydantic import ValidationError
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Receive, Scope, Send

from langid_ngram.errors import InputError
from langid_ngram.web.limits import MOST_BODY_BYTES, NotFound, TooLarge, check_size
from langid_ngram.web.schemas import Request

Answerer = Callable[[Any], object]

# For each route, so that a queue of batches does not hold up a long trace.
_WORKERS = 2
_STATUSES: dict[type[Exception], int] = {NotFound: 404, TooLarge: 413}
_JSON = b"content-type", b"application/json"
# ASCII, because a lone surrogate in a text has no other encoding.
_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Route:
    """Bodies up to `most_inline_bytes` are answered at once, and larger ones in a worker."""

    def __init__(self, answerer: Answerer, most_inline_bytes: int = MOST_BODY_BYTES) -> None:
        self.answerer = answerer
        self.most_inline_bytes = most_inline_bytes
        self.shape: type[Request] = get_type_hints(answerer)["request"]
        self.workers = CapacityLimiter(_WORKERS)


class JsonRoutes:
    """ASGI middleware that answers a POST to any of these paths."""

    def __init__(self, app: ASGIApp, routes: Mapping[str, Route]) -> None:
        self._app, self._routes = app, routes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        route = None
        if scope.get("method") == "POST":
            route = self._routes.get(scope["path"].removeprefix(scope.get("root_path", "")))
        if route is None:
            await self._app(scope, receive, send)
            return
        try:
            body = await _read(scope, receive)
        except TooLarge as error:
            status, content = error_response(error)
        else:
            work = route.answerer, route.shape, body
            if len(body) <= route.most_inline_bytes:
                status, content = _answer(*work)
            else:
                status, content = await to_process.run_sync(
                    _answer, *work, cancellable=True, limiter=route.workers
                )
        headers = [_JSON, (b"content-length", b"%d" % len(content))]
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": content})


def error_response(error: InputError) -> tuple[int, bytes]:
    return _STATUSES.get(type(error), 422), _encode({"detail": str(error)}).encode()


async def _read(scope: Scope, receive: Receive) -> bytes:
    declared = int(dict(scope["headers"]).get(b"content-length", 0))
    body, is_whole = bytearray(), False
    while True:
        check_size(max(declared, len(body)), MOST_BODY_BYTES, "bytes", "send it in parts")
        if is_whole:
            return bytes(body)
        message = await receive()
        if message["type"] == "http.disconnect":
            raise ClientDisconnect
        body += message.get("body", b"")
        is_whole = not message.get("more_body")


def _answer(answerer: Answerer, shape: type[Request], body: bytes) -> tuple[int, bytes]:
    try:
        return 200, _encode(answerer(_parse(shape, body))).encode()
    except InputError as error:
        return error_response(error)


def _parse(shape: type[Request], body: bytes) -> Request:
    try:
        fields = json.loads(body)
    except (ValueError, RecursionError) as error:
        raise InputError(f"the body is not JSON in UTF-8: {error}") from error
    if not isinstance(fields, dict):
        raise InputError('the body must be a JSON object, such as {"text": "Hello"}')
    try:
        return shape.model_validate(fields)
    except ValidationError as error:
        raise _refusal(shape, error) from error


def _refusal(shape: type[Request], error: ValidationError) -> InputError:
    faults = error.errors(include_url=False, include_input=False)
    # A field that may have several types has a fault for each. The type that it has tells most.
    fault = max(
        (each for each in faults if each["loc"][:1] == faults[0]["loc"][:1]),
        key=lambda each: (len(each["loc"]), not each["type"].endswith("_type")),
    )
    field, *path = fault["loc"] or ["the body"]
    if fault["type"] == "extra_forbidden":
        known = ", ".join(shape.model_fields)
        return InputError(f"unknown field {field!r:.50}: the fields are {known}")
    # Other steps are Pydantic's names for types.
    steps = path[:1] if field == "priors" else [step for step in path if isinstance(step, int)]
    place = "".join(f"[{step!r:.50}]" for step in steps)
    return InputError(f"{field}{place}: {fault['msg'].removeprefix('Value error, ')}")
