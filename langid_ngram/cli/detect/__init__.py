"""`detect`: a verdict for every line or record, in any number of files of any size."""

import os
import re
from enum import StrEnum
from typing import Annotated, Any

import typer

from langid_ngram.batch.settings import FIELD_CHOICES, Job, Kind, Settings
from langid_ngram.cli.options import EncodingOption, LanguagesOption, ModelOption, as_typed
from langid_ngram.cli.output import Format

MOST_RANKS = 255
MOST_THREADS = 1024


class Errors(StrEnum):
    STRICT = "strict"
    REPLACE = "replace"


def _option(name: str, metavar: str | None, help: str, *aliases: str, **more: Any) -> Any:
    return typer.Option(name, *aliases, metavar=metavar, help=help, show_default=False, **more)


def detect(
    files: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[FILE]...",
            show_default=False,
            help="Files, folders, globs or URLs, plain or compressed. Default: standard input.",
        ),
    ] = None,
    text: Annotated[
        list[str] | None, _option("--text", "TEXT", "Judge this instead. Can be repeated.", "-t")
    ] = None,
    languages: LanguagesOption = None,
    model: ModelOption = None,
    output: Annotated[
        str | None, _option("--output", "PATH", "A file, or a folder to mirror the inputs.", "-o")
    ] = None,
    format: Annotated[
        Format | None,
        _option(
            "--format", None, "Of the rows for lines. Default: tsv.", "-f", case_sensitive=False
        ),
    ] = None,
    column: Annotated[
        str | None,
        _option(
            "--column", "NAME", "Read JSON Lines, CSV, TSV or Parquet; judge this field.", "-c"
        ),
    ] = None,
    lines: Annotated[bool, _option("--lines", None, "Judge whole lines, even of records.")] = False,
    fields: Annotated[
        str | None, _option("--fields", "NAMES", f"What to write, of {','.join(FIELD_CHOICES)}.")
    ] = None,
    prefix: Annotated[str, _option("--prefix", "TEXT", "Start the new columns' names so.")] = "",
    top: Annotated[
        int,
        _option("--top", "K", "Give the K most probable languages.", "-k", min=1, max=MOST_RANKS),
    ] = 1,
    spans: Annotated[bool, _option("--spans", None, "Add each language's stretches.")] = False,
    keep: Annotated[
        str | None, _option("--keep", "TAGS", "Write only the lines or records in these languages.")
    ] = None,
    min_confidence: Annotated[
        float, _option("--min-confidence", "NUMBER", "Write only those this sure.", min=0, max=1)
    ] = 0.0,
    split: Annotated[
        bool, _option("--split", None, "Sort them by language, in the --output folder.")
    ] = False,
    per_file: Annotated[bool, _option("--per-file", None, "One verdict for each file.")] = False,
    summary: Annotated[
        bool, _option("--summary", None, "Chart the languages instead of printing rows.")
    ] = False,
    encoding: EncodingOption = "utf-8",
    errors: Annotated[
        Errors, typer.Option("--errors", help="Refuse bytes that do not decode, or replace them.")
    ] = Errors.STRICT,
    threads: Annotated[
        int | None, _option("--threads", "N", "Default: every core.", "-j", min=1, max=MOST_THREADS)
    ] = None,
    cluster: Annotated[
        str | None, _option("--cluster", "ADDRESS", "Spread files over Dask workers, or `local`.")
    ] = None,
) -> None:
    """Print language, confidence and script for each line, or add them to records.

    \b
    Examples:
      langid-ngram detect --text "Où est la gare ?"
      langid-ngram detect crawl/ --column text --output labelled/
      langid-ngram detect big.txt.gz --keep fr --min-confidence 0.9 --output french.txt
    """
    from langid_ngram.cli.detect.running import Request, run

    is_report = per_file or (summary and output is None)
    detailed = top > 1 or spans or fields is not None
    for misuse, message in [
        (text and (files or column or per_file), "--text takes the place of files"),
        (column is not None and lines, "give --column or --lines, not both"),
        (split and output in (None, "-"), "--split needs an --output folder"),
        (per_file and split, "give --per-file or --split, not both"),
        (is_report and detailed, "--top, --spans and --fields need a row for each text"),
        (summary and output == "-", "--summary needs standard output for itself"),
        (
            cluster and not (output or is_report),
            "--cluster needs --output, --summary or --per-file",
        ),
        (
            format is Format.TABLE and not is_report and (output or column),
            "a table is only for lines, on standard output",
        ),
        (
            not re.fullmatch(r"[\w.]{0,40}", prefix),
            "--prefix takes up to 40 letters, digits, _ or .",
        ),
        (min_confidence != min_confidence, "--min-confidence must be a number from 0 to 1"),
        (output == "", "--output needs a path"),
    ]:
        if misuse:
            raise typer.BadParameter(message)
    settings = Settings(
        column=column and as_typed(column),
        lines=lines,
        encoding=encoding,
        replace_errors=errors is Errors.REPLACE,
        format=None if is_report or format in (None, Format.TABLE) else Kind(str(format)),
        fields=() if is_report else _parse_fields(fields, column),
        top=top,
        spans=spans,
        prefix=prefix,
        keep=keep,
        min_confidence=min_confidence,
        split=split,
    )
    texts = list(map(as_typed, text or []))
    job = Job(os.fspath(model) if model else None, languages, settings)
    run(job, Request(files or [], texts, output, format, per_file, summary, threads, cluster))


def _parse_fields(fields: str | None, column: str | None) -> tuple[str, ...] | None:
    if fields is None:
        return None
    choices = FIELD_CHOICES if column is None else FIELD_CHOICES[:-1]
    names = tuple(dict.fromkeys(fields.lower().replace(",", " ").split()))
    if not names or not set(names) <= set(choices):
        raise typer.BadParameter(f"--fields takes some of {','.join(choices)}")
    return names
