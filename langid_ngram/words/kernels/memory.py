# cython: language_level=3
"""What one writer has written, as a cache model over the trained one.

    p0(w) = a mixture of P(w | history), w's share of the writer's words, and its recency
    pn(w) = (max(c - D, 0) + (θ + D · types) · pn-1(w)) / (total + θ)

where c counts w after the last n words, as in a Pitman-Yor process. The words are one array that
is scanned when asked: that is quicker than tables at this size, and takes 4 bytes a word.
"""

from array import array
from heapq import heappush, heapreplace
from typing import Any

import cython
from cython.cimports.langid_ngram.buffers import first_item

LONGEST_MATCH = cython.declare(cython.int, 3)
RECENT_WORDS = cython.declare(cython.Py_ssize_t, 1500)

FREQUENT = 0.03
RECENT = 0.06
WARM_UP = 1000  # Words. Until then the writer's frequencies say little.
DECAY = 0.997  # Of a word's recency, with each word that follows it.
DISCOUNT = 0.7
STRENGTHS = (30, 4, 1)  # θ after one, two and three words, if the last is one word in a thousand.
# The model knows little of what follows a rare word, so the writer is believed sooner.
STRENGTH_GROWTH = 0.3


@cython.final
@cython.cclass
class Memory:
    _words: list[str]
    _numbers: dict[str, int]
    _written: Any
    _counts: Any
    _masses: Any
    _history: Any
    _rest: cython.double

    def __init__(self) -> None:
        self._words, self._numbers = [], {}
        self._written, self._counts, self._masses = array("i"), array("i"), array("d")

    def __contains__(self, word: str) -> bool:
        return word in self._numbers

    def count(self, word: str) -> int:
        return self._counts[self._numbers[word]] if word in self._numbers else 0

    def add(self, words: list[str]) -> None:
        for word in words:
            if word not in self._numbers:
                self._numbers[word] = len(self._words)
                self._words.append(word)
                self._counts.append(0)
            self._written.append(self._numbers[word])
            self._counts[self._numbers[word]] += 1
        self._history = None

    def weigh(self, history: list[str], last_score: float) -> float:
        """Share out the probability after `history`, and return what is left for the model.

        `last_score` is log10 of the probability, out of context, of the history's last word.
        """
        if history != self._history:
            self._history = list(history)
            self._masses = array("d", [0]) * len(self._words)
            self._rest = 1
            self._weigh_phrases(history, 10 ** (STRENGTH_GROWTH * (last_score + 3)))
            self._weigh_words()
        return self._rest

    def mass(self, word: str) -> float:
        """What the last `weigh` gave to a word."""
        return self._masses[self._numbers[word]] if word in self._numbers else 0.0

    def best(self, prefix: str, k: cython.Py_ssize_t) -> list[str]:
        """The k words that start so to which the last `weigh` gave most."""
        masses = cython.cast(cython.p_double, first_item(self._masses))
        heap: list[tuple[float, str]] = []
        threshold: cython.double = 0
        initial: cython.uint = ord(prefix[0]) if prefix else 0
        number: cython.Py_ssize_t
        for number in range(len(self._masses) if k > 0 else 0):
            if masses[number] > threshold:
                word: str = self._words[number]
                if not initial or (ord(word[0]) == initial and word.startswith(prefix)):
                    (heappush if len(heap) < k else heapreplace)(heap, (masses[number], word))
                    threshold = heap[0][0] if len(heap) == k else 0
        return [entry[1] for entry in heap]

    @cython.cfunc
    def _weigh_phrases(self, history: list[str], scale: cython.double) -> None:
        written = cython.cast(cython.p_int, first_item(self._written))
        masses = cython.cast(cython.p_double, first_item(self._masses))
        size: cython.Py_ssize_t = len(self._words)
        context = cython.declare(cython.int[3])
        totals = cython.declare(cython.int[3], [0, 0, 0])
        n: cython.int
        for n in range(LONGEST_MATCH):
            context[n] = (
                self._numbers.get(history[len(history) - 1 - n], -1) if n < len(history) else -1
            )
        tallies = array("i", [0]) * (LONGEST_MATCH * size)
        counts = cython.cast(cython.p_int, first_item(tallies))
        index: cython.Py_ssize_t
        for index in range(1, len(self._written)):
            n = 0
            while n < LONGEST_MATCH and n < index and written[index - 1 - n] == context[n]:
                counts[n * size + written[index]] += 1
                totals[n] += 1
                n += 1
        discount: cython.double = DISCOUNT
        for n in range(LONGEST_MATCH - 1, -1, -1):
            if totals[n]:
                unit: cython.double = self._rest / (totals[n] + scale * STRENGTHS[n])
                for index in range(size):
                    if counts[n * size + index]:
                        mass: cython.double = unit * (counts[n * size + index] - discount)
                        masses[index] += mass
                        self._rest -= mass

    @cython.cfunc
    def _weigh_words(self) -> None:
        written = cython.cast(cython.p_int, first_item(self._written))
        counts = cython.cast(cython.p_int, first_item(self._counts))
        masses = cython.cast(cython.p_double, first_item(self._masses))
        length: cython.Py_ssize_t = len(self._written)
        unit: cython.double = self._rest * FREQUENT / (length + WARM_UP)
        decay: cython.double = DECAY
        mass: cython.double = self._rest * RECENT * (1 - decay)
        index: cython.Py_ssize_t
        for index in range(len(self._words)):
            masses[index] += unit * counts[index]
        self._rest -= unit * length
        for index in range(length - 1, max(-1, length - 1 - RECENT_WORDS), -1):
            masses[written[index]] += mass
            self._rest -= mass
            mass *= decay
