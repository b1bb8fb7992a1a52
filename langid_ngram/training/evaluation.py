"""A model's figures, from counts of its answers. The results are plain data, ready to be shown."""

from bisect import bisect_left
from collections import Counter
from statistics import fmean
from typing import NamedTuple
from unicodedata import normalize

from langid_ngram.tags import UNDETERMINED

CALIBRATION_BINS = 10
THRESHOLDS = (0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.98, 0.99, 0.999)

_LONGEST = (10, 20, 50, 100, 200)
_LENGTH_LABELS = ("1-10", "11-20", "21-50", "51-100", "101-200", "over 200")


class Outcome(NamedTuple):
    language: str
    answer: str
    length_group: int
    confidence: float | None = None  # The letter models give none.


class Group(NamedTuple):
    name: str
    texts: int
    accuracy: float  # From 0 to 1, like every share here.


class LanguageScores(NamedTuple):
    language: str
    texts: int
    accuracy: float  # Also called recall.
    answers: int  # How many texts were given this language, rightly or not.
    precision: float
    f1: float
    false_positive_rate: float  # The share of the other languages' texts that were given it.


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


class Threshold(NamedTuple):
    """What is left when only the answers of at least this confidence are kept."""

    confidence: float
    texts: int
    coverage: float  # Their share of all texts.
    precision: float | None  # None if no answer is left.


class Evaluation(NamedTuple):
    model: str
    candidates: tuple[str, ...]
    texts: int
    accuracy: float
    # In these four, each of the labels' languages weighs the same.
    mean_accuracy: float
    macro_precision: float
    macro_f1: float
    macro_false_positive_rate: float
    by_language: tuple[LanguageScores, ...]
    by_length: tuple[Group, ...]  # In characters.
    confusions: tuple[Confusion, ...]  # Every kind of error, commonest first.
    calibration: Calibration | None
    thresholds: tuple[Threshold, ...]


def length_group(text: str) -> int:
    return bisect_left(_LONGEST, len(normalize("NFC", text)))


def evaluation(model: str, candidates: tuple[str, ...], outcomes: Counter[Outcome]) -> Evaluation:
    pairs: Counter[tuple[str, str]] = Counter()
    confidences: Counter[tuple[float, bool]] = Counter()
    for (language, answer, _, confidence), texts in outcomes.items():
        pairs[language, answer] += texts
        if confidence is not None and answer != UNDETERMINED:  # That answer claims nothing.
            confidences[confidence, answer == language] += texts
    total = pairs.total()
    by_language = _by_language(pairs)
    sizes = {scores.language: scores.texts for scores in by_language}
    confusions = [
        Confusion(language, answer, texts, texts / sizes[language])
        for (language, answer), texts in sorted(pairs.items(), key=lambda one: (-one[1], one[0]))
        if answer != language
    ]
    return Evaluation(
        model,
        candidates,
        texts=total,
        accuracy=sum(pairs[language, language] for language in sizes) / total,
        mean_accuracy=fmean(scores.accuracy for scores in by_language),
        macro_precision=fmean(scores.precision for scores in by_language),
        macro_f1=fmean(scores.f1 for scores in by_language),
        macro_false_positive_rate=fmean(scores.false_positive_rate for scores in by_language),
        by_language=by_language,
        by_length=_by_length(outcomes),
        confusions=tuple(confusions),
        calibration=calibrate(confidences) if confidences else None,
        thresholds=_thresholds(confidences, total) if confidences else (),
    )


def calibrate(answers: Counter[tuple[float, bool]]) -> Calibration:
    """Bin answers, counted by their confidence and by whether they were right."""
    sums = [[0.0, 0.0, 0.0] for _ in range(CALIBRATION_BINS)]
    for (confidence, is_right), texts in sorted(answers.items()):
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


def _by_language(pairs: Counter[tuple[str, str]]) -> tuple[LanguageScores, ...]:
    """A share of nothing is 0, as in scikit-learn."""
    labelled: Counter[str] = Counter()
    answered: Counter[str] = Counter()
    for (language, answer), texts in pairs.items():
        labelled[language] += texts
        answered[answer] += texts
    total = labelled.total()

    def scores(language: str) -> LanguageScores:
        texts, answers, right = labelled[language], answered[language], pairs[language, language]
        return LanguageScores(
            language,
            texts,
            accuracy=right / texts,
            answers=answers,
            precision=right / max(answers, 1),
            f1=2 * right / (texts + answers),
            false_positive_rate=(answers - right) / max(total - texts, 1),
        )

    return tuple(map(scores, sorted(labelled)))


def _by_length(outcomes: Counter[Outcome]) -> tuple[Group, ...]:
    texts: Counter[int] = Counter()
    right: Counter[int] = Counter()
    for (language, answer, length, _), count in outcomes.items():
        texts[length] += count
        right[length] += count * (answer == language)
    return tuple(Group(_LENGTH_LABELS[n], texts[n], right[n] / texts[n]) for n in sorted(texts))


def _thresholds(answers: Counter[tuple[float, bool]], total: int) -> tuple[Threshold, ...]:
    def at(least: float) -> Threshold:
        kept = right = 0
        for (confidence, is_right), texts in answers.items():
            if confidence >= least:
                kept += texts
                right += texts * is_right
        return Threshold(least, kept, kept / total, right / kept if kept else None)

    return tuple(map(at, THRESHOLDS))
