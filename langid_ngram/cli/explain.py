"""`explain`: one text's trace, laid out for a terminal."""

import sys
from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import cycle
from typing import Annotated

import typer

from langid_ngram import Span
from langid_ngram.classification.classifier import LetterTrace, Trace
from langid_ngram.classification.trace import (
    MOST_TRACED_CHARACTERS,
    NO_FULL_VERDICT,
    WORD_END,
    candidates_note,
    confidence_notes,
    outside_note,
    trace_json,
    trace_text,
)
from langid_ngram.cli.classifier import chosen_classifier
from langid_ngram.cli.expecting import HintOption, PriorsOption
from langid_ngram.cli.options import (
    DeltaOption,
    EncodingOption,
    LanguagesOption,
    ModelOption,
    as_typed,
)
from langid_ngram.cli.output import Row, console, print_table, use_utf8_for_programs
from langid_ngram.errors import InputError
from langid_ngram.files.options import ReadOptions
from langid_ngram.files.places import STANDARD_NAME
from langid_ngram.files.text import read_text
from langid_ngram.full.explanation import Explanation
from langid_ngram.letters.model import DEFAULT_DELTA, LetterModel, notation
from langid_ngram.tags import UNDETERMINED, language_name
from langid_ngram.visible import visible

_MOST_COLUMNS = 3
_COLOURS = ("cyan", "yellow", "magenta", "green", "blue", "red")


class TraceFormat(StrEnum):
    TABLE = "table"
    TEXT = "text"
    JSONL = "jsonl"


def explain(
    words: Annotated[
        list[str], typer.Argument(metavar="TEXT", help="The text, or - for standard input.")
    ],
    languages: LanguagesOption = None,
    hint: HintOption = None,
    priors: PriorsOption = None,
    model: ModelOption = None,
    format: Annotated[
        TraceFormat,
        typer.Option(
            "--format",
            "-f",
            case_sensitive=False,
            help="Print tables, the trace that `classify` writes, or JSON.",
        ),
    ] = TraceFormat.TABLE,
    encoding: EncodingOption = "utf-8",
    delta: DeltaOption = DEFAULT_DELTA,
) -> None:
    """Show how each model reaches its verdict on one text.

    Example: langid-ngram explain "Velvet robes are incredibly awesome."
    """
    classifier = chosen_classifier(
        model=model, languages=languages, priors=priors, hint=hint, delta=delta
    )
    text = as_typed(" ".join(words))
    if text == STANDARD_NAME:
        text = read_text(STANDARD_NAME, ReadOptions(encoding=encoding)).strip()
    if len(text) > MOST_TRACED_CHARACTERS:
        raise InputError(
            f"the text is too long to trace (over {MOST_TRACED_CHARACTERS:,} characters): "
            "use `langid-ngram detect`"
        )
    trace = classifier.trace(text)
    if format is TraceFormat.TEXT:
        sys.stdout.writelines(trace_text(trace))
    elif format is TraceFormat.JSONL:
        use_utf8_for_programs()
        sys.stdout.writelines(trace_json(trace))
    else:
        for letter_model, letters in zip(classifier.letter_models, trace.letters, strict=True):
            _print_letters(letter_model, letters)
        _print_words(trace.full)
        _print_spans(text, classifier.detector.spans(text, classifier.hint))
        _print_verdicts(trace)


class _Lead:
    """Says who leads, but only when that has changed."""

    def __init__(self) -> None:
        self._leaders: Sequence[str] = ()

    def change(self, leaders: Sequence[str]) -> str:
        if leaders == self._leaders:
            return ""
        self._leaders = leaders
        return f"< {language_name(leaders[0])} leads" if len(leaders) == 1 else "< a tie"


def _print_letters(model: LetterModel, trace: LetterTrace) -> None:
    scores = trace.verdict.scores
    if not scores:
        return
    shown = sorted(sorted(range(len(scores)), key=lambda index: -scores[index])[:_MOST_COLUMNS])
    lead = _Lead()
    rows = (
        [
            notation(step.gram),
            *(value for i in shown for value in (step.probabilities[i], step.running[i])),
            lead.change(model.leaders(step.running)),
        ]
        for step in trace.steps
    )
    columns = [name for i in shown for name in (f"P {model.languages[i]}", "sum")]
    title = f"{model.name.upper()} MODEL: each probability, and the sum of log10 P so far"
    if len(shown) < len(scores):
        title += f" (best {len(shown)} of {len(scores)})"
    print_table(["", *columns, ""], rows, title=title, decimals=4)
    print()


def _print_words(explanation: Explanation) -> None:
    languages = explanation.languages
    if not languages:
        return
    lead = _Lead()

    def scored(terms: Sequence[float], running: Sequence[float]) -> list[object]:
        leaders = [code for code, s in zip(languages, running, strict=True) if s == max(running)]
        pairs = zip(terms, running, strict=True)
        return [*(value for pair in pairs for value in pair), lead.change(leaders)]

    def rows() -> Iterator[Row]:
        yield ["(prior)", "", *scored(explanation.priors, explanation.priors)]
        for word in explanation.words:
            source = f"{word.source}, half" if 0 < word.weight < 1 else word.source
            yield [word.word, source, *scored(word.evidence, word.running)]
            for letter, scores in word.letters:
                cells = [value for score in scores for value in (score, None)]
                yield [f"  {WORD_END if letter == ' ' else letter}", "share", *cells, ""]

    columns = [name for code in languages for name in (code, "sum")]
    title = "FULL MODEL: each word's evidence in nats, and the sum so far, for the leaders"
    print_table(["word", "", *columns, ""], rows(), title=title, decimals=2)
    print()


def _print_spans(text: str, spans: Sequence[Span]) -> None:
    from rich.text import Text

    colours = dict(zip(dict.fromkeys(span.language for span in spans), cycle(_COLOURS)))
    line = Text()
    for start, end, language, _ in spans:
        stretch = " ".join(text[start:end].split())
        line.append(f"[{language}]", f"reverse {colours[language]}")
        line.append(f" {visible(stretch)} ", colours[language])
    line.rstrip()
    console().print(line, end="\n\n", soft_wrap=True)


def _print_verdicts(trace: Trace) -> None:
    verdicts = trace.classification
    mark = "*" if verdicts.outside_candidates else ""
    rows = [
        (letters.model, _named(letters.verdict.language, letters.verdict.reason) + mark)
        for letters in trace.letters
    ]
    full = _named(verdicts.full, NO_FULL_VERDICT)
    if verdicts.full != UNDETERMINED:
        full += f", with confidence {verdicts.confidence:.3f}"
    print_table(["model", "verdict"], [*rows, ("full", full)])
    if notes := confidence_notes(trace.full):
        print("", *notes, sep="\n")
    print(f"\n{candidates_note(verdicts.letter_candidates)}.")
    if mark:
        print(f"* {outside_note(verdicts)}.")


def _named(language: str, reason: str) -> str:
    return f"{language}: {reason}" if language == UNDETERMINED else language_name(language)
