"""What `evaluate` prints for people."""

from collections.abc import Sequence

from langid_ngram.cli.output import Row, bar, print_table
from langid_ngram.training.evaluation import Calibration, Evaluation
from langid_ngram.training.scoring import Scores, named

_WORST_CONFUSIONS = 10
_BAR_WIDTH = 20


def print_tables(scores: Scores) -> None:
    results, full = scores.evaluations, scores.evaluations[-1]
    _print_languages(full)
    if len(results) > 1:
        _print_letter_models(results)
    _print_lengths([result for result in results if result.texts == full.texts])
    _print_confusions(results)
    if full.calibration:
        _print_calibration(full.calibration)
        _print_thresholds(full)
    _print_summary(results)
    for line in (*scores.letter_notes(), *scores.lacking_notes()):
        print(line)


def _print(title: str, columns: Sequence[str], rows: Sequence[Row], decimals: int = 1) -> None:
    print_table(columns, rows, title=title, decimals=decimals)
    print()


class _Rate(float):
    """A percentage that is often tiny, and so is shown to three significant digits."""

    def __format__(self, spec: str) -> str:
        decimals = 2 - int(f"{float(self):.2e}".partition("e")[2])
        return f"{float(self):.{decimals}f}" if self else "0"


def _print_languages(full: Evaluation) -> None:
    rows = [
        (named(code), texts, 100 * precision, 100 * recall, 100 * f1, _Rate(100 * false_positives))
        for code, texts, recall, _, precision, f1, false_positives in full.by_language
    ]
    columns = ["language", "texts", "precision", "recall", "F1", "false positive rate"]
    _print("The full model by language, %", columns, rows)


def _print_letter_models(results: Sequence[Evaluation]) -> None:
    recalls = [{one.language: one.accuracy for one in result.by_language} for result in results]
    rows = [
        (named(code), texts, *(100 * recall[code] for recall in recalls))
        for code, texts, *_ in results[0].by_language
    ]
    columns = ["language", "texts", *(result.model for result in results)]
    _print("Accuracy in the letter models' languages, %", columns, rows)


def _print_lengths(results: Sequence[Evaluation]) -> None:
    """`results` are of the same texts."""
    rows = [
        (*full[:2], *(100 * one.accuracy for one in (*others, full)), bar(full[2], _BAR_WIDTH))
        for *others, full in zip(*(result.by_length for result in results), strict=True)
    ]
    columns = ["characters", "texts", *(result.model for result in results), ""]
    _print("Accuracy by length, %", columns, rows)


def _print_confusions(results: Sequence[Evaluation]) -> None:
    rows = [
        (result.model, named(language), named(answer), texts, 100 * share)
        for result in results
        for language, answer, texts, share in result.confusions[:_WORST_CONFUSIONS]
    ]
    if rows:
        _print("Worst confusions", ["model", "language", "taken for", "texts", "% of them"], rows)


def _print_calibration(calibration: Calibration) -> None:
    rows = [(f"{low}-{high}", *rest) for low, high, *rest in calibration.bins]
    title = f"The full model's confidence: expected calibration error {calibration.error:.3f}"
    _print(title, ["confidence", "texts", "mean given", "share right"], rows, decimals=3)


def _print_thresholds(full: Evaluation) -> None:
    rows = [
        (str(least), texts, 100 * coverage, precision and 100 * precision)
        for least, texts, coverage, precision in full.thresholds
    ]
    title = "The full model's answers with at least this confidence, %"
    _print(title, ["threshold", "texts kept", "coverage", "precision"], rows, decimals=2)


def _print_summary(results: Sequence[Evaluation]) -> None:
    rows = [
        (
            result.model,
            len(result.candidates),
            result.texts,
            *(100 * share for share in (result.accuracy, result.mean_accuracy, result.macro_f1)),
            _Rate(100 * result.macro_false_positive_rate),
        )
        for result in results
    ]
    columns = ["model", "candidates", "texts", "accuracy", "macro recall", "macro F1", "macro FPR"]
    _print("In all, %. A macro figure is the mean of the languages' figures.", columns, rows)
