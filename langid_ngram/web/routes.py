"""The API's routes."""

import inspect
from collections.abc import Callable
from functools import cache, partial
from typing import Annotated, Any, get_type_hints

from fastapi import FastAPI, Path, Query, Request, Response
from pydantic.json_schema import JsonSchemaValue

from langid_ngram.tags import language_name
from langid_ngram.version import VERSION
from langid_ngram.web import schemas, trace_schemas
from langid_ngram.web.answering import SMALL_BYTES, Answering
from langid_ngram.web.assistant import Assistant
from langid_ngram.web.bodies import Answer, answer_body
from langid_ngram.web.examples import EXAMPLES, SESSION, UPLOADED
from langid_ngram.web.identification import Identification
from langid_ngram.web.writers import Writers
from langid_ngram.words import BUNDLED_LANGUAGES

Answerer = Callable[[Any], Answer]

# The largest bodies that the event loop answers itself, each in a few milliseconds at worst.
_INLINE_TRACE_BYTES = 600
_INLINE_SKETCH_BYTES = 250


def add_identification(app: FastAPI, identification: Identification, answering: Answering) -> None:
    def add(path: str, answerer: Answerer, inline: int, *, is_keystroke: bool = False) -> None:
        answer = partial(answer_body, answerer, _shape(answerer))

        @app.post(path, **_documented(path, answerer))
        async def route(request: Request) -> Response:
            return await answering.answer(
                request, answer, most_inline_bytes=inline, is_keystroke=is_keystroke
            )

    add("/detect", identification.detect, SMALL_BYTES)
    add("/rank", identification.rank, SMALL_BYTES)
    add("/shares", identification.shares, SMALL_BYTES)
    add("/spans", identification.spans, SMALL_BYTES)
    add("/explain", identification.explain, _INLINE_TRACE_BYTES)
    add("/sketch", identification.sketch, _INLINE_SKETCH_BYTES, is_keystroke=True)
    add("/classify", identification.classify, _INLINE_TRACE_BYTES)

    file = {"type": "string", "contentMediaType": "application/octet-stream"}

    @app.post(
        "/classify/file",
        response_model=trace_schemas.ClassifiedFile,
        responses={422: {"model": schemas.FileError, "description": "Refused, with the cause"}},
        openapi_extra=_takes("application/octet-stream", file, {"A table": UPLOADED}),
    )
    async def classify_file(
        request: Request, options: Annotated[schemas.UploadOptions, Query()]
    ) -> Response:
        """Three verdicts for each sentence of a file, which is the body as it is.

        It reads what `classify` reads: text, tables, JSON, Parquet and workbooks, compressed or
        not. Where a column or a sheet must be named, the error lists `columns` or `sheets`.
        """
        # Never on the event loop: however small a file is, it may unpack to a large one.
        answer = partial(identification.classify_file, options)
        return await answering.answer(request, answer, most_inline_bytes=0)


def add_assistant(app: FastAPI, assistant: Assistant, answering: Answering) -> None:
    def add(path: str, answerer: Answerer) -> None:
        shape = _shape(answerer)

        @app.post(path, **_documented(path, answerer))
        async def route(request: Request) -> Response:
            return await answering.answer_here(request, answerer, shape)

    add("/suggest", assistant.suggest)
    add("/followers", assistant.followers)
    add("/learn", assistant.learn)


def add_sessions(app: FastAPI, writers: Writers) -> None:
    @app.post("/sessions", status_code=201)
    async def open_session() -> schemas.OpenedSession:
        """A private key for one writer, to give to `/suggest` and `/learn`."""
        return {"session": writers.open()}

    @app.delete("/sessions/{session}", status_code=204)
    async def forget_session(session: Annotated[str, Path(examples=[SESSION])]) -> None:
        """Forget now all that a session has learned."""
        writers.forget(session)


def add_facts(
    app: FastAPI, identification: Identification, assistant: Assistant, *, named: bool
) -> None:
    @cache
    def names() -> dict[str, str]:
        known = sorted({*identification.languages, *assistant.models})
        return {code: language_name(code) for code in known}

    @app.get("/languages")
    async def languages() -> schemas.Languages:
        """What each kind of model knows, the default candidates, and the languages' names."""
        return {
            "full": list(identification.languages),
            "letters": list(identification.letter_counts.languages),
            "words": list(assistant.models),
            "followed": list(BUNDLED_LANGUAGES),
            "candidates": list(identification.default.detector.languages) if named else None,
            "letter_candidates": list(identification.default.letter_candidates),
            "names": names(),
            "choices": identification.choices,
        }

    @app.get("/languages/{tag}")
    async def language(tag: Annotated[str, Path(examples=["fra_Latn"])]) -> schemas.Language:
        """A tag in its plainest form, with its name, if it covers any of the model's languages."""
        return identification.language(tag)

    @app.get("/letters/{language}")
    async def letters(language: Annotated[str, Path(examples=["fr"])]) -> schemas.Letters:
        """A language's letter tables: `unigram[x]` is P(x), and `bigram[x][y]` is P(y|x)."""
        return identification.letters(language)

    @app.get("/health")
    async def health() -> schemas.Health:
        """Answers once the models are open."""
        return {"status": "ok", "version": VERSION}


def _shape(answerer: Answerer) -> type[schemas.Request]:
    shape: type[schemas.Request] = get_type_hints(answerer)["request"]
    return shape


def _documented(path: str, answerer: Answerer) -> dict[str, Any]:
    """A route that reads its own body takes its description from the method that answers it."""
    schema = _shape(answerer).model_json_schema()
    return {
        "name": answerer.__name__,
        "description": inspect.getdoc(answerer),
        "response_model": get_type_hints(answerer)["return"],
        "openapi_extra": _takes("application/json", schema, EXAMPLES[path]),
    }


def _takes(
    media_type: str, schema: JsonSchemaValue, bodies: dict[str, object]
) -> dict[str, object]:
    examples = {title: {"summary": title, "value": body} for title, body in bodies.items()}
    content = {media_type: {"schema": schema, "examples": examples}}
    return {"requestBody": {"required": True, "content": content}}
