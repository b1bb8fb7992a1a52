"""One text's trace, cut down to what the page and the reports draw. Offsets count code points."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from math import ceil
from typing import TypeVar

from langid_ngram import Detector
from langid_ngram.classification.classifier import Classifier, LetterTrace
from langid_ngram.classification.trace import NO_FULL_VERDICT, candidates_note, outside_note
from langid_ngram.full.explanation import Explanation, WordEvidence
from langid_ngram.letters.folding import fold
from langid_ngram.tags import UNDETERMINED
from langid_ngram.web.limits import MOST_TRACED_CHARACTERS

LEADERS = 5
# A chart is about this many pixels wide.
_MOST_POINTS = 1000

_Point = tuple[int, Sequence[float]]
_Value = TypeVar("_Value")


def sketch(classifier: Classifier, text: str) -> dict[str, object]:
    trace = classifier.trace(text)
    verdicts, candidates = trace.classification, classifier.letter_candidates
    spans = classifier.detector.spans(text)
    explanation = _explain(classifier.detector, text, {span.language for span in spans})
    models = [
        {
            "model": letters.model,
            "language": letters.verdict.language,
            "reason": letters.verdict.reason,
            **_letter_curves(text, letters, model.order, candidates),
        }
        for model, letters in zip(classifier.letter_models, trace.letters, strict=True)
    ]
    full = {
        "model": "full",
        "language": verdicts.full,
        "reason": NO_FULL_VERDICT if verdicts.full == UNDETERMINED else "",
        **_full_curves(classifier.detector, text, explanation),
    }
    ranking = classifier.detector.rank(text, LEADERS) if explanation.languages else []
    return {
        "text": text,
        "confidence": verdicts.confidence,
        "models": [*models, full],
        "candidates_note": candidates_note(candidates),
        "outside_note": outside_note(verdicts) if verdicts.outside_candidates else "",
        "ranking": [(result.language, result.confidence) for result in ranking],
        "spans": spans,
        "words": [
            (word.start, word.end, word.source, word.weight, _rounded(word.evidence))
            for word in explanation.words
        ],
    }


def _explain(detector: Detector, text: str, written: set[str]) -> Explanation:
    """For the winner, the languages written in the text however far they trail, and the next."""
    leading = detector.explain(text, LEADERS)
    if written <= {UNDETERMINED, *leading.languages} or len(text) > MOST_TRACED_CHARACTERS:
        return leading
    whole = detector.explain(text, len(detector.languages))
    places = range(len(whole.languages))
    wanted = sorted(places, key=lambda place: place > 0 and whole.languages[place] not in written)
    kept = sorted(wanted[:LEADERS])

    def pick(row: tuple[_Value, ...]) -> tuple[_Value, ...]:
        return tuple(row[place] for place in kept)

    words = tuple(
        word._replace(evidence=pick(word.evidence), running=pick(word.running), letters=())
        for word in whole.words
    )
    return Explanation(
        whole.result, pick(whole.languages), pick(whole.priors), pick(whole.totals), words
    )


def _letter_curves(
    text: str, trace: LetterTrace, order: int, candidates: Sequence[str]
) -> dict[str, object]:
    totals = trace.verdict.scores
    if not totals:
        return _curves([], [])
    best = sorted(range(len(totals)), key=lambda index: -totals[index])[:LEADERS]
    stride = ceil(len(text) / _MOST_POINTS)
    running: Sequence[float] = [0.0] * len(totals)
    points: list[_Point] = []
    scored = order - 1
    for offset, letters in enumerate(accumulate(map(_folded_length, text[:-1]), initial=0)):
        while scored < letters and (step := next(trace.steps, None)):
            running, scored = step.running, scored + 1
        if offset % stride == 0:
            points.append((offset, running))
    points.append((len(text), totals))
    leading = [(offset, [scores[index] for index in best]) for offset, scores in points]
    return _curves([candidates[index] for index in best], leading)


def _full_curves(detector: Detector, text: str, explanation: Explanation) -> dict[str, object]:
    """A point for each character, or for each few words where that would not show."""
    languages, words = explanation.languages, explanation.words
    if not languages:
        return _curves([], [])
    if len(text) > _MOST_POINTS:
        stride = max(ceil(len(words) / _MOST_POINTS), 1)
        shown = words[::-stride][::-1]  # Counted from the last, which has the totals.
        return _curves(languages, [(0, explanation.priors), *((w.end, w.running) for w in shown)])
    rows: list[Sequence[float]] = [explanation.priors]
    for word in words:
        before = rows[-1]
        rows += [before] * (word.start + 1 - len(rows))
        for evidence in _unfinished_evidence(detector, text, word, languages):
            rows.append([score + gain for score, gain in zip(before, evidence, strict=True)])
        rows[word.end :] = [word.running]
    rows += [rows[-1]] * (len(text) + 1 - len(rows))
    return _curves(languages, list(enumerate(rows)))


def _unfinished_evidence(
    detector: Detector, text: str, word: WordEvidence, languages: Sequence[str]
) -> Iterator[list[float]]:
    """The model reads whole words, so this is what the word would add if it ended sooner."""
    for end in range(word.start + 1, word.end):
        shorter = detector.explain(text[word.start : end], len(detector.languages))
        if not (shorter.words and any(word.evidence)):  # A repeat, or the rest of a name.
            yield [0] * len(languages)
            continue
        alone = shorter.words[0]
        gains = dict(zip(shorter.languages, alone.evidence, strict=True))
        yield [gains.get(language, 0) * word.weight / alone.weight for language in languages]


def _curves(languages: Sequence[str], points: Sequence[_Point]) -> dict[str, object]:
    """`scores[i]` holds each language's running score after `offsets[i]` characters."""
    return {
        "languages": languages,
        "offsets": [offset for offset, _ in points],
        "scores": [_rounded(scores) for _, scores in points],
    }


@lru_cache(maxsize=4096)
def _folded_length(character: str) -> int:
    return len(fold(character).letters)


def _rounded(scores: Iterable[float]) -> list[float]:
    return [round(score, 2) for score in scores]
