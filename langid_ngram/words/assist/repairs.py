# cython: annotation_typing=False, boundscheck=True, wraparound=True
"""Finds the words that a writer may be typing, if what is typed so far has a slip in it."""

import math
from collections.abc import Iterator
from functools import cached_property

from langid_ngram.words.assist.chances import Chances
from langid_ngram.words.assist.correction import Corrector
from langid_ngram.words.kernels.slips import Slips
from langid_ngram.words.kernels.starts import StartIndex
from langid_ngram.words.symbols import FIRST_WORD

# The costs are those of `kernels/slips.py`.
_PER_SLIP = 0.7
_UNFINISHED = 0.6  # A writer who has slipped looks up at the word's end sooner than inside it.
_MOST_COST = 6.0  # Searching for dearer starts would take long.
_MOST_COST_OF_A_LETTER = 1.0  # With any slip but an accent, it could be any word.
_SEARCHED_WELL = 10.0**-9  # If nothing is this likely, whole words are sought further off.


class Repairer:
    def __init__(self, corrector: Corrector) -> None:
        self._corrector = corrector
        self._slips = Slips(_PER_SLIP, is_unread=True)

    def repairs(self, prefix: str, chances: Chances, least: float, k: int) -> dict[str, float]:
        """Words, each with the chance that it was meant and typed so, if that is over `least`."""
        found: dict[str, float] = {}
        most = _MOST_COST if len(prefix) > 1 else _MOST_COST_OF_A_LETTER
        budget = min(-math.log10(least), most) if least else most
        for word, chance in self._near(prefix, chances, budget, k):
            if chance > found.get(word, least):
                found[word] = chance
        if least < _SEARCHED_WELL and max(found.values(), default=0) < _SEARCHED_WELL:
            further = self._corrector.rank(prefix, chances.history, k)
        else:
            further = self._corrector.rewritten(prefix, chances.history) if budget > 2 else []
        for score, _, words in further:
            if 10**score > found.get(words, least):
                found[words] = 10**score
        return found

    def _near(
        self, prefix: str, chances: Chances, budget: float, k: int
    ) -> Iterator[tuple[str, float]]:
        unfinished = 10**-_UNFINISHED
        for cost, low, high, is_word in self._starts.near(prefix, budget):
            slipped = 10.0**-cost
            if is_word:
                word = self._corrector.words[low]
                yield word, slipped * chances.of(word)
            for word, chance in chances.among(low + is_word, high, k).items():
                yield word, slipped * unfinished * chance
        for word in chances.habits.own_words(prefix[0]) if chances.habits else ():
            cost = min(
                self._slips.cost(prefix, word[: len(prefix)], budget),
                self._slips.cost(prefix, word[: len(prefix) + 1], budget),
                self._slips.cost(prefix, word[: len(prefix) - 1], budget),
            )
            if 0 < cost < budget:
                yield word, 10**-cost * chances.of(word)

    @cached_property
    def _starts(self) -> StartIndex:
        return StartIndex(self._corrector.words, FIRST_WORD, self._slips)
