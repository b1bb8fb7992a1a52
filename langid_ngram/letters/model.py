"""Scores folded text by its letters, or by its pairs of letters, in each candidate language."""

import math
from collections.abc import Iterable, Iterator, Mapping
from operator import add
from typing import NamedTuple

from langid_ngram.errors import InputError
from langid_ngram.letters.counts import PAIRS, Counts, LetterCounts
from langid_ngram.letters.folding import ALPHABET, Folded
from langid_ngram.tags import UNDETERMINED, language_name

DEFAULT_DELTA = 0.5

_SMALLEST_DELTA, _LARGEST_DELTA = 1e-12, 1e12
# The same terms summed in another order differ by rounding, and are still a tie.
_TIE = 1e-12
# A long text is scored a slice at a time, so that its pairs are never all in memory.
_SLICE = 1 << 14


class Verdict(NamedTuple):
    language: str
    scores: tuple[float, ...] = ()  # log10, in the candidates' order; empty if nothing was scored.
    reason: str = ""  # Why the language is `und`.


class Step(NamedTuple):
    gram: str
    probabilities: tuple[float, ...]  # In the candidates' order.
    running: tuple[float, ...]  # The sum of log10 so far.


def unigram_probabilities(counts: Counts, delta: float) -> dict[str, float]:
    """P(c) = (n_c + δ) / (N + 26δ)"""
    total = math.fsum(counts.letters) + len(ALPHABET) * delta
    return {c: (n_c + delta) / total for c, n_c in zip(ALPHABET, counts.letters, strict=True)}


def bigram_probabilities(counts: Counts, delta: float) -> dict[str, float]:
    """P(y|x) = (n_xy + δ) / (n_x + 26δ), under the key "xy"."""
    n = dict(zip(ALPHABET, counts.letters, strict=True))
    return {
        xy: (n_xy + delta) / (n[xy[0]] + len(ALPHABET) * delta)
        for xy, n_xy in zip(PAIRS, counts.pairs, strict=True)
    }


def notation(gram: str) -> str:
    """`P(v)` for "v", and `P(e|v)` for "ve"."""
    return f"P({'|'.join(reversed(gram))})"


class LetterModel:
    """The unigram (order 1) or bigram (order 2) model of some candidate languages."""

    def __init__(self, order: int, counts: Mapping[str, Counts], delta: float) -> None:
        if not _SMALLEST_DELTA <= delta <= _LARGEST_DELTA:
            raise InputError(f"delta must be from {_SMALLEST_DELTA} to {_LARGEST_DELTA:g}")
        self.order = order
        self.name = "unigram" if order == 1 else "bigram"
        self.languages = tuple(counts)
        estimate = unigram_probabilities if order == 1 else bigram_probabilities
        self.probabilities = {code: estimate(counts[code], delta) for code in counts}
        self._logs = [
            dict(zip(table, map(math.log10, table.values()), strict=True))
            for table in self.probabilities.values()
        ]

    def verdict(self, text: Folded) -> Verdict:
        if reason := self._obstacle(text):
            return Verdict(UNDETERMINED, reason=reason)
        scores = [0.0] * len(self.languages)
        for start in range(0, len(text.letters), _SLICE):
            grams = list(self._grams(text.letters[start : start + _SLICE + self.order - 1]))
            for index, logs in enumerate(self._logs):
                scores[index] += sum(map(logs.__getitem__, grams))
        leaders = self.leaders(scores)
        if len(leaders) == 1:
            return Verdict(leaders[0], tuple(scores))
        tied = " and ".join(map(language_name, leaders))
        return Verdict(UNDETERMINED, tuple(scores), f"{tied} tie")

    def leaders(self, scores: Iterable[float]) -> list[str]:
        """The candidates that share the best score."""
        scored = list(scores)
        threshold = max(scored) - _TIE * abs(max(scored))
        return [code for code, s in zip(self.languages, scored, strict=True) if s >= threshold]

    def steps(self, text: Folded) -> Iterator[Step]:
        """The terms of the verdict's scores, one by one."""
        if self._obstacle(text):
            return
        terms: dict[str, tuple[tuple[float, ...], list[float]]] = {}
        running = (0.0,) * len(self.languages)
        for gram in self._grams(text.letters):
            if gram not in terms:
                row = tuple(table[gram] for table in self.probabilities.values())
                terms[gram] = row, [logs[gram] for logs in self._logs]
            probabilities, logs = terms[gram]
            running = tuple(map(add, running, logs))
            yield Step(gram, probabilities, running)

    def _grams(self, letters: str) -> Iterable[str]:
        return letters if self.order == 1 else map(add, letters, letters[1:])

    def _obstacle(self, text: Folded) -> str:
        if len(self.languages) < 2:
            return "fewer than two candidates have letter models"
        if text.foreign > text.latin:
            return "most letters are not Latin"
        if len(text.letters) < self.order:
            return "there is no pair of letters" if text.letters else "there are no letters"
        return ""


def letter_models(
    counts: LetterCounts, languages: Iterable[str] | None = None, delta: float = DEFAULT_DELTA
) -> tuple[LetterModel, LetterModel]:
    """Both models, of those of `languages` that have counts, or of the default candidates."""
    wanted = set(counts.default_candidates if languages is None else languages)
    chosen = {code: counts[code] for code in counts.languages if code in wanted}
    return LetterModel(1, chosen, delta), LetterModel(2, chosen, delta)
