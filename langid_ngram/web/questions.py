"""Routes that take JSON and give JSON.

FastAPI reads a route's signature for the OpenAPI document, but would parse a 10 MB body on the
event loop. Here the bytes of a large question go to a worker process, and bytes come back. A thread
would not do: parsing and writing JSON hold the GIL, and every keystroke would wait for it.
"""

import json
from collections.abc import Callable, Coroutine
from typing import Any, get_type_hints

from anyio import CapacityLimiter, to_process
from fastapi import Request, Response
from fastapi.routing import APIRoute
from pydantic import ValidationError

from langid_ngram.errors import InputError
from langid_ngram.web.limits import MOST_BODY_BYTES, NotFound, TooLarge, check_size
from langid_ngram.web.schemas import Question

Answerer = Callable[[Any], object]

# For each route, so that a queue of batches does not hold up a long trace.
_WORKERS = 2
_STATUSES: dict[type[Exception], int] = {NotFound: 404, TooLarge: 413}
# ASCII, because a lone surrogate in a text has no other encoding.
_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def question_route(most_inline_bytes: int) -> type[APIRoute]:
    """A route class that answers bodies up to this size at once, and others in a worker."""

    class QuestionRoute(APIRoute):
        def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
            answerer, shape = self.endpoint, get_type_hints(self.endpoint)["question"]
            workers = CapacityLimiter(_WORKERS)

            async def respond(request: Request) -> Response:
                body = await _read(request)
                if len(body) <= most_inline_bytes:
                    status, content = _answer(answerer, shape, body)
                else:
                    status, content = await to_process.run_sync(
                        _answer, answerer, shape, body, cancellable=True, limiter=workers
                    )
                return Response(content, status, media_type="application/json")

            return respond

    return QuestionRoute


def refusal(error: InputError) -> tuple[int, bytes]:
    return _STATUSES.get(type(error), 422), _encode({"detail": str(error)}).encode()


async def _read(request: Request) -> bytes:
    size = int(request.headers.get("content-length", 0))
    check_size(size, MOST_BODY_BYTES, "bytes in a body", "send it in parts")
    chunks, size = [], 0
    async for chunk in request.stream():
        chunks.append(chunk)
        size += len(chunk)
        check_size(size, MOST_BODY_BYTES, "bytes in a body", "send it in parts")
    return b"".join(chunks)


def _answer(answerer: Answerer, shape: type[Question], body: bytes) -> tuple[int, bytes]:
    try:
        return 200, _encode(answerer(_parse(shape, body))).encode()
    except InputError as error:
        return refusal(error)


def _parse(shape: type[Question], body: bytes) -> Question:
    try:
        fields = json.loads(body)
    except (ValueError, RecursionError) as error:
        raise InputError(f"the body is not JSON in UTF-8: {error}") from error
    if not isinstance(fields, dict):
        raise InputError('the body must be a JSON object, such as {"text": "Hello"}')
    try:
        return shape.model_validate(fields)
    except ValidationError as error:
        first = error.errors(include_url=False, include_input=False)[0]
        field, *path = first["loc"] or ["the body"]
        if first["type"] == "extra_forbidden":
            known = ", ".join(shape.model_fields)
            raise InputError(f"unknown field {field!r:.50}: the fields are {known}") from error
        place = "".join(f"[{step}]" for step in path if isinstance(step, int))
        raise InputError(f"{field}{place}: {first['msg']}") from error
