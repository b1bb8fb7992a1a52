# cython: annotation_typing=False, boundscheck=True, wraparound=True
"""Chooses what to offer a writer."""

from collections.abc import Collection, Iterator, Mapping

from langid_ngram.errors import InputError
from langid_ngram.words.assist.correction import Corrector
from langid_ngram.words.assist.cursor import CLOSING_MARKS, Cursor, locate
from langid_ngram.words.kernels.memory import Memory
from langid_ngram.words.profanity import is_profane
from langid_ngram.words.symbols import LONGEST_WORD, RESERVED, START, UNKNOWN
from langid_ngram.words.tables import Tables
from langid_ngram.words.tokenizer import is_word

MOST_PLACES = 1000
_SPARE = 4
_UNLIKELY = -4.0
_RAREST = -6.0
_RESERVED_SCORES = {UNKNOWN: _RAREST, START: -1.3}  # The model has no frequency for these.
_AFTER_WORD = ' \t\r\n\xa0.,;:!?…)"”»'


def check_places(k: int) -> None:
    if not 1 <= k <= MOST_PLACES:
        raise InputError(f"k is from 1 to {MOST_PLACES}, not {k}")


class Suggester:
    """Words are folded here until `written`."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._corrector = Corrector(tables)

    def choose(
        self, cursor: Cursor, k: int, memory: Memory | None = None, passed: Collection[str] = ()
    ) -> list[str]:
        """The k best words that were not `passed` over."""
        chosen: list[str] = []
        if len(cursor.typed) > LONGEST_WORD:
            return chosen
        prefix = self.folded(cursor.typed)
        seen = set(passed)
        for word in self._candidates(cursor, prefix, k + len(passed), memory):
            if word not in seen:
                seen.add(word)
                if word == prefix or (memory and word in memory) or not self.is_profane(word):
                    chosen.append(word)
                    if len(chosen) == k:
                        break
        return chosen

    def correct(self, text: str, k: int) -> list[str]:
        if text.isalpha() and len(text) <= LONGEST_WORD:
            cursor = Cursor([], "", text, "")
        else:
            cursor = locate(self._tables, text.rstrip(_AFTER_WORD))
        typed = self.folded(cursor.typed)
        history = [] if cursor.history == [RESERVED[START]] else cursor.history
        encoded = self._tables.encode(history) if history else b""
        for wanted in (k, 2 * k + _SPARE):
            ranked = self._corrector.rank(typed, encoded, wanted)
            polite = [word for word in ranked if word == typed or not self.is_profane(word)]
            if len(polite) == len(ranked):
                break
        return [self.written(word, cursor, {}) for word in polite[:k]]

    def folded(self, typed: str) -> str:
        if not typed.isalpha():
            typed = self._tables.tokenizer.separated(typed + "x").replace(" ", "")[:-1]
        return self._tables.fold(typed)

    def written(self, word: str, cursor: Cursor, capitalised: Mapping[str, str]) -> str:
        """A word as it would stand in the text: with its own capitals, and the writer's."""
        tables, typed = self._tables, cursor.typed
        word = capitalised.get(word) or tables.written(word, tables.vocabulary.find(word))
        if not typed.islower():
            word = self._in_writers_capitals(word, cursor)
        word = cursor.clitic + word
        return word.replace("'", "’") if "’" in cursor.clitic + typed else word

    def is_profane(self, word: str) -> bool:
        return is_profane(word, self._tables.tokenizer.language)

    def _in_writers_capitals(self, word: str, cursor: Cursor) -> str:
        typed, upper = cursor.typed, self._tables.tokenizer.upper
        if not typed:
            if _is_shouting(cursor):
                return upper(word)
            opens = cursor.history == [RESERVED[START]] and self._capitalises(cursor)
            return upper(word[:1]) + word[1:] if opens else word
        if typed.isupper() and (len(typed) > 1 or _is_shouting(cursor)):
            return upper(word)
        if self.folded(word[: len(typed)]) == self.folded(typed):
            return typed + word[len(typed) :]
        return upper(word[:1]) + word[1:] if typed[0].isupper() else word

    def _capitalises(self, cursor: Cursor) -> bool:
        if self._tables.tokenizer.pretokenized and not cursor.before:
            return False
        return cursor.before != cursor.before.lower() or not cursor.before.strip()

    def _candidates(
        self, cursor: Cursor, prefix: str, wanted: int, memory: Memory | None
    ) -> Iterator[str]:
        """Completions, then corrections, then whatever comes nearest. Some come twice."""
        history = self._tables.encode(cursor.history)
        low, high = self._tables.vocabulary.starting_with(prefix)
        if len(prefix) > 2:
            yield from self._with_accents(prefix, low, high, history)
        for word in self._completions(prefix, low, high, cursor, history, wanted, memory):
            if word != prefix and (word.isalpha() or is_word(word) or _can_follow(word, cursor)):
                yield word
        if prefix:
            if memory and prefix in memory:
                yield prefix
            # The start of a known word is seldom two slips away from another.
            yield from self._corrector.rank(prefix, history, wanted, widely=low == high)
        for start in _repairs(prefix):
            low, high = self._tables.vocabulary.starting_with(start)
            if low < high:
                near = self._completions(start, low, high, cursor, history, wanted, memory)
                yield from filter(is_word, near)
        # The last repair is empty, so this is the whole vocabulary, marks included.
        yield from self._completions("", low, high, cursor, history, wanted, memory)

    def _with_accents(self, prefix: str, low: int, high: int, history: bytes) -> list[str]:
        """Someone who types "nao" means "não" long before "Naomi"."""
        vocabulary, trie = self._tables.vocabulary, self._tables.trie
        best = trie.best(history, low, high, 1)
        if not best or best[0][0] > _UNLIKELY:
            return []
        numbers = self._corrector.accented(prefix)
        scored = zip(numbers, trie.scores(history, numbers), strict=True)
        return [vocabulary.word(number) for number, score in scored if score > best[0][0] + 1]

    def _completions(
        self,
        prefix: str,
        low: int,
        high: int,
        cursor: Cursor,
        history: bytes,
        wanted: int,
        memory: Memory | None,
    ) -> Iterator[str]:
        """Every word that starts so, best first. It looks further only if it is read further."""
        word_of, trie = self._tables.vocabulary.word, self._tables.trie
        size = wanted + (1 if prefix and memory is None else _SPARE)
        while True:
            best = trie.best(history, low, high, size)
            if memory is None:
                ranked = [word_of(number) for _, number in best]
            else:
                scores = {word_of(number): score for score, number in best}
                ranked = self._remembering(scores, prefix, cursor.history, history, size, memory)
            yield from ranked[:size]
            if len(ranked) < size:
                return
            size *= 4

    def _remembering(
        self,
        scores: dict[str, float],
        prefix: str,
        words: list[str],
        history: bytes,
        size: int,
        memory: Memory,
    ) -> list[str]:
        last = memoryview(history).cast("I")[-1] if history else START
        [last_score] = self._tables.trie.scores(b"", [last])
        rest = memory.weigh(words, _RESERVED_SCORES.get(last, max(last_score, _RAREST)))
        chances = {word: rest * 10**score + memory.mass(word) for word, score in scores.items()}
        own = [word for word in memory.best(prefix, size) if word not in scores]
        numbers = list(map(self._tables.vocabulary.find, own))
        known = self._tables.trie.scores(history, numbers)
        for word, number, score in zip(own, numbers, known, strict=True):
            if word not in RESERVED:
                chances[word] = memory.mass(word) + (0 if number == UNKNOWN else rest * 10**score)
        return sorted(chances, key=chances.__getitem__, reverse=True)


def _repairs(prefix: str) -> Iterator[str]:
    """What a slip, or else a wrong ending, would turn into `prefix`. The last is empty."""
    for place in reversed(range(len(prefix) - 1)):
        head, tail = prefix[:place], prefix[place + 2 :]
        first, second = prefix[place], prefix[place + 1]
        yield head + second + first + tail
        yield head + first + prefix[place:]
        yield head + second + tail
    for size in reversed(range(len(prefix))):
        yield prefix[:size]


def _can_follow(mark: str, cursor: Cursor) -> bool:
    """A closing punctuation mark is offered after a word."""
    return mark in CLOSING_MARKS and not cursor.clitic and cursor.before.rstrip(" ")[-1:].isalnum()


def _is_shouting(cursor: Cursor) -> bool:
    last = cursor.before[-40:].rsplit(None, 2)[-2:]
    return len(last) == 2 and all(map(str.isupper, last)) and len("".join(last)) > 4
