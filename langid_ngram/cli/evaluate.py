"""`evaluate`: how often each model is right on a labelled file."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from typing import Annotated

import typer

from langid_ngram.batch.spool import GroupedSpool
from langid_ngram.classification.classifier import Classifier
from langid_ngram.classification.macrolanguages import merged_members, merging
from langid_ngram.classification.trace import candidates_note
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
from langid_ngram.cli.output import Format, Row, bar, note, print_rows, print_table
from langid_ngram.cli.progress import progress
from langid_ngram.cli.reading import LabelledOptions, with_option_group
from langid_ngram.corpus.labelled import Labelled, labelled_files, tagged_texts
from langid_ngram.files.reading import Reading
from langid_ngram.letters.model import DEFAULT_DELTA
from langid_ngram.tags import UNDETERMINED, language_name
from langid_ngram.training import evaluation
from langid_ngram.training.evaluation import Calibration, Evaluation, Group

_WORST_CONFUSIONS = 10
_BAR_WIDTH = 20


@with_option_group
def evaluate(
    files: FilesArgument,
    source: LabelledOptions,
    languages: LanguagesOption = None,
    hint: HintOption = None,
    priors: PriorsOption = None,
    model: ModelOption = None,
    format: FormatOption = Format.TABLE,
    html: Annotated[
        bool,
        typer.Option("--html", help="Also write a report for a browser: FOLDER/evaluate.html."),
    ] = False,
    output: ReportFolderOption = REPORT_FOLDER,
    delta: DeltaOption = DEFAULT_DELTA,
) -> None:
    """Score each model on texts whose languages are known.

    Each line of a file is a tag, a tab and a text. For records, name the text with --column.

    Reports accuracy by language and by length, the worst confusions, and how well the confidence
    is calibrated. The letter models are scored only on texts in their candidate languages.

    Example: langid-ngram evaluate input/labelled.tsv -l de,en,es,fr,it
    """
    classifier = chosen_classifier(
        model=model, languages=languages, priors=priors, hint=hint, delta=delta
    )
    reading = labelled_files(files, source.read_options(), note)
    results = _scored(classifier, reading)
    if html:
        from langid_ngram.web.reports import write_evaluation_report

        note(f"Report: {write_evaluation_report(output, reading.sources, classifier, results)}")
    if format is not Format.TABLE:
        rows = ((result.model, *row) for result in results for row in _measures(result))
        print_rows(["model", "measure", "group", "texts", "value"], rows, format)
        return
    _print_groups("Accuracy by language, %", "language", results, _named_languages)
    _print_groups("Accuracy by length, %", "characters", results, lambda result: result.by_length)
    _print_confusions(results)
    if results[-1].calibration:
        _print_calibration(results[-1].calibration)
    _print_summary(results, classifier)


def _scored(classifier: Classifier, reading: Reading) -> list[Evaluation]:
    """What counts as right depends on all the labels, so the texts wait until those are known."""
    languages: dict[str, str] = {}  # Of each label as it is written.
    with closing(GroupedSpool()) as texts:
        for label, language, text in tagged_texts(reading):
            languages[label] = language
            texts.add(language, text)
        merged = merged_members(languages, classifier.detector.languages)
        for macrolanguage in sorted(set(merged.values())):
            members = sorted(code for code in merged if merged[code] == macrolanguage)
            note(f"Counted as {_named(macrolanguage)}: the full model's {', '.join(members)}")
        examples = (Labelled(code, text) for code in texts.groups for text in texts.items(code))
        with progress() as report:
            return evaluation.evaluate(merging(classifier, merged), examples, report)


def _measures(result: Evaluation) -> Iterator[Row]:
    yield "accuracy", None, result.texts, result.accuracy
    yield "mean_accuracy", None, result.texts, result.mean_accuracy
    for group in result.by_language:
        yield "accuracy_by_language", *group
    for group in result.by_length:
        yield "accuracy_by_length", *group
    for language, answer, texts, share in result.confusions:
        yield "confusion", f"{language}>{answer}", texts, share
    if result.calibration:
        error, bins = result.calibration
        yield "calibration_error", None, sum(bin.texts for bin in bins), error
        for low, high, texts, confidence, accuracy in bins:
            yield "bin_confidence", f"{low}-{high}", texts, confidence
            yield "bin_accuracy", f"{low}-{high}", texts, accuracy


def _named(code: str) -> str:
    return f"{code} {language_name(code)}"


def _named_languages(result: Evaluation) -> list[Group]:
    return [group._replace(name=_named(group.name)) for group in result.by_language]


def _print_groups(
    title: str,
    heading: str,
    results: Sequence[Evaluation],
    groups_of: Callable[[Evaluation], Sequence[Group]],
) -> None:
    scores = [{name: 100 * share for name, _, share in groups_of(result)} for result in results]
    rows = [
        [name, texts, *(score.get(name) for score in scores), bar(accuracy, _BAR_WIDTH)]
        for name, texts, accuracy in groups_of(results[-1])
    ]
    columns = [heading, "texts", *(result.model for result in results), ""]
    print_table(columns, rows, title=title, decimals=1)
    print()


def _print_confusions(results: Sequence[Evaluation]) -> None:
    rows = [
        (result.model, _named(language), _named(answer), texts, 100 * share)
        for result in results
        for language, answer, texts, share in result.confusions[:_WORST_CONFUSIONS]
    ]
    if rows:
        columns = ["model", "language", "taken for", "texts", "% of them"]
        print_table(columns, rows, title="Worst confusions", decimals=1)
        print()


def _print_calibration(calibration: Calibration) -> None:
    rows = [(f"{low}-{high}", *rest) for low, high, *rest in calibration.bins]
    title = f"The full model's confidence: expected calibration error {calibration.error:.3f}"
    print_table(["confidence", "texts", "mean given", "share right"], rows, title=title)
    print()


def _print_summary(results: Sequence[Evaluation], classifier: Classifier) -> None:
    rows = [
        (r.model, len(r.candidates), r.texts, 100 * r.accuracy, 100 * r.mean_accuracy)
        for r in results
    ]
    columns = ["model", "candidates", "texts", "of all texts", "mean of languages"]
    print_table(columns, rows, title="Accuracy, %", decimals=1)
    print(f"\n{candidates_note(classifier.letter_candidates)}.")
    print("They are scored on texts in those." if len(results) > 1 else "They had none to score.")
    full = results[-1]
    known = {*full.candidates, UNDETERMINED}
    if lacking := [group.name for group in full.by_language if group.name not in known]:
        print(f"Not among the full model's candidates, so counted wrong: {', '.join(lacking)}.")
