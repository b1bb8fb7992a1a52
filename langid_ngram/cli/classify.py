"""`classify`: three verdicts and a trace for each sentence of a file."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from langid_ngram.batch.settings import RECORD_SUFFIXES, Kind
from langid_ngram.classification.classifier import Classification, Classifier
from langid_ngram.classification.trace import MOST_TRACED_CHARACTERS, candidates_note, trace_text
from langid_ngram.cli.options import (
    REPORT_FOLDER,
    DeltaOption,
    EncodingOption,
    FormatOption,
    LanguagesOption,
    ModelOption,
    ReportFolderOption,
)
from langid_ngram.cli.output import Format, Row, note, print_rows, print_table
from langid_ngram.corpus.cells import column_lines
from langid_ngram.corpus.sentences import Sentence, line_sentences, split_sentences
from langid_ngram.errors import InputError
from langid_ngram.files.reports import write_reports
from langid_ngram.files.text import display_name, read_lines, uncompressed_name
from langid_ngram.letters.model import DEFAULT_DELTA
from langid_ngram.tags import UNDETERMINED, language_name

MOST_TRACED_SENTENCES = 10_000


def classify(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A sentence a line; - is standard input.")
    ],
    languages: LanguagesOption = None,
    model: ModelOption = None,
    output: ReportFolderOption = REPORT_FOLDER,
    format: FormatOption = Format.TABLE,
    split: Annotated[
        bool, typer.Option("--split", help="Cut wrapped prose into sentences.")
    ] = False,
    traces: Annotated[
        bool, typer.Option(help="Write each sentence's trace to FOLDER/sentences/outN.txt.")
    ] = True,
    html: Annotated[
        bool,
        typer.Option("--html", help="Also write a report for a browser: FOLDER/classify.html."),
    ] = False,
    encoding: EncodingOption = "utf-8",
    delta: DeltaOption = DEFAULT_DELTA,
) -> None:
    """Give each sentence a verdict from all three models, and a trace.

    Example: langid-ngram classify input/sentences.txt -l en,fr,it,pt
    """
    classifier = Classifier(model=model, languages=languages, delta=delta)
    sentences: Iterable[Sentence] = _read_sentences(file, encoding, split)
    folder = output / "sentences"
    if traces:
        sentences = _within_trace_limits(sentences, file)
        _write_traces(classifier, sentences, folder, file)
    if html:
        from langid_ngram.web.reports import write_classification_report

        sentences = list(sentences)
        page = write_classification_report(output, file, classifier, sentences, traces=traces)
    results = (
        (number, sentence, classifier.classify(sentence.text))
        for number, sentence in enumerate(sentences, 1)
    )
    if format is Format.TABLE:
        _print_verdict_table(results, classifier)
    else:
        rows = ((number, *sentence, *verdicts) for number, sentence, verdicts in results)
        print_rows(["number", "line", "sentence", *Classification._fields], rows, format)
    if traces:
        note(f"Traces: {folder / 'outN.txt'}, where N is the sentence's number")
    if html:
        note(f"Report: {page}")


def _read_sentences(file: Path, encoding: str, split: bool) -> Iterator[Sentence]:
    lines = read_lines(file, encoding)
    kind = RECORD_SUFFIXES.get(Path(uncompressed_name(file)).suffix.lower())
    if kind in (Kind.JSONL, Kind.PARQUET):
        raise InputError(f"{file} holds records: use `langid-ngram detect` with --column")
    if kind:
        lines = column_lines(lines)
    sentences = (split_sentences if split else line_sentences)(lines)
    first = next(sentences, None)
    if first is None:
        raise InputError(f"{display_name(file)} is empty: it needs a sentence on each line")
    return chain([first], sentences)


def _within_trace_limits(sentences: Iterable[Sentence], file: Path) -> list[Sentence]:
    kept: list[Sentence] = []
    characters = 0
    for sentence in sentences:
        kept.append(sentence)
        characters += len(sentence.text)
        if len(kept) > MOST_TRACED_SENTENCES or characters > MOST_TRACED_CHARACTERS:
            raise InputError(
                f"{display_name(file)} is too long to trace (over {MOST_TRACED_SENTENCES:,} "
                f"sentences or {MOST_TRACED_CHARACTERS:,} characters): add --no-traces"
            )
    return kept


def _write_traces(
    classifier: Classifier, sentences: Iterable[Sentence], folder: Path, file: Path
) -> None:
    def report(text: str) -> Iterator[str]:
        return trace_text(classifier.trace(text))

    reports = {
        f"out{number}.txt": partial(report, sentence.text)
        for number, sentence in enumerate(sentences, 1)
    }
    write_reports(folder, reports, replace_all=True, source=file)


def _print_verdict_table(
    results: Iterable[tuple[int, Sentence, Classification]], classifier: Classifier
) -> None:
    any_outside = False

    def rows() -> Iterator[Row]:
        nonlocal any_outside
        for number, sentence, verdicts in results:
            unigram, bigram, full = map(_verdict_name, verdicts[:3])
            mark = "*" if verdicts.outside_candidates else ""
            any_outside |= verdicts.outside_candidates
            yield number, unigram + mark, bigram + mark, full, verdicts.confidence, sentence.text

    columns = ["#", "unigram", "bigram", "full", "confidence", "sentence"]
    print_table(columns, rows())
    print(f"\n{candidates_note(classifier.letter_candidates)}.")
    if any_outside:
        print("* The full model finds a language outside those, so they cannot agree with it.")


def _verdict_name(language: str) -> str:
    return language if language == UNDETERMINED else language_name(language)
