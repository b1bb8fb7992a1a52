# cython: annotation_typing=False, boundscheck=True, wraparound=True
"""Draws a next word without scoring the whole vocabulary.

A draw chooses among the n-grams of all the history's contexts, each weighed with what it costs
to back off to it. If a longer context has the same word, it starts again. That leaves every word
exactly its probability.
"""

import math
import random
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from langid_ngram.words.kernels.trie import Trie
from langid_ngram.words.symbols import END, IMPOSSIBLE

_MOST_TRIES = 30
_CACHED_CONTEXTS = 1 << 16


class _Choices(NamedTuple):
    words: Sequence[int]  # Sorted.
    totals: Sequence[float]  # The running sum of their weights, of which the largest is 1.
    mass: float  # log10 of the sum of their tempered probabilities.

    def has(self, word: int) -> bool:
        place = bisect_left(self.words, word)
        return place < len(self.words) and self.words[place] == word


class Sampler:
    def __init__(self, trie: Trie, temperature: float, seed: int | None) -> None:
        self._trie, self._temperature = trie, temperature
        self._random = random.Random(seed).random
        self._followers = lru_cache(_CACHED_CONTEXTS)(self._find_followers)

    def draw(self, history: bytes, is_allowed: Callable[[int], object], *, may_end: bool) -> int:
        """An allowed word, or END. It is END anyway if no word is possible."""
        levels, masses = [], []
        for order, context, backoff in self._trie.contexts(history):
            levels.append(choices := self._followers(order, context))
            masses.append(
                choices.mass + backoff / self._temperature if backoff > IMPOSSIBLE else -math.inf
            )
        if max(masses) == -math.inf:
            return END
        totals = _running_weights(masses)
        for _ in range(_MOST_TRIES):
            level = self._place(totals)
            word = levels[level].words[self._place(levels[level].totals)]
            # Every n-gram's suffix is in the model, so only the next longer context need be asked.
            has_had_turn = level and levels[level - 1].has(word)
            if not has_had_turn and (is_allowed(word) or (may_end and word == END)):
                return word
        possible = {
            word: score / self._temperature
            for word, score in enumerate(self._trie.distribution(history))
            if score > IMPOSSIBLE and (is_allowed(word) or (may_end and word == END))
        }
        if not possible:
            return END
        return list(possible)[self._place(_running_weights(list(possible.values())))]

    def _place(self, totals: Sequence[float]) -> int:
        return bisect_right(totals, self._random() * totals[-1], 0, len(totals) - 1)

    def _find_followers(self, order: int, context: int) -> _Choices:
        return _Choices(*self._trie.tempered(order, context, self._temperature))


def _running_weights(logarithms: Sequence[float]) -> list[float]:
    highest = max(logarithms)
    return list(accumulate([10.0 ** (logarithm - highest) for logarithm in logarithms]))
