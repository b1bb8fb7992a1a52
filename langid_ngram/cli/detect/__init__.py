"""`detect`: a verdict for every line or record, in any number of files of any size."""

import os
from enum import StrEnum
from typing import Annotated, Any

import typer

from langid_ngram.batch.job import FIELD_CHOICES, Job
from langid_ngram.cli.expecting import (
    HintOption,
    PriorsOption,
    checked_hint,
    checked_priors,
    checked_thresholds,
    option_files,
)
from langid_ngram.cli.options import (
    LanguagesOption,
    ModelOption,
    as_typed,
    check_prefix,
    refuse_misuses,
)
from langid_ngram.cli.output import Format
from langid_ngram.cli.reading import TextOptions, with_option_group
from langid_ngram.files.locating import locate
from langid_ngram.files.options import ReadOptions
from langid_ngram.files.places import STANDARD_IN, STANDARD_OUT, Stream
from langid_ngram.files.records.lines import Typed
from langid_ngram.full.model import MOST_LANGUAGES
from langid_ngram.full.results import RESULT_ATTRIBUTES

MOST_THREADS = 1024


class Unsure(StrEnum):
    DROP = "drop"
    UND = "und"


def _option(name: str, metavar: str | None, help: str, *aliases: str, **more: Any) -> Any:
    return typer.Option(name, *aliases, metavar=metavar, help=help, show_default=False, **more)


@with_option_group
def detect(
    source: TextOptions,
    files: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[FILE]...",
            show_default=False,
            help="Files, folders, globs or URLs, plain or compressed. Default: standard input.",
        ),
    ] = None,
    text: Annotated[
        list[str] | None,
        _option("--text", "TEXT", "Judge this text instead of files. Can be repeated.", "-t"),
    ] = None,
    languages: LanguagesOption = None,
    hint: HintOption = None,
    hint_column: Annotated[
        str | None,
        _option("--hint-column", "NAME", "The column that holds a hint for each record."),
    ] = None,
    priors: PriorsOption = None,
    model: ModelOption = None,
    output: Annotated[
        str | None,
        _option(
            "--output",
            "PATH",
            "Write to this file, or to this folder with a file for each input.",
            "-o",
        ),
    ] = None,
    overwrite: Annotated[
        bool,
        _option("--overwrite", None, "Replace any file that is in the way in the --output folder."),
    ] = False,
    format: Annotated[
        Format | None,
        _option(
            "--format",
            None,
            "The format of the results for lines of text. Default: tsv.",
            "-f",
            case_sensitive=False,
        ),
    ] = None,
    fields: Annotated[
        str | None,
        _option(
            "--fields", "NAMES", f"The fields to write. Choose from {', '.join(FIELD_CHOICES)}."
        ),
    ] = None,
    prefix: Annotated[
        str, _option("--prefix", "TEXT", "Put this before each new column's name.")
    ] = "",
    top: Annotated[
        int,
        _option(
            "--top", "K", "Give the K most probable languages.", "-k", min=1, max=MOST_LANGUAGES
        ),
    ] = 1,
    spans: Annotated[
        bool, _option("--spans", None, "Add where each language starts and ends in the text.")
    ] = False,
    keep: Annotated[
        str | None, _option("--keep", "TAGS", "Write only the lines or records in these languages.")
    ] = None,
    min_confidence: Annotated[
        str | None,
        _option(
            "--min-confidence",
            "THRESHOLD",
            "Write only the rows with at least this confidence. Give a number (0.9), numbers by "
            "language (0.5,en=0.9), or a file of them.",
        ),
    ] = None,
    unsure: Annotated[
        Unsure,
        _option(
            "--unsure",
            None,
            "Drop the rows below --min-confidence, or keep them as und (undetermined).",
            case_sensitive=False,
        ),
    ] = Unsure.DROP,
    rejects: Annotated[
        str | None,
        _option(
            "--rejects", "PATH", "Write here the rows that --keep or --min-confidence leaves out."
        ),
    ] = None,
    split: Annotated[
        bool,
        _option("--split", None, "Write each language to its own file in the --output folder."),
    ] = False,
    per_file: Annotated[
        bool, _option("--per-file", None, "Give one verdict for each whole file.")
    ] = False,
    summary: Annotated[
        bool, _option("--summary", None, "Chart the languages instead of printing rows.")
    ] = False,
    threads: Annotated[
        int | None,
        _option(
            "--threads",
            "N",
            "The number of threads. Default: one for each core.",
            "-j",
            min=1,
            max=MOST_THREADS,
        ),
    ] = None,
    cluster: Annotated[
        str | None,
        _option(
            "--cluster",
            "ADDRESS",
            "A Dask scheduler to spread the files over, or `local` for this machine.",
        ),
    ] = None,
) -> None:
    """Give the language of each line or record, at full speed.

    For lines, it prints the language, the confidence and the script. With --column, it adds the
    language and the confidence to each record of a table or of JSON. Only the full model is used.

    \b
    Examples:
      langid-ngram detect --text "Où est la gare ?"
      langid-ngram detect crawl/ --column text --output labelled/
      langid-ngram detect big.txt.gz --keep fr --min-confidence 0.9 --output french.txt
    """
    from langid_ngram.cli.detect.running import run

    reading = source.read_options()
    thresholds = checked_thresholds(min_confidence, model)
    is_report = per_file or (summary and output is None)
    detailed = top > 1 or spans or (fields is not None and not per_file)
    misuses = [
        (text and (files or reading.columns or per_file), "--text takes the place of files"),
        (rejects and not (keep or thresholds), "--rejects needs --keep or --min-confidence"),
        (unsure is Unsure.UND and min_confidence is None, "--unsure und needs --min-confidence"),
        (unsure is Unsure.UND and rejects and not keep, "--unsure und leaves none for --rejects"),
        (rejects and summary and not output, "with --summary, --rejects also needs --output"),
        (split and output in (None, "-"), "--split needs an --output folder"),
        (per_file and split, "give --per-file or --split, not both"),
        (is_report and detailed, "--top, --spans and --fields need a row for each text"),
        (summary and "-" in (output, rejects), "--summary needs standard output for itself"),
        (
            cluster and not (output or is_report),
            "--cluster needs --output, --summary or --per-file",
        ),
        (
            format is Format.TABLE and not is_report and (output or rejects or reading.columns),
            "a table is only for lines, on standard output",
        ),
        ("" in (output, rejects), "--output and --rejects need a path"),
    ]
    refuse_misuses(misuses)
    check_prefix(prefix)
    if hint_column is not None:
        hint_column = as_typed(hint_column)
        _check_hint_column(hint_column, reading, per_file)
    weights = checked_priors(priors, model)
    choices: tuple[str, ...] = FIELD_CHOICES[:-1] if reading.columns else FIELD_CHOICES
    if per_file:
        choices = (*RESULT_ATTRIBUTES, "shares", "file")
    job = Job(
        model=os.fspath(model) if model else None,
        languages=languages,
        hint=checked_hint(hint, model),
        hint_column=hint_column,
        priors=None if weights is None else tuple(sorted(weights.items())),
        reading=reading,
        fields=() if is_report and not per_file else _parse_fields(fields, choices),
        top=top,
        spans=spans,
        prefix=prefix,
        keep=keep,
        min_confidence=tuple(thresholds.items()),
        unsure_is_und=unsure is Unsure.UND,
        split=split,
        per_file=per_file,
    )
    arguments: list[Stream] = [locate(name) for name in files or ()]
    if not arguments:
        arguments = [Typed("--text", tuple(map(as_typed, text))) if text else STANDARD_IN]
    run(
        job,
        arguments,
        also_read=option_files(model, priors, min_confidence),
        output=None if summary and not output else locate(output or "-", STANDARD_OUT),
        rejects=locate(rejects, STANDARD_OUT) if rejects else None,
        format=format,
        summary=summary,
        overwrite=overwrite,
        threads=threads,
        cluster=cluster,
    )


def _check_hint_column(name: str, reading: ReadOptions, per_file: bool) -> None:
    misuses = [
        (not name.strip(), "--hint-column needs a name or a number"),
        (not reading.columns, "--hint-column is for records: name their text with --column"),
        (name in reading.columns, "--hint-column must not be a --column of text"),
        (per_file, "--per-file judges a file as one text: give --hint, not --hint-column"),
        (
            reading.header is False and not name.isdigit(),
            "with --no-header, --hint-column takes a number",
        ),
    ]
    refuse_misuses(misuses)


def _parse_fields(fields: str | None, choices: tuple[str, ...]) -> tuple[str, ...] | None:
    if fields is None:
        return None
    names = tuple(dict.fromkeys(fields.lower().replace(",", " ").split()))
    if not names or not set(names) <= set(choices):
        raise typer.BadParameter(f"--fields takes some of {','.join(choices)}")
    return names
