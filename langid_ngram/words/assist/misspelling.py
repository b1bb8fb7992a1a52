"""Tells a misspelling from a name or a rare word, and says what it was meant as.

A word is a misspelling if some known word, and the slips that lead from it, are likelier in the
sentence than the word itself. An unknown word is as likely as its letters are for a new word, or
nearly as likely as a known word that differs from it only by a usual ending.
"""

from collections.abc import Sequence
from functools import cached_property

from langid_ngram.words.assist.correction import Corrector
from langid_ngram.words.assist.inflection import Inflections
from langid_ngram.words.kernels.novelty import NewWords
from langid_ngram.words.symbols import FIRST_WORD, LOG_ZERO, RESERVED, START, UNKNOWN
from langid_ngram.words.tables import Tables

# These are log10 of probabilities.
_NEW_WORD = -3.4
_NEW_NAME = -2.7
_NEW_OPENING = -2.2  # A word with a capital that starts its sentence.
_NEW_FORM = -2.0  # Beside another form of the word.
_LIKELIEST_FORM = -9.5  # A likelier one would be in the vocabulary.
_KNOWN_WORD = 2.5  # What speaks for a word in the vocabulary, beyond its probability.
_COMMON = -4.5  # Such a word is never doubted.
# What is near a rare word is more often another rare word than a slip, so rarity counts again.
_RARITY = 0.5
# Names lie close to one another, so the slips that would lead to one count again too.
_NAME_SLIPS = 0.8

_CANDIDATES = 5
_SHORTEST = 3
_SHORTEST_NAME = 5
_SHORTEST_PART = 3  # Of a compound.


class Misspellings:
    def __init__(self, tables: Tables, corrector: Corrector) -> None:
        self._tables, self._corrector = tables, corrector

    def meant(
        self,
        word: str,
        before: Sequence[str] = (),
        after: Sequence[str] = (),
        *,
        is_name: bool,
        doubt: float = 0,
    ) -> str | None:
        """What a folded word stands for, or None if it may be right, even with this `doubt`."""
        if len(word) < _SHORTEST or self.is_common(word):
            return None
        tables = self._tables
        number, history = tables.vocabulary.find(word), tables.encode(before)
        opens = list(before) == [RESERVED[START]]
        if is_name and not opens and len(word) < _SHORTEST_NAME:
            return None
        if number == UNKNOWN:
            new = (_NEW_OPENING if opens else _NEW_NAME) if is_name else _NEW_WORD
            own = max(new + self._new_words.score(word), self._as_new_form(word))
            # Some contexts call for a new word more than others.
            own += tables.trie.scores(history, [UNKNOWN])[0] - tables.trie.scores(b"", [UNKNOWN])[0]
            found = self._corrector.rank(word, history, _CANDIDATES)
        else:
            own = _KNOWN_WORD + tables.trie.scores(history, [number])[0]
            found = self._corrector.within(1, word, history, _CANDIDATES)
        best, meant = own - doubt + self._continuing(history, [word], after), None
        for score, cost, words in found:
            if is_name and not opens:
                score -= _NAME_SLIPS * cost
            score += _RARITY * min(0, min(map(self._prior, words.split())) - _COMMON)
            score += self._continuing(history, words.split(), after)
            if score > best:
                best, meant = score, words
        return meant

    def is_common(self, word: str) -> bool:
        return self._prior(word) > _COMMON

    def _prior(self, word: str) -> float:
        number = self._tables.vocabulary.find(word)
        return self._tables.trie.scores(b"", [number])[0] if number != UNKNOWN else LOG_ZERO

    def _as_new_form(self, word: str) -> float:
        sibling = max(map(self._prior, self._inflections.siblings(word)), default=LOG_ZERO)
        if self._corrector.has_compounds:
            for cut in range(_SHORTEST_PART, len(word) - _SHORTEST_PART):
                head = max(self._prior(word[:cut]), self._prior(word[:cut].removesuffix("s")))
                sibling = max(sibling, min(head, self._prior(word[cut:])) + _NEW_FORM)
        return min(sibling + _NEW_FORM, _LIKELIEST_FORM)

    def _continuing(self, history: bytes, words: list[str], after: Sequence[str]) -> float:
        """log10 of the probability of the words `after` these."""
        tables, total = self._tables, 0.0
        history += tables.encode(words)
        for word in after:
            if (number := tables.vocabulary.find(word)) == UNKNOWN:
                break
            total += tables.trie.scores(history, [number])[0]
            history += tables.encode([word])
        return total

    @cached_property
    def _new_words(self) -> NewWords:
        return NewWords(self._corrector.words[FIRST_WORD:])

    @cached_property
    def _inflections(self) -> Inflections:
        return Inflections(self._corrector.words)
