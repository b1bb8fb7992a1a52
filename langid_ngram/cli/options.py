"""Options that mean the same in every command."""

import os
import re
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

import typer

from langid_ngram.cli.output import Format

_URL_AS_PATH = re.compile(r"[A-Za-z][A-Za-z0-9+.-]+:(?=[/\\])")


def local_option(*names: str, **settings: Any) -> Any:
    """A path on this machine. A URL would otherwise make a folder named `s3:`."""

    def refuse_urls(value: Any) -> Any:
        for path in value if isinstance(value, list) else [value]:
            if (scheme := _URL_AS_PATH.match(str(path))) and not os.path.exists(path):
                raise typer.BadParameter(f"it takes a path on this machine, not {scheme[0]}//...")
        return value

    return typer.Option(*names, callback=refuse_urls, **settings)


FilesArgument = Annotated[
    list[str],
    typer.Argument(
        metavar="FILE...", help="Files, folders, globs or URLs, or - for standard input."
    ),
]
ModelOption = Annotated[
    Path | None,
    local_option(
        "--model", "-m", metavar="PATH", help="A model from `train`, instead of the bundled ones."
    ),
]
LanguagesOption = Annotated[
    str | None,
    typer.Option(
        "--languages", "-l", metavar="TAGS", help="Use only these languages, such as en,fr,it."
    ),
]
ReportFolderOption = Annotated[
    Path,
    local_option("--output", "-o", metavar="FOLDER", help="The folder to write the reports in."),
]
FormatOption = Annotated[
    Format,
    typer.Option(
        "--format",
        "-f",
        case_sensitive=False,
        help="Print a table to read, or rows for another program.",
    ),
]
EncodingOption = Annotated[
    str, typer.Option("--encoding", metavar="NAME", help="The input's encoding, such as cp1252.")
]
DeltaOption = Annotated[
    float,
    typer.Option(
        "--delta",
        metavar="NUMBER",
        help="The number that the letter models add to every count, as smoothing.",
    ),
]

REPORT_FOLDER = Path("output")
TRAINING_FOLDER = Path("training_texts")


def as_typed(argument: str) -> str:
    """An ASCII locale hands over the bytes of other letters undecoded."""
    return argument.encode("utf-8", sys.getfilesystemencodeerrors()).decode("utf-8", "replace")


def refuse_misuses(misuses: Iterable[tuple[object, str]]) -> None:
    """Each is a condition, and what to tell the user if it holds."""
    for misuse, message in misuses:
        if misuse:
            raise typer.BadParameter(message)


def check_prefix(prefix: str) -> None:
    if not re.fullmatch(r"[\w.]{0,40}", prefix):
        raise typer.BadParameter("--prefix takes up to 40 letters, digits, _ or .")
