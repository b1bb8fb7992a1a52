"""Options that mean the same in every command."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from langid_ngram.cli.output import Format

FilesArgument = Annotated[
    list[str],
    typer.Argument(metavar="FILE...", help="Files, folders, globs or URLs; - is standard input."),
]
ModelOption = Annotated[
    Path | None,
    typer.Option(
        "--model", "-m", metavar="PATH", help="A model from `train`, instead of the bundled ones."
    ),
]
LanguagesOption = Annotated[
    str | None,
    typer.Option("--languages", "-l", metavar="TAGS", help="Choose only among these: en,fr,it."),
]
ReportFolderOption = Annotated[
    Path, typer.Option("--output", "-o", metavar="FOLDER", help="Where the reports go.")
]
FormatOption = Annotated[
    Format,
    typer.Option("--format", "-f", case_sensitive=False, help="A table, or rows for programs."),
]
EncodingOption = Annotated[
    str, typer.Option("--encoding", metavar="NAME", help="The input's encoding, such as cp1252.")
]
DeltaOption = Annotated[
    float,
    typer.Option(
        "--delta", metavar="NUMBER", help="What the letter models add to every count, to smooth."
    ),
]

REPORT_FOLDER = Path("output")
TRAINING_FOLDER = Path("training_texts")


def as_typed(argument: str) -> str:
    """An ASCII locale hands over the bytes of other letters undecoded."""
    return argument.encode("utf-8", sys.getfilesystemencodeerrors()).decode("utf-8", "replace")
