"""What `evaluate` writes for programs: a row for each figure, and a row for each mistake."""

from collections.abc import Iterable, Iterator, Sequence

import typer

from langid_ngram.cli.output import Format, Row, note, print_rows
from langid_ngram.cli.saving import save_rows
from langid_ngram.files.compression import split_suffixes
from langid_ngram.files.locating import locate
from langid_ngram.files.places import STANDARD_OUT, Stream
from langid_ngram.files.protecting import check_no_input_is_written
from langid_ngram.training.evaluation import Evaluation
from langid_ngram.training.scoring import Mistake, Scores

_FORMATS = {
    ".tsv": Format.TSV,
    ".txt": Format.TSV,
    ".csv": Format.CSV,
    ".jsonl": Format.JSONL,
    ".ndjson": Format.JSONL,
}
_WHOLE_MEASURES = (
    "accuracy",
    "mean_accuracy",
    "macro_precision",
    "macro_f1",
    "macro_false_positive_rate",
)


def print_measures(scores: Scores, format: Format) -> None:
    for warning in scores.lacking_notes():
        note(warning)
    rows = ((result.model, *row) for result in scores.evaluations for row in _measures(result))
    print_rows(["model", "measure", "group", "texts", "value"], rows, format)


def mistakes_target(name: str, inputs: Sequence[Stream]) -> Stream:
    target = locate(name, STANDARD_OUT)
    if split_suffixes(target.file_name)[0] not in _FORMATS:
        raise typer.BadParameter("--mistakes takes a file whose name ends in .tsv, .csv or .jsonl")
    check_no_input_is_written(inputs, [target], "file for --mistakes")
    return target


def write_mistakes(target: Stream, mistakes: Iterable[Mistake]) -> None:
    format = _FORMATS[split_suffixes(target.file_name)[0]]
    save_rows(target, Mistake._fields, mistakes, format)


def _measures(result: Evaluation) -> Iterator[Row]:
    for measure in _WHOLE_MEASURES:
        yield measure, None, result.texts, getattr(result, measure)
    for language, texts, accuracy, answers, precision, f1, false_positives in result.by_language:
        yield "accuracy_by_language", language, texts, accuracy
        yield "precision_by_language", language, answers, precision
        yield "f1_by_language", language, texts, f1
        yield "false_positive_rate_by_language", language, result.texts - texts, false_positives
    for group in result.by_length:
        yield "accuracy_by_length", *group
    for language, answer, texts, share in result.confusions:
        yield "confusion", f"{language}>{answer}", texts, share
    for threshold in result.thresholds:
        least = str(threshold.confidence)
        yield "coverage_at_threshold", least, result.texts, threshold.coverage
        if threshold.precision is not None:
            yield "precision_at_threshold", least, threshold.texts, threshold.precision
    if result.calibration:
        error, bins = result.calibration
        yield "calibration_error", None, sum(bin.texts for bin in bins), error
        for low, high, texts, confidence, accuracy in bins:
            yield "bin_confidence", f"{low}-{high}", texts, confidence
            yield "bin_accuracy", f"{low}-{high}", texts, accuracy
