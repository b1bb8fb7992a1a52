"""`classify`: three verdicts and a trace for each sentence of a file."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Annotated

import typer

from langid_ngram.classification.classifier import Classification, Classifier
from langid_ngram.classification.reading import Found, read_sentences
from langid_ngram.classification.trace import MOST_TRACED_CHARACTERS, candidates_note, trace_text
from langid_ngram.cli.classifier import chosen_classifier
from langid_ngram.cli.expecting import HintOption, PriorsOption
from langid_ngram.cli.options import (
    REPORT_FOLDER,
    DeltaOption,
    FilesArgument,
    FormatOption,
    LanguagesOption,
    ModelOption,
    ReportFolderOption,
)
from langid_ngram.cli.output import Format, Row, note, print_rows, print_table
from langid_ngram.cli.reading import TextOptions, with_option_group
from langid_ngram.errors import InputError
from langid_ngram.files.places import Stream
from langid_ngram.files.reading import Reading
from langid_ngram.files.reports import write_reports
from langid_ngram.letters.model import DEFAULT_DELTA
from langid_ngram.tags import UNDETERMINED, language_name

MOST_TRACED_SENTENCES = 10_000


@with_option_group
def classify(
    files: FilesArgument,
    source: TextOptions,
    languages: LanguagesOption = None,
    hint: HintOption = None,
    priors: PriorsOption = None,
    model: ModelOption = None,
    output: ReportFolderOption = REPORT_FOLDER,
    format: FormatOption = Format.TABLE,
    split: Annotated[
        bool, typer.Option("--split", help="Join wrapped lines, and cut the text into sentences.")
    ] = False,
    traces: Annotated[
        bool, typer.Option(help="Write each sentence's trace to FOLDER/sentences/outN.txt.")
    ] = True,
    html: Annotated[
        bool,
        typer.Option("--html", help="Also write a report for a browser: FOLDER/classify.html."),
    ] = False,
    delta: DeltaOption = DEFAULT_DELTA,
) -> None:
    """Give each sentence a verdict from all three models.

    Each line of a file is a sentence. For a table or JSON, name the text with --column. A trace
    of how each verdict was reached is written to the --output folder.

    Example: langid-ngram classify input/sentences.txt -l en,fr,it,pt
    """
    classifier = chosen_classifier(
        model=model, languages=languages, priors=priors, hint=hint, delta=delta
    )
    reading = Reading(files, source.read_options(unnamed="only column"), note)
    sentences: Iterable[Found] = read_sentences(reading, split)
    folder = output / "sentences"
    if traces:
        sentences = _within_trace_limits(sentences)
        _write_traces(classifier, sentences, folder, reading.sources)
    results: Iterable[tuple[int, Found, Classification]] = (
        (number, sentence, classifier.classify(sentence.text))
        for number, sentence in enumerate(sentences, 1)
    )
    if html:
        from langid_ngram.web.reports import write_classification_report

        results = list(results)
        texts = ((sentence.text, verdicts) for _, sentence, verdicts in results)
        page = write_classification_report(
            output, reading.sources, classifier, texts, traces=traces
        )
    # A sentence's file and column are given only where there is more than one.
    is_one_file = len(reading.inputs) == 1 and reading.inputs[0].named
    places = ["file"] * (not is_one_file) + ["column"] * (len(reading.options.columns) > 1)
    if format is Format.TABLE:
        _print_verdict_table(results, classifier, places)
    else:
        rows = (
            (number, sentence.line, sentence.text, *verdicts, *_where(sentence, places))
            for number, sentence, verdicts in results
        )
        print_rows(["number", "line", "sentence", *Classification._fields, *places], rows, format)
    if traces:
        note(f"Traces: {folder / 'outN.txt'}, where N is the sentence's number")
    if html:
        note(f"Report: {page}")


def _within_trace_limits(sentences: Iterable[Found]) -> list[Found]:
    kept: list[Found] = []
    characters = 0
    for sentence in sentences:
        kept.append(sentence)
        characters += len(sentence.text)
        if len(kept) > MOST_TRACED_SENTENCES or characters > MOST_TRACED_CHARACTERS:
            name = sentence.file if sentence.file == kept[0].file else "the input"
            raise InputError(
                f"{name} is too long to trace (over {MOST_TRACED_SENTENCES:,} "
                f"sentences or {MOST_TRACED_CHARACTERS:,} characters): add --no-traces"
            )
    return kept


def _write_traces(
    classifier: Classifier, sentences: Iterable[Found], folder: Path, inputs: Sequence[Stream]
) -> None:
    def report(text: str) -> Iterator[str]:
        return trace_text(classifier.trace(text))

    reports = {
        f"out{number}.txt": partial(report, sentence.text)
        for number, sentence in enumerate(sentences, 1)
    }
    write_reports(folder, reports, replace_all=True, inputs=inputs)


def _where(sentence: Found, places: Sequence[str]) -> list[str]:
    return [getattr(sentence, place) for place in places]


def _print_verdict_table(
    results: Iterable[tuple[int, Found, Classification]],
    classifier: Classifier,
    places: Sequence[str],
) -> None:
    any_outside = False

    def rows() -> Iterator[Row]:
        nonlocal any_outside
        for number, sentence, verdicts in results:
            unigram, bigram, full = map(_verdict_name, verdicts[:3])
            mark = "*" if verdicts.outside_candidates else ""
            any_outside |= verdicts.outside_candidates
            verdict = unigram + mark, bigram + mark, full, verdicts.confidence
            yield number, *verdict, *_where(sentence, places), sentence.text

    columns = ["#", "unigram", "bigram", "full", "confidence", *places, "sentence"]
    print_table(columns, rows())
    print(f"\n{candidates_note(classifier.letter_candidates)}.")
    if any_outside:
        print("* The full model finds a language outside those, so they cannot agree with it.")


@cache
def _verdict_name(language: str) -> str:
    return language if language == UNDETERMINED else language_name(language)
