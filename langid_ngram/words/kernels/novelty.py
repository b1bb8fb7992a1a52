# cython: language_level=3
"""How likely a string is as a word that the vocabulary lacks: a 4-gram model of its letters."""

from array import array

import cython
from cython.cimports.langid_ngram.buffers import first_item
from cython.cimports.langid_ngram.words.kernels.alignment import CLASSES, JOINER
from cython.cimports.langid_ngram.words.kernels.slips import letter_class
from cython.cimports.libc.math import log10

ORDER = cython.declare(cython.int, 4)
SYMBOLS = cython.declare(cython.int, CLASSES + 1)  # The last is a word's edge.
STRENGTH = cython.declare(cython.double, 8)  # Of the shorter context, in counts.
# The chance of one letter among those of its class, if it is accented or of another script.
SHARE_OF_CLASS = cython.declare(cython.double, 0.15)


@cython.final
@cython.cclass
class NewWords:
    """Each of `words` counts once, since a new word is more like a rare one than a common one."""

    _buffer: object
    # For each length of context: after each context, a count for each symbol, and then their sum.
    _counts = cython.declare(cython.p_int[4])
    _contexts = cython.declare(cython.int[4])

    def __init__(self, words: list[str]) -> None:
        n: cython.int
        self._contexts = [int(SYMBOLS**n) for n in range(ORDER)]
        self._buffer = array("i", [0]) * (sum(self._contexts) * (SYMBOLS + 1))
        self._counts[0] = cython.cast(cython.p_int, first_item(self._buffer))
        for n in range(1, ORDER):
            self._counts[n] = self._counts[n - 1] + self._contexts[n - 1] * (SYMBOLS + 1)
        word: str
        index: cython.Py_ssize_t
        for word in words:
            context: cython.int = self._contexts[ORDER - 1] - 1
            for index in range(len(word) + 1):
                symbol: cython.int = _symbol(word, index)
                for n in range(ORDER):
                    counts: cython.p_int = self._after(context, n)
                    counts[symbol] += 1
                    counts[SYMBOLS] += 1
                context = (context * SYMBOLS + symbol) % self._contexts[ORDER - 1]

    def score(self, word: str) -> float:
        """log10 of the probability that a new word is spelled so."""
        total: cython.double = 0
        context: cython.int = self._contexts[ORDER - 1] - 1
        index: cython.Py_ssize_t
        n: cython.int
        for index in range(len(word) + 1):
            symbol: cython.int = _symbol(word, index)
            chance: cython.double = 1.0 / SYMBOLS
            for n in range(ORDER):
                counts: cython.p_int = self._after(context, n)
                chance = (counts[symbol] + STRENGTH * chance) / (counts[SYMBOLS] + STRENGTH)
            if index < len(word) and symbol != JOINER and ord(word[index]) > ord("z"):
                chance *= SHARE_OF_CLASS
            total += log10(chance)
            context = (context * SYMBOLS + symbol) % self._contexts[ORDER - 1]
        return total

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _after(self, context: cython.int, length: cython.int) -> cython.p_int:
        return self._counts[length] + context % self._contexts[length] * (SYMBOLS + 1)


@cython.cfunc
@cython.inline
def _symbol(word: str, index: cython.Py_ssize_t) -> cython.int:
    return letter_class(ord(word[index])) if index < len(word) else SYMBOLS - 1
