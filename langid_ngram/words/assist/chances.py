# cython: annotation_typing=False, boundscheck=True, wraparound=True
"""The probability of each word at a cursor: the model's, mixed with the writer's habits."""

from langid_ngram.words.assist.habits import Habits
from langid_ngram.words.symbols import RESERVED, START, UNKNOWN
from langid_ngram.words.tables import Tables

_RAREST = -6.0
_RESERVED_SCORES = {UNKNOWN: _RAREST, START: -1.3}  # The model has no frequency for these.


class Chances:
    def __init__(self, tables: Tables, words: list[str], habits: Habits | None) -> None:
        self._tables, self.habits = tables, habits
        self.history = tables.encode(words)
        self._models_share = 1.0
        if habits:
            last = memoryview(self.history).cast("I")[-1] if words else START
            [score] = tables.trie.scores(b"", [last])
            score = _RESERVED_SCORES.get(last, max(score, _RAREST))
            self._models_share = habits.memory.weigh(words, score)

    def of(self, word: str) -> float:
        number = self._tables.vocabulary.find(word)
        if number != UNKNOWN:
            return self._mixed(word, self._tables.trie.scores(self.history, [number])[0])
        habits = self.habits
        return habits.memory.mass(word) if habits and habits.has_learned(word) else 0.0

    def among(self, low: int, high: int, k: int) -> dict[str, float]:
        """The k words that the model likes best in a range of its vocabulary."""
        word_of, found = self._tables.vocabulary.word, {}
        for score, number in self._tables.trie.best(self.history, low, high, k):
            word = word_of(number)
            found[word] = self._mixed(word, score)
        return found

    def starting_with(self, prefix: str, k: int) -> dict[str, float]:
        """The model's k best words that start so, and the writer's."""
        low, high = self._tables.vocabulary.starting_with(prefix)
        found = self.among(low, high, k)
        for word in self.habits.memory.best(prefix, k) if self.habits else ():
            if word not in found and word not in RESERVED and (chance := self.of(word)):
                found[word] = chance
        return found

    def _mixed(self, word: str, score: float) -> float:
        chance: float = self._models_share * 10.0**score
        return chance + self.habits.memory.mass(word) if self.habits else chance
