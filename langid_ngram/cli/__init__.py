"""The command line: thin commands over the library, each imported only when it runs."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from importlib import import_module
from typing import Annotated, NoReturn

import typer

from langid_ngram.cli.repeats import settle_repeats
from langid_ngram.errors import LangidError
from langid_ngram.version import VERSION
from langid_ngram.visible import visible

PROGRAM = "langid-ngram"
_INTERRUPTED = 130
_OBJECTS_BETWEEN_COLLECTIONS = 50_000

# In the order of --help. The module cli/<name>.py defines <name>: a function, or a Typer group.
COMMANDS = [
    "classify",
    "detect",
    "explain",
    "dump",
    "train",
    "fetch",
    "evaluate",
    "languages",
    "words",
    "serve",
]


def _print_version(wanted: bool) -> None:
    if wanted:
        print(PROGRAM, VERSION)
        raise typer.Exit


def _root(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Show the version and exit."
        ),
    ] = False,
) -> None:
    """Identify the language of text, and show the work.

    Example: langid-ngram classify input/sentences.txt
    """


def build_app(names: Iterable[str] = COMMANDS) -> typer.Typer:
    app = typer.Typer(
        callback=_root,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["--help", "-h"], "max_content_width": 100},
    )
    for name in names:
        command = getattr(import_module(f"{__name__}.{name}"), name)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    settle_repeats(app)
    return app


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a command and exit: 0, 1 for bad input, 2 for bad usage, 130 if interrupted."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    if arguments is None:
        # Searching the imported modules for garbage took a fifth of a short command's time.
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        atexit.register(gc.freeze)
    words = sys.argv[1:] if arguments is None else arguments
    try:
        try:
            app = build_app([name for name in words[:1] if name in COMMANDS] or COMMANDS)
            # Left to read them itself, Typer would expand * and % in a text on Windows.
            app(words, prog_name=PROGRAM)
        finally:
            sys.stdout.flush()
    except LangidError as error:
        _fail(str(error))
    except BrokenPipeError:
        _discard_output()
        sys.exit(1)
    except OSError as error:
        if error.filename:
            _fail(f"{error.filename}: {error.strerror}")
        _discard_output()
        _fail(error.strerror or str(error))
    except MemoryError:
        _fail("out of memory: try a smaller input")
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    except SystemExit as stop:
        if stop.code == _INTERRUPTED and arguments is None and _has_busy_threads():
            os._exit(_INTERRUPTED)  # Python would wait for them, and a server may be silent.
        raise


def _has_busy_threads() -> bool:
    import threading

    return any(thread.name.startswith("ThreadPool") for thread in threading.enumerate())


def _discard_output() -> None:
    """Python flushes standard output again as it exits, and would report the failure twice."""
    with suppress(io.UnsupportedOperation):
        descriptor = sys.stdout.fileno()
        os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)


def _fail(message: str) -> NoReturn:
    print(f"error: {visible(message)}", file=sys.stderr)
    sys.exit(1)
