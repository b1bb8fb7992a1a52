"""Puts the routes and the page together."""

import asyncio
import shutil
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from fastapi import FastAPI, Request, Response
from fastapi import Path as InPath
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from langid_ngram.errors import InputError
from langid_ngram.tags import language_name
from langid_ngram.version import VERSION
from langid_ngram.web import schemas
from langid_ngram.web.assistant import Assistant
from langid_ngram.web.guard import Guard
from langid_ngram.web.identification import Identification
from langid_ngram.web.json_routes import JsonRoutes, Route, error_response
from langid_ngram.web.reports import STATIC
from langid_ngram.web.writers import Writers
from langid_ngram.words import BUNDLED_LANGUAGES

# The largest bodies that the event loop answers itself, each in a few milliseconds at worst.
_INLINE_VERDICT_BYTES = 16_000
_INLINE_TRACE_BYTES = 600
_INLINE_SKETCH_BYTES = 250
_SWEEP_SECONDS = 60


def create_app(
    *,
    model: Path | None = None,
    languages: str | None = None,
    word_models: Iterable[Path] = (),
    hosts: Iterable[str] = (),
) -> FastAPI:
    """The ASGI application. The arguments are those of `langid-ngram serve`."""
    cleanup = ExitStack()
    assistant = Assistant(word_models)
    identification = Identification(str(model) if model else None, languages)
    if model:
        # Workers and new sets of candidates open the file again, and it may be retrained by then.
        copy = shutil.copy(model, cleanup.enter_context(TemporaryDirectory(prefix="langid-ngram-")))
        identification = Identification(str(copy), languages)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        with cleanup:
            cleanup.callback(asyncio.create_task(_sweep(assistant.writers)).cancel)
            yield

    app = FastAPI(
        title="langid-ngram",
        version=VERSION,
        summary="Identify languages, show the evidence, and suggest words.",
        lifespan=lifespan,
        responses={"4XX": {"model": schemas.Error, "description": "Refused, with the cause"}},
        exception_handlers={InputError: _report_error},
        # FastAPI's own pages load scripts from other hosts, and its telemetry can quote requests.
        docs_url=None,
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False},
    )
    routes = {
        "/detect": Route(identification.detect, _INLINE_VERDICT_BYTES),
        "/rank": Route(identification.rank, _INLINE_VERDICT_BYTES),
        "/shares": Route(identification.shares, _INLINE_VERDICT_BYTES),
        "/spans": Route(identification.spans, _INLINE_VERDICT_BYTES),
        "/explain": Route(identification.explain, _INLINE_TRACE_BYTES),
        "/sketch": Route(identification.sketch, _INLINE_SKETCH_BYTES),
        "/classify": Route(identification.classify, _INLINE_TRACE_BYTES),
        # These read only the end of a text, and the sessions live in this process.
        "/suggest": Route(assistant.suggest),
        "/followers": Route(assistant.followers),
        "/learn": Route(assistant.learn),
    }
    for path, route in routes.items():
        app.post(path)(route.answerer)
    app.add_middleware(JsonRoutes, routes=routes)
    app.add_middleware(Guard, hosts=hosts)
    _add_sessions(app, assistant.writers)
    _add_facts(app, identification, assistant, named=languages is not None)
    _add_pages(app)
    return app


def _add_sessions(app: FastAPI, writers: Writers) -> None:
    @app.post("/sessions", status_code=201)
    async def open_session() -> dict[str, str]:
        """A private key for one writer, to give to `/suggest` and `/learn`."""
        return {"session": writers.open()}

    @app.delete("/sessions/{session}", status_code=204)
    async def forget_session(session: str) -> None:
        """Forget now all that a session has learned."""
        writers.forget(session)


def _add_facts(
    app: FastAPI, identification: Identification, assistant: Assistant, *, named: bool
) -> None:
    @app.get("/languages")
    async def languages() -> schemas.Languages:
        """What each kind of model knows, the default candidates, and the languages' names."""
        known = sorted({*identification.languages, *assistant.models})
        return {
            "full": list(identification.languages),
            "letters": list(identification.letter_counts.languages),
            "words": list(assistant.models),
            "followed": list(BUNDLED_LANGUAGES),
            "candidates": list(identification.default.detector.languages) if named else None,
            "letter_candidates": list(identification.default.letter_candidates),
            "names": {code: language_name(code) for code in known},
            "choices": identification.choices,
        }

    @app.get("/languages/{tag}")
    async def language(tag: Annotated[str, InPath(examples=["fra_Latn"])]) -> schemas.Language:
        """A tag in its plainest form, with its name, if it covers any of the model's languages."""
        return identification.language(tag)

    @app.get("/letters/{language}")
    async def letters(
        language: Annotated[str, InPath(examples=["fr"])],
    ) -> dict[str, Mapping[str, object]]:
        """A language's letter tables: `unigram[x]` is P(x), and `bigram[x][y]` is P(y|x)."""
        return identification.letters(language)

    @app.get("/health")
    async def health() -> dict[str, str]:
        """Answers once the models are open."""
        return {"status": "ok", "version": VERSION}


def _add_pages(app: FastAPI) -> None:
    @app.get("/", include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(STATIC / "index.html")

    @app.get("/docs", include_in_schema=False)
    async def docs() -> FileResponse:
        return FileResponse(STATIC / "docs.html")

    app.mount("/static", StaticFiles(directory=STATIC))


async def _report_error(request: Request, error: InputError) -> Response:
    status, content = error_response(error)
    return Response(content, status, media_type="application/json")


async def _sweep(writers: Writers) -> None:
    while True:
        await asyncio.sleep(_SWEEP_SECONDS)
        writers.forget_idle()
