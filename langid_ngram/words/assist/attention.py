# cython: annotation_typing=False, boundscheck=True, wraparound=True
"""What it means that a writer typed on past a suggestion.

From one who takes every word as soon as it shows, it means that the word is wrong. From one who
watches the keys, it means little. So the session counts how often its writer misses the right word.
"""

from langid_ngram.words.assist.cursor import Cursor

# A new writer is taken to have missed one of two offers.
_FIRST_MISSES, _FIRST_OFFERS = 1.0, 2.0
_DECAY = 0.98  # Of these counts, with each word.
_LEAST_WEIGHT = 0.003  # Anyone may miss a word, so one that is far ahead keeps its place.


class Attention:
    def __init__(self) -> None:
        self._misses, self._chances = _FIRST_MISSES, _FIRST_OFFERS
        # What was offered at each stage of the word being typed, and where that word is.
        self._offers: dict[str, list[str]] = {}
        self._place: tuple[int, str] = 0, ""

    def weights(self, cursor: Cursor, offset: int) -> dict[str, float]:
        """For each word offered earlier in this one, the chance of typing on though it was meant.

        `offset` is where the word being typed starts in the text.
        """
        typed, place = cursor.typed, (offset, cursor.before + cursor.clitic)
        if place != self._place:
            if offset > self._place[0] and cursor.history:
                self._count_misses(cursor.history[-1])
            self._offers, self._place = {}, place
        self._offers = {
            start: words
            for start, words in self._offers.items()
            if start != typed and typed.startswith(start)
        }
        missed = self._misses / self._chances
        weights: dict[str, float] = {}
        for words in self._offers.values():
            for word in words:
                weights[word] = max(weights.get(word, 1) * missed, _LEAST_WEIGHT)
        return weights

    def offered(self, cursor: Cursor, words: list[str]) -> None:
        self._offers[cursor.typed] = words

    def _count_misses(self, written: str) -> None:
        was_offered = [
            written in words for start, words in self._offers.items() if start.lower() != written
        ]
        if chances := sum(was_offered):
            was_taken = was_offered[-1] and len(was_offered) == len(self._offers)
            self._misses = _DECAY * self._misses + chances - was_taken
            self._chances = _DECAY * self._chances + chances
