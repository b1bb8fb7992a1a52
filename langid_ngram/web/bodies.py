"""JSON bodies: bytes into a checked request, and an answer or an error into bytes.

Worker processes use this too, so it imports no web framework.
"""

import json
import logging
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import PydanticSerializationError, to_json

from langid_ngram.errors import InputError
from langid_ngram.web.limits import Busy, NotFound, TooLarge
from langid_ngram.web.schemas import Request
from langid_ngram.web.uploads import ChoiceNeeded

Shape = TypeVar("Shape", bound=Request)
Answer = Mapping[str, object]

_STATUSES: dict[type[Exception], int] = {NotFound: 404, TooLarge: 413, Busy: 503}
_RESULTS_AT_ONCE = 2000


def parse(shape: type[Shape], body: bytes | bytearray) -> Shape:
    try:
        fields = json.loads(body)
    except (ValueError, RecursionError) as error:
        raise InputError(f"the body is not JSON in UTF-8: {error}") from error
    if not isinstance(fields, dict):
        raise InputError('the body must be a JSON object, such as {"text": "Hello"}')
    # Pydantic would describe every unknown field, and there may be a million.
    known = shape.model_fields
    for field in fields:
        if field not in known:
            raise InputError(f"unknown field {field!r:.50}: the fields are {', '.join(known)}")
    try:
        return shape.model_validate(fields)
    except ValidationError as error:
        raise first_fault(error.errors(include_url=False, include_input=False)) from error


def first_fault(faults: Sequence[Mapping[str, Any]]) -> InputError:
    """One line from Pydantic's list."""
    # A field that may have several types has a fault for each. The type that it has tells most.
    fault = max(
        (each for each in faults if each["loc"][:1] == faults[0]["loc"][:1]),
        key=lambda each: (len(each["loc"]), not each["type"].endswith("_type")),
    )
    field, *path = fault["loc"] or ["the body"]
    # Other steps are Pydantic's names for types.
    steps = path[:1] if field == "priors" else [step for step in path if isinstance(step, int)]
    place = "".join(f"[{step!r:.50}]" for step in steps)
    return InputError(f"{field:.50}{place}: {fault['msg'].removeprefix('Value error, ')}")


def answer_body(
    answerer: Callable[[Shape], Answer], shape: type[Shape], body: bytes | bytearray
) -> Answer:
    return answerer(parse(shape, body))


def encoded(answer: Answer) -> Iterator[bytes]:
    """One list may be given as an iterator, so that a batch's results are never all in memory."""
    for name, results in answer.items():
        if isinstance(results, Iterator):
            others = {other: value for other, value in answer.items() if other != name}
            return _in_pieces(others | {name: []}, results)
    return iter([_json(answer)])


def _in_pieces(ending_in_list: Answer, results: Iterator[object]) -> Iterator[bytes]:
    yield _json(ending_in_list).removesuffix(b"]}")
    comma = b""
    while some := list(islice(results, _RESULTS_AT_ONCE)):
        yield comma + _json(some)[1:-1]
        comma = b","
    yield b"]}"


def _json(value: object) -> bytes:
    """In ASCII, since a lone surrogate has no other encoding. Only the slower encoder takes one."""
    try:
        return to_json(value, ensure_ascii=True)
    except PydanticSerializationError:
        return json.dumps(value, separators=(",", ":")).encode()


def described(error: InputError) -> tuple[int, bytes]:
    """The status and the body that report it."""
    choices = error.choices if isinstance(error, ChoiceNeeded) else {}
    return _STATUSES.get(type(error), 422), _json({"detail": str(error), **choices})


def log_failure(error: Exception) -> None:
    """Where it happened, but not its message, which may quote the text."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    logging.getLogger(__name__).error("%s%s", frames, type(error).__name__)
