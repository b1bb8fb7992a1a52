"""`serve`: the web page and the HTTP API."""

from pathlib import Path
from typing import Annotated

import typer

from langid_ngram.cli.options import LanguagesOption, ModelOption, local_option
from langid_ngram.cli.output import note
from langid_ngram.extras import require


def serve(
    port: Annotated[
        int,
        typer.Option(
            "--port", "-p", min=0, max=65535, help="The port to listen on. 0 takes any free one."
        ),
    ] = 9008,
    host: Annotated[
        str,
        typer.Option(
            metavar="ADDRESS",
            help="The address to listen on. 0.0.0.0 lets in the whole network, with no password.",
        ),
    ] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Also answer to this host name. Can be repeated."),
    ] = None,
    languages: LanguagesOption = None,
    model: ModelOption = None,
    word_model: Annotated[
        list[Path] | None,
        local_option(
            metavar="PATH",
            help="A model from `words train`, for the typing assistant. Can be repeated.",
        ),
    ] = None,
) -> None:
    """Serve the web page and the HTTP API.

    The page identifies text as you type, shows the models' tables, and has a typing assistant.

    Example: langid-ngram serve --port 9008
    """
    for module in ("fastapi", "httptools", "uvicorn"):
        require(module, "the server", "server")
    from langid_ngram.web.app import create_app
    from langid_ngram.web.server import address, listen, run

    with listen(host, port) as listener:
        app = create_app(
            model=model, languages=languages, word_models=word_model or (), hosts=allow_host or ()
        )
        url = address(listener)
        note(f"The page is at {url} and the API's documentation at {url}/docs. Ctrl-C stops it.")
        run(app, listener)
