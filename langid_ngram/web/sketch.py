"""One text's trace, cut down to what the page and the reports draw. Offsets count code points."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import accumulate, compress
from math import ceil

from langid_ngram import Detector
from langid_ngram.classification.classifier import Classifier, LetterTrace
from langid_ngram.classification.trace import NO_FULL_VERDICT, candidates_note, outside_note
from langid_ngram.full.explanation import Explanation, WordEvidence
from langid_ngram.full.kernels.tracer import explain
from langid_ngram.full.model import MOST_LANGUAGES
from langid_ngram.letters.folding import fold
from langid_ngram.tags import UNDETERMINED

LEADERS = 5
# A chart is about this many pixels wide.
_MOST_POINTS = 1000
_PLACES_SEARCHED = (16, 64, 256, MOST_LANGUAGES)
_SAMPLED = "The text is long, so the full model's evidence is from evenly spaced samples of it."

_GainsAlone = Callable[[str, tuple[str, ...]], dict[str, float]]
_Point = tuple[int, Sequence[float]]


def sketch(classifier: Classifier, text: str) -> dict[str, object]:
    trace = classifier.trace(text)
    verdicts, candidates = trace.classification, classifier.letter_candidates
    detector, hint = classifier.detector, classifier.hint
    explanation = detector.explain(text, LEADERS, hint)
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
        "reason": _full_reason(explanation),
        **_full_curves(detector, text, explanation),
    }
    ranking = detector.rank(text, LEADERS, hint) if verdicts.full != UNDETERMINED else []
    return {
        "text": text,
        "confidence": verdicts.confidence,
        "models": [*models, full],
        "candidates_note": candidates_note(candidates),
        "outside_note": outside_note(verdicts) if verdicts.outside_candidates else "",
        "ranking": [(result.language, result.confidence) for result in ranking],
        "shares": list(explanation.shares.items()),
        "notes": verdict_notes(explanation, but="mix"),  # `shares` says that.
        "spans": detector.spans(text, hint),
        "words": [
            (word.start, word.end, word.source, word.weight, _rounded(word.evidence))
            for word in explanation.words
        ],
    }


def verdict_notes(explanation: Explanation, but: str = "") -> list[str]:
    """Sentences that say why the confidence is low, and if not all of the text was read."""
    messages = [doubt.message for doubt in explanation.doubts if doubt.kind != but]
    return messages + [_SAMPLED] * explanation.is_sampled


def _full_reason(explanation: Explanation) -> str:
    if explanation.result.language != UNDETERMINED:
        return ""
    return "no candidate is sure enough" if explanation.languages else NO_FULL_VERDICT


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
        points = {0: explanation.priors} | {word.end: word.running for word in shown}
        return _curves(languages, list((points | {len(text): explanation.totals}).items()))
    rows: list[Sequence[float]] = [explanation.priors]
    gains_alone = cache(partial(_gains_alone, detector))
    for word in words:
        before = rows[-1]
        rows += [before] * (word.start + 1 - len(rows))
        for evidence in _unfinished_evidence(text, word, languages, gains_alone):
            rows.append([score + gain for score, gain in zip(before, evidence, strict=True)])
        rows[word.end :] = [word.running]
    rows += [rows[-1]] * (len(text) + 1 - len(rows))
    return _curves(languages, list(enumerate(rows)))


def _unfinished_evidence(
    text: str, word: WordEvidence, languages: Sequence[str], gains_alone: _GainsAlone
) -> Iterator[list[float]]:
    """The model reads whole words, so this is what the letters so far would add as a word."""
    # A counted word gives something to each language of its script, and nothing to the others.
    reached = tuple(compress(languages, word.evidence))
    is_read = reached and word.source != "unlisted"
    for end in range(word.start + 1, word.end):
        gains = gains_alone(text[word.start : end], reached) if is_read else {}
        yield [gains.get(language, 0) * word.weight for language in languages]


def _gains_alone(detector: Detector, letters: str, languages: tuple[str, ...]) -> dict[str, float]:
    """What they give these languages as a text of their own, at full weight.

    Explaining for every language takes 100 times as long, so a hint brings these near the top.
    """
    for places in _PLACES_SEARCHED:
        alone = explain(detector, letters, places, languages, is_brief=True)
        if len(alone.languages) < places or {*languages} <= {*alone.languages}:
            break
    if not (alone.words and (word := alone.words[0]).weight):
        return {}
    gains = zip(alone.languages, word.evidence, strict=True)
    return {language: gain / word.weight for language, gain in gains if language in languages}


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
