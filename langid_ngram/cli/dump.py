"""`dump`: the letter tables, and the full model's most discriminative n-grams, as files."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from functools import partial
from typing import Annotated

import typer

from langid_ngram.cli.heatmap import print_heat_map
from langid_ngram.cli.options import (
    REPORT_FOLDER,
    DeltaOption,
    LanguagesOption,
    ModelOption,
    ReportFolderOption,
)
from langid_ngram.cli.output import note
from langid_ngram.files.reports import write_reports
from langid_ngram.full.model import FullModel
from langid_ngram.letters.counts import LetterCounts
from langid_ngram.letters.dump import table_data, table_lines
from langid_ngram.letters.model import DEFAULT_DELTA, letter_models
from langid_ngram.tags import language_name
from langid_ngram.visible import visible

Discriminative = Mapping[str, Sequence[tuple[str, float]]]


class TableFormat(StrEnum):
    TEXT = "text"
    JSON = "json"


def dump(
    languages: LanguagesOption = None,
    model: ModelOption = None,
    output: ReportFolderOption = REPORT_FOLDER,
    format: Annotated[
        TableFormat, typer.Option("--format", "-f", case_sensitive=False, help="The files' format.")
    ] = TableFormat.TEXT,
    heat_map: Annotated[
        bool, typer.Option("--heat-map", help="Also draw the letter tables in the terminal.")
    ] = False,
    delta: DeltaOption = DEFAULT_DELTA,
) -> None:
    """Write the models' tables to files.

    They go to FOLDER/models/. unigramEN.txt and bigramEN.txt hold one language's letter
    probabilities, and full.txt has the n-grams that most set each language apart.

    Example: langid-ngram dump -l en,fr --heat-map
    """
    full = FullModel(model)
    discriminative = full.discriminative_ngrams()
    named = None
    if languages is not None:
        selected = full.select(languages)
        named = set(selected.values())
        discriminative = {tag: discriminative[tag] for tag in map(full.tag, sorted(selected))}
    unigram, bigram = letter_models(LetterCounts(model), named, delta)

    reports: dict[str, Callable[[], Iterable[str]]] = {}
    for table in (unigram, bigram):
        for code in table.languages:
            name = table.name + code.upper()
            if format is TableFormat.TEXT:
                reports[f"{name}.txt"] = partial(table_lines, table, code)
            else:
                reports[f"{name}.json"] = partial(_json, table_data(table, code))
    if format is TableFormat.TEXT:
        reports["full.txt"] = partial(_discriminative_lines, discriminative)
    else:
        reports["full.json"] = partial(
            _json, {tag: dict(grams) for tag, grams in discriminative.items()}
        )
    folder = output / "models"
    write_reports(folder, reports, replace_all=False)

    if heat_map:
        for code in unigram.languages:
            tables = unigram.probabilities[code], bigram.probabilities[code]
            print_heat_map(language_name(code), *tables)
    for name in reports:
        print(visible(str(folder / name)))
    if lacking := sorted(set(named or ()).difference(unigram.languages)):
        note(f"There are no letter models for {', '.join(map(language_name, lacking))}")


def _json(data: object) -> list[str]:
    return [json.dumps(data, ensure_ascii=False, indent=2), "\n"]


def _discriminative_lines(discriminative: Discriminative) -> Iterator[str]:
    yield "The n-grams that most set each language apart, in nats. _ is the edge of a word.\n"
    for tag, grams in discriminative.items():
        yield f"\n{language_name(tag).upper()} ({tag})\n"
        for gram, nats in grams:
            yield f"{gram.replace(' ', '_')}\t{nats}\n"
