# cython: annotation_typing=False, boundscheck=True, wraparound=True
"""Ranks the words that a writer may have meant by a finished one."""

from collections.abc import Callable
from functools import cached_property, reduce
from typing import NamedTuple

from langid_ngram.words.kernels.slips import Slips
from langid_ngram.words.kernels.typos import TypoIndex
from langid_ngram.words.symbols import UNKNOWN
from langid_ngram.words.tables import Tables

# In the units of the slips' costs: log10 of how much less likely each further edit is.
PER_EDIT = 1.0
# If nothing within two edits costs less than this, it looks at three.
_PLAUSIBLE = 7.0
_NO_SPACE = 3.5
_NO_APOSTROPHE = 1.5  # After an elided word, as in "lhomme".
_LONGEST_JOINED = 40
_RAREST_PART = -5.3  # Almost any string can be cut into two rarer words.
_RAREST_CHANCY_PART = -3.3  # If it is short, or if the language joins its words anyway.
_COMPOUNDING = ("af", "da", "de", "et", "fi", "hu", "is", "nb", "nl", "nn", "sv")
# German spells out the letters that a keyboard lacks, and has given up many a ß.
_GERMAN_RESPELLINGS = ((("ae", "ä"), ("oe", "ö"), ("ue", "ü")), (("ss", "ß"),), (("ß", "ss"),))
_RESPELLED = 1.5
_SPARE = 1
_SPARE_IN_CONTEXT = 12


class Correction(NamedTuple):
    score: float  # log10 of the probability that the writer meant this, and slipped so.
    cost: float  # That of the slips alone, negated.
    words: str  # Folded: one, or two with a space between them.


class Corrector:
    """It indexes the vocabulary when it is first asked, so that loading a model costs nothing."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self.has_compounds = tables.tokenizer.language in _COMPOUNDING

    @cached_property
    def words(self) -> list[str]:
        return self._tables.all_words()

    def rank(self, typed: str, history: bytes, k: int) -> list[Correction]:
        """What is within three edits, or lacks only a space, best first."""
        ranked = self.within(2, typed, history, k)
        if len(typed) > 4 and not [found for found in ranked if found.cost < _PLAUSIBLE]:
            ranked = self.within(3, typed, history, k)
        for other in self.rewritten(typed, history):
            ranked = [other, *[one for one in ranked if one.words != other.words]]
        ranked.sort(reverse=True)
        # Without context there is no reason to doubt a word that the model knows.
        if not history and self._tables.vocabulary.find(typed) != UNKNOWN:
            ranked.sort(key=lambda found: found.words != typed)
        return ranked[:k]

    def within(self, reach: int, typed: str, history: bytes, k: int) -> list[Correction]:
        """Words that include the k best within `reach` edits, in no order."""
        (typos, distance), words = self._index, self.words
        shortlist = typos.shortlist(typed, reach, k + (_SPARE_IN_CONTEXT if history else _SPARE))
        scores = self._tables.trie.scores(history, [number for _, _, number in shortlist])
        found = []
        for (_, slips, number), score in zip(shortlist, scores, strict=True):
            edits = distance(typed, words[number])
            if edits <= 3:
                cost = slips + PER_EDIT * edits
                found.append(Correction(score - cost, cost, words[number]))
        return found

    def rewritten(self, typed: str, history: bytes) -> list[Correction]:
        """What no slip of one letter explains."""
        found = self._separated(typed, history)
        is_german = self._tables.tokenizer.language == "de"
        return found + self._respelled(typed, history) if is_german else found

    def _respelled(self, typed: str, history: bytes) -> list[Correction]:
        tables, forms = self._tables, [typed]
        for pairs in _GERMAN_RESPELLINGS:
            forms += [reduce(lambda word, pair: word.replace(*pair), pairs, one) for one in forms]
        return [
            Correction(tables.trie.scores(history, [number])[0] - _RESPELLED, _RESPELLED, word)
            for word in dict.fromkeys(forms)
            if word != typed and (number := tables.vocabulary.find(word)) != UNKNOWN
        ]

    def _separated(self, typed: str, history: bytes) -> list[Correction]:
        """The pairs of common words that run together as `typed`."""
        (parts, elided), found = self._parts, []
        for cut in range(1, len(typed) if len(typed) <= _LONGEST_JOINED else 0):
            first = typed[:cut]
            if first in parts and typed[cut:] in parts:
                found += self._pair(first, typed[cut:], history, _NO_SPACE)
            if first in elided and can_follow_elision(typed[cut]):
                found += self._pair(first + "'", typed[cut:], history, _NO_APOSTROPHE)
        return found

    def _pair(self, first: str, second: str, history: bytes, cost: float) -> list[Correction]:
        tables, find = self._tables, self._tables.vocabulary.find
        if find(second) == UNKNOWN:
            return []
        [opening] = tables.trie.scores(history, [find(first)])
        [closing] = tables.trie.scores(history + tables.encode([first]), [find(second)])
        return [Correction(opening + closing - cost, cost, f"{first} {second}")]

    @cached_property
    def _parts(self) -> tuple[set[str], set[str]]:
        """The words that may be half of a pair, and the elided ones without their apostrophes."""
        parts, elided = set(), set()
        for word, prior in zip(self.words, self._tables.trie.distribution(b""), strict=True):
            if prior > _RAREST_PART and word[:1].isalpha():
                if word[-1] == "'":
                    elided.add(word[:-1])
                elif prior > _RAREST_CHANCY_PART or (len(word) > 2 and not self.has_compounds):
                    parts.add(word)
        return parts, elided

    @cached_property
    def _index(self) -> tuple[TypoIndex, Callable[[str, str], int]]:
        from rapidfuzz.distance import DamerauLevenshtein

        typos = TypoIndex(self.words, self._tables.trie.distribution(b""), Slips(is_unread=True))
        return typos, DamerauLevenshtein.distance


def can_follow_elision(word: str) -> bool:
    """A word is elided only before a vowel or an h: "l'homme", but never "l'de"."""
    return word[0].lower() in "aeiouyhàáâäæèéêëìíîïòóôöœùúûü"
