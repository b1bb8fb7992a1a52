"""Ranks the words that a writer may have meant."""

from collections.abc import Callable
from functools import cached_property

from langid_ngram.words.kernels.typos import TypoIndex
from langid_ngram.words.tables import Tables

# In the units of the slips' costs: log10 of how much less likely each further edit is.
PER_EDIT = 1.0
# If nothing within two edits costs less than this, it looks at three.
_PLAUSIBLE = 7.0
_ACCENTS = 1.5  # Three accents cost this, and any other slip more.
_SPARE = 1
_SPARE_IN_CONTEXT = 12


class Corrector:
    """It indexes the vocabulary when it is first asked, so that loading a model costs nothing."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    def rank(self, typed: str, history: bytes, k: int, *, widely: bool = True) -> list[str]:
        """Folded words within three edits, or about one if not `widely`, best first."""
        ranked = self._within(2 if widely else 1, typed, history, k)
        if widely and len(typed) > 4 and not any(cost < _PLAUSIBLE for _, _, cost, _ in ranked):
            ranked = self._within(3, typed, history, k)
        return [word for _, _, _, word in sorted(ranked)[:k]]

    def accented(self, typed: str) -> list[int]:
        """The word that is `typed` but for its accents, if that is the likelier of the two."""
        found = self._index[0].shortlist(typed, 0, 1)
        return [number for _, cost, number in found if 0 < cost <= _ACCENTS]

    def _within(
        self, reach: int, typed: str, history: bytes, k: int
    ) -> list[tuple[bool, float, float, str]]:
        typos, words, distance = self._index
        shortlist = typos.shortlist(typed, reach, k + (_SPARE_IN_CONTEXT if history else _SPARE))
        scores = self._tables.trie.scores(history, [number for _, _, number in shortlist])
        ranked = []
        for (_, slips, number), score in zip(shortlist, scores, strict=True):
            edits = distance(typed, words[number])
            if edits <= 3:
                cost = slips + PER_EDIT * edits
                # Without context there is no reason to doubt a word that the model knows.
                ranked.append((bool(edits or history), cost - score, cost, words[number]))
        return ranked

    @cached_property
    def _index(self) -> tuple[TypoIndex, list[str], Callable[[str, str], int]]:
        from rapidfuzz.distance import DamerauLevenshtein

        words = self._tables.all_words()
        typos = TypoIndex(words, self._tables.trie.distribution(b""))
        return typos, words, DamerauLevenshtein.distance
