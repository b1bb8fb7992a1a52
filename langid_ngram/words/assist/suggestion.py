# cython: annotation_typing=False, boundscheck=True, wraparound=True
"""Chooses what to offer a writer.

Completions and corrections compete on one scale: a word's probability in its context, times that
of the slips, if any, that would make it start as typed.
"""

from collections.abc import Iterator, Mapping

from langid_ngram.errors import InputError
from langid_ngram.words.assist.chances import Chances
from langid_ngram.words.assist.correction import Corrector, can_follow_elision
from langid_ngram.words.assist.cursor import CLOSING_MARKS, Cursor, locate
from langid_ngram.words.assist.edits import is_elided
from langid_ngram.words.assist.forms import folded, has_capital, is_naming, written
from langid_ngram.words.assist.habits import Habits
from langid_ngram.words.assist.literals import is_literal, last_chunk
from langid_ngram.words.assist.misspelling import Misspellings
from langid_ngram.words.assist.repairs import Repairer
from langid_ngram.words.profanity import is_profane
from langid_ngram.words.symbols import LONGEST_WORD, RESERVED, START
from langid_ngram.words.tables import Tables
from langid_ngram.words.tokenizer import is_word

MOST_PLACES = 1000
_SPARE = 4
_AFTER_WORD = ' \t\r\n\xa0.,;:!?…)"”»'
# A correction is offered only if it is this likely beside the best completion,
_BESIDE_COMPLETION = 0.001
# and beside the typed word, if that is a known one.
_BESIDE_ITSELF = 0.1
_NAMING = 100  # The odds that a capital inside a sentence gives to the words that have one,
_NAMING_OWN = 3000  # and to the writer's own names, since the corpus's are strangers.


def check_places(k: int) -> None:
    if not 1 <= k <= MOST_PLACES:
        raise InputError(f"k is from 1 to {MOST_PLACES}, not {k}")


class Suggester:
    """Words are folded here until `written`."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._corrector = Corrector(tables)
        self._repairer = Repairer(self._corrector)
        self.misspellings = Misspellings(tables, self._corrector)

    def choose(
        self,
        cursor: Cursor,
        k: int,
        habits: Habits | None = None,
        passed: Mapping[str, float] | None = None,
    ) -> list[str]:
        """The k best words. `passed` has a weight for each word that was passed over."""
        if len(cursor.typed) > LONGEST_WORD:
            return []
        prefix = folded(self._tables, cursor.typed)
        chances = Chances(self._tables, cursor.history, habits)
        found = self._completions(prefix, cursor, chances, k, passed or {})
        if cursor.typed and is_literal(last_chunk(cursor.before + cursor.clitic + cursor.typed)):
            # The corpus's numbers say nothing of the writer's.
            is_number = not any(map(str.isalpha, prefix))
            return [word for word in found if not is_number or (habits and word in habits.memory)]
        itself = chances.of(prefix) if prefix else 0.0
        if prefix:
            trusted = 0 if habits and habits.typo_of(prefix) else itself
            self._add_repairs(found, prefix, trusted, cursor, chances, k)
        if itself:
            # Taking the typed word saves nothing, unless that gives it its capital.
            gains = self.written(prefix, cursor, habits.capitalised if habits else {})[:1]
            found[prefix] = itself if gains != (cursor.clitic + cursor.typed)[:1] else -1
        chosen = sorted(found, key=found.__getitem__, reverse=True)[:k]
        is_right = itself > 0 and len(prefix) > 1
        if len(chosen) < k and not is_right:
            for word in self._nearest(prefix, cursor, chances, k):
                if word not in chosen:
                    chosen.append(word)
                    if len(chosen) == k:
                        break
        return chosen

    def correct(self, text: str, k: int) -> list[str]:
        if text.isalpha() and len(text) <= LONGEST_WORD:
            cursor = Cursor([], "", text, "")
        else:
            text = text.rstrip(_AFTER_WORD)
            cursor = locate(self._tables, text)
            if len(cursor.typed) <= LONGEST_WORD and is_literal(chunk := last_chunk(text)):
                return [chunk]
        typed = folded(self._tables, cursor.typed)
        history = [] if cursor.history == [RESERVED[START]] else cursor.history
        encoded = self._tables.encode(history) if history else b""
        for wanted in (k, 2 * k + _SPARE):
            ranked = [found.words for found in self._corrector.rank(typed, encoded, wanted)]
            polite = [word for word in ranked if word == typed or not self.is_profane(word)]
            if len(polite) == len(ranked):
                break
        return [self.written(word, cursor, {}) for word in polite[:k]]

    def written(self, word: str, cursor: Cursor, capitalised: Mapping[str, str]) -> str:
        return written(self._tables, word, cursor, capitalised)

    def is_profane(self, word: str) -> bool:
        return is_profane(word, self._tables.tokenizer.language)

    def _completions(
        self, prefix: str, cursor: Cursor, chances: Chances, k: int, passed: Mapping[str, float]
    ) -> dict[str, float]:
        """The k best words that go on from `prefix`, best first."""
        habits = chances.habits
        size = k + len(passed) + (_SPARE if habits or not prefix else 1)
        while True:
            found = chances.starting_with(prefix, size)
            for word, weight in passed.items():
                if word in found and not self._is_learned_name(word, habits):
                    found[word] *= weight
            if is_naming(cursor):
                for word in found:
                    if self._is_learned_name(word, habits):
                        found[word] *= _NAMING_OWN
                    elif has_capital(self._tables, word) or (habits and word in habits.capitalised):
                        found[word] *= _NAMING
            best = {}
            for word in sorted(found, key=found.__getitem__, reverse=True):
                if word != prefix and self._fits(word, cursor, habits):
                    best[word] = found[word]
                    if len(best) == k:
                        return best
            if len(found) < size:
                return best
            size *= 4

    def _is_learned_name(self, word: str, habits: Habits | None) -> bool:
        """Such a word is the hardest to spell out, so it stays on offer."""
        is_taught = habits is not None and word in habits.capitalised
        return is_taught and not self.misspellings.is_common(word)

    def _add_repairs(
        self,
        found: dict[str, float],
        prefix: str,
        itself: float,
        cursor: Cursor,
        chances: Chances,
        k: int,
    ) -> None:
        ranked = [*found.values(), 0.0]
        last = ranked[min(k - 1, len(found))]
        least = max(last, ranked[0] * _BESIDE_COMPLETION, itself * _BESIDE_ITSELF)
        for word, chance in self._repairer.repairs(prefix, chances, least, k).items():
            if not word.startswith(prefix) and self._fits(word, cursor, chances.habits):
                found[word] = chance

    def _nearest(self, prefix: str, cursor: Cursor, chances: Chances, k: int) -> Iterator[str]:
        """What fills the places that are left: the completions of ever less of the prefix."""
        for size in reversed(range(len(prefix))):
            yield from filter(is_word, self._completions(prefix[:size], cursor, chances, 2 * k, {}))

    def _fits(self, word: str, cursor: Cursor, habits: Habits | None) -> bool:
        if not (word.isalpha() or is_word(word)):
            return _can_follow(word, cursor)
        is_chosen = word[0] == cursor.typed[:1].lower()
        if is_elided(cursor.clitic) and not (is_chosen or can_follow_elision(word)):
            return False
        return not self.is_profane(word) or (habits is not None and word in habits.memory)


def _can_follow(mark: str, cursor: Cursor) -> bool:
    """A closing punctuation mark is offered after a word."""
    is_after_word = cursor.before.rstrip(" ")[-1:].isalnum()
    return mark in CLOSING_MARKS and is_after_word and not (cursor.clitic or cursor.typed)
