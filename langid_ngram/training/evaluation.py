"""Scores the three models on labelled texts. The results are plain data, ready to be shown."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable
from statistics import fmean
from typing import NamedTuple

from langid_ngram.classification.classifier import Classifier
from langid_ngram.corpus.labelled import Labelled
from langid_ngram.letters.folding import fold
from langid_ngram.tags import UNDETERMINED

CALIBRATION_BINS = 10

_LONGEST = (10, 20, 50, 100, 200)
_LENGTH_LABELS = ("1-10", "11-20", "21-50", "51-100", "101-200", "over 200")
_REPORT_EVERY = 1000


class Group(NamedTuple):
    name: str
    texts: int
    accuracy: float  # From 0 to 1, like every share here.


class Confusion(NamedTuple):
    language: str
    answer: str
    texts: int
    share: float  # Of that language's texts.


class CalibrationBin(NamedTuple):
    low: float
    high: float
    texts: int
    confidence: float  # The mean of those given.
    accuracy: float


class Calibration(NamedTuple):
    error: float  # The gap between confidence and accuracy, averaged over the texts.
    bins: tuple[CalibrationBin, ...]


class Evaluation(NamedTuple):
    model: str
    candidates: tuple[str, ...]
    texts: int
    accuracy: float
    mean_accuracy: float  # Each language weighs the same.
    by_language: tuple[Group, ...]
    by_length: tuple[Group, ...]  # In characters.
    confusions: tuple[Confusion, ...]  # Every kind of error, commonest first.
    calibration: Calibration | None  # The letter models give no confidence.


class _Tally:
    def __init__(self) -> None:
        self._answers: Counter[tuple[str, str, int]] = Counter()

    def __bool__(self) -> bool:
        return bool(self._answers)

    def add(self, example: Labelled, answer: str) -> None:
        self._answers[example.language, answer, bisect_left(_LONGEST, len(example.text))] += 1

    def evaluation(
        self, model: str, candidates: tuple[str, ...], calibration: Calibration | None = None
    ) -> Evaluation:
        by_language = self._groups(lambda language, length: language)
        by_length = self._groups(lambda language, length: _LENGTH_LABELS[length])
        errors: Counter[tuple[str, str]] = Counter()
        for (language, answer, _), texts in sorted(self._answers.items()):
            if answer != language:
                errors[language, answer] += texts
        total = self._answers.total()
        return Evaluation(
            model,
            candidates,
            texts=total,
            accuracy=1 - errors.total() / total,
            mean_accuracy=fmean(group.accuracy for group in by_language.values()),
            by_language=tuple(sorted(by_language.values())),
            by_length=tuple(by_length[label] for label in _LENGTH_LABELS if label in by_length),
            confusions=tuple(
                Confusion(language, answer, texts, texts / by_language[language].texts)
                for (language, answer), texts in errors.most_common()
            ),
            calibration=calibration,
        )

    def _groups(self, name_of: Callable[[str, int], str]) -> dict[str, Group]:
        texts: Counter[str] = Counter()
        right: Counter[str] = Counter()
        for (language, answer, length), count in self._answers.items():
            texts[name_of(language, length)] += count
            right[name_of(language, length)] += count * (answer == language)
        return {name: Group(name, count, right[name] / count) for name, count in texts.items()}


def calibrate(answers: Counter[tuple[float, bool]]) -> Calibration:
    """Bin answers, counted by their confidence and by whether they were right."""
    sums = [[0.0, 0.0, 0.0] for _ in range(CALIBRATION_BINS)]
    for (confidence, is_right), texts in answers.items():
        row = sums[min(int(confidence * CALIBRATION_BINS), CALIBRATION_BINS - 1)]
        row[0] += texts
        row[1] += texts * confidence
        row[2] += texts * is_right
    bins = tuple(
        CalibrationBin(
            index / CALIBRATION_BINS, (index + 1) / CALIBRATION_BINS, int(n), given / n, right / n
        )
        for index, (n, given, right) in enumerate(sums)
        if n
    )
    gaps = [abs(bin.confidence - bin.accuracy) for bin in bins]
    return Calibration(fmean(gaps, [bin.texts for bin in bins]), bins)


def evaluate(
    classifier: Classifier,
    examples: Iterable[Labelled],
    report: Callable[[str, int, int], None] | None = None,
) -> list[Evaluation]:
    """An evaluation for each model that had texts to score.

    The full model is scored on every text, so a language that it lacks counts as wrong. The letter
    models are scored on the texts in their few candidates.
    """
    candidates = classifier.letter_candidates
    letters = {model: _Tally() for model in classifier.letter_models}
    full = _Tally()
    confidences: Counter[tuple[float, bool]] = Counter()
    for done, example in enumerate(examples, 1):
        answer, confidence, _ = classifier.detector.detect(example.text)
        full.add(example, answer)
        if answer != UNDETERMINED:  # Its confidence is always 0, and claims nothing.
            confidences[confidence, answer == example.language] += 1
        if example.language in candidates and len(candidates) > 1:
            folded = fold(example.text)
            for model, tally in letters.items():
                tally.add(example, model.verdict(folded).language)
        if report and done % _REPORT_EVERY == 0:
            report("Scoring texts", done, 0)
    results = [
        tally.evaluation(model.name, candidates) for model, tally in letters.items() if tally
    ]
    if full:
        calibration = calibrate(confidences) if confidences else None
        results.append(full.evaluation("full", classifier.detector.languages, calibration))
    return results
