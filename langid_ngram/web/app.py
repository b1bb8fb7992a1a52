"""Puts the routes and the page together."""

import asyncio
import shutil
from collections.abc import AsyncIterator, Iterable
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from langid_ngram.errors import InputError
from langid_ngram.version import VERSION
from langid_ngram.web import routes, schemas
from langid_ngram.web.answering import Answering, error_response
from langid_ngram.web.assistant import Assistant
from langid_ngram.web.bodies import first_fault
from langid_ngram.web.guard import Guard
from langid_ngram.web.identification import Identification
from langid_ngram.web.reports import STATIC
from langid_ngram.web.writers import Writers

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
    answering = Answering()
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
            cleanup.callback(answering.stop)
            yield

    app = FastAPI(
        title="langid-ngram",
        version=VERSION,
        summary="Identify languages, show the evidence, and suggest words.",
        lifespan=lifespan,
        responses={
            "4XX": {"model": schemas.Error, "description": "Refused, with the cause"},
            503: {"model": schemas.Error, "description": "Too busy: send it again in a moment"},
        },
        exception_handlers={InputError: _report_error, RequestValidationError: _report_address},
        # FastAPI's own pages load scripts from other hosts, and its telemetry can quote requests.
        docs_url=None,
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False},
    )
    app.add_middleware(Guard, hosts=hosts)
    routes.add_identification(app, identification, answering)
    routes.add_assistant(app, assistant, answering)
    routes.add_sessions(app, assistant.writers)
    routes.add_facts(app, identification, assistant, named=languages is not None)
    _add_pages(app)
    return app


def _add_pages(app: FastAPI) -> None:
    @app.get("/", include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(STATIC / "index.html")

    @app.get("/docs", include_in_schema=False)
    async def docs() -> FileResponse:
        return FileResponse(STATIC / "docs.html")

    app.mount("/static", StaticFiles(directory=STATIC))


async def _report_error(request: Request, error: InputError) -> Response:
    return error_response(error)


async def _report_address(request: Request, error: RequestValidationError) -> Response:
    """FastAPI starts the place of each fault with "query" or "path"."""
    return error_response(first_fault([one | {"loc": one["loc"][1:]} for one in error.errors()]))


async def _sweep(writers: Writers) -> None:
    while True:
        await asyncio.sleep(_SWEEP_SECONDS)
        writers.forget_idle()
