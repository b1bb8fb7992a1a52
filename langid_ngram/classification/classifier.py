"""Asks the unigram, bigram and full models about the same text."""

import os
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from langid_ngram import Detector
from langid_ngram.full.explanation import Explanation
from langid_ngram.full.results import Result
from langid_ngram.letters.counts import LetterCounts
from langid_ngram.letters.folding import fold
from langid_ngram.letters.model import DEFAULT_DELTA, Step, Verdict, letter_models
from langid_ngram.tags import UNDETERMINED


class Classification(NamedTuple):
    unigram: str
    bigram: str
    full: str
    confidence: float  # The full model's.
    letter_candidates: tuple[str, ...]
    outside_candidates: bool  # The full model found a language that the others could not choose.


class LetterTrace(NamedTuple):
    model: str
    verdict: Verdict
    steps: Iterator[Step]  # Made as they are read: a long text has millions.


class Trace(NamedTuple):
    text: str
    classification: Classification
    letters: tuple[LetterTrace, ...]  # The unigram model's, then the bigram model's.
    full: Explanation


class Classifier:
    """The three models of one file, or the bundled ones. `languages` restricts them all.

    `priors`, `hint` and `min_confidence` are for the full model alone.
    """

    def __init__(
        self,
        *,
        model: str | os.PathLike[str] | None = None,
        languages: str | Iterable[str] | None = None,
        priors: Mapping[str, float] | None = None,
        hint: str | None = None,
        min_confidence: float | Mapping[str, float] = 0.0,
        delta: float = DEFAULT_DELTA,
    ) -> None:
        self.detector = Detector(
            model=model, languages=languages, priors=priors, min_confidence=min_confidence
        )
        self.hint = hint
        named = None if languages is None else self.detector.languages
        self.letter_models = letter_models(LetterCounts(model), named, delta)
        self.letter_candidates = self.letter_models[0].languages

    def classify(self, text: str) -> Classification:
        folded = fold(text)
        verdicts = [model.verdict(folded) for model in self.letter_models]
        return self._classification(verdicts, self.detector.detect(text, self.hint))

    def trace(self, text: str) -> Trace:
        folded = fold(text)
        letters = tuple(
            LetterTrace(model.name, model.verdict(folded), model.steps(folded))
            for model in self.letter_models
        )
        full = self.detector.explain(text, hint=self.hint)
        classification = self._classification([each.verdict for each in letters], full.result)
        return Trace(text, classification, letters, full)

    def _classification(self, letters: Iterable[Verdict], result: Result) -> Classification:
        unigram, bigram = (verdict.language for verdict in letters)
        full, confidence, _ = result
        outside = full != UNDETERMINED and full not in self.letter_candidates
        return Classification(unigram, bigram, full, confidence, self.letter_candidates, outside)
