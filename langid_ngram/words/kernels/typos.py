# cython: language_level=3
"""Finds the words that a writer may have meant: a noisy channel over a bit-sliced index.

A word within d edits of what was typed has all but d of its letters, each near its place. The
index has a bit for each word, place and letter, so one instruction tests 64 words, and only the
few that pass are aligned.
"""

from array import array
from collections.abc import Sequence
from heapq import heappush, heapreplace

import cython
from cython.cimports.langid_ngram.buffers import first_item
from cython.cimports.langid_ngram.words.kernels.alignment import CLASSES, LONGEST, Letter, Typed
from cython.cimports.langid_ngram.words.kernels.slips import Slips, letter_class
from cython.cimports.libc.math import INFINITY


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _lowest_bit(bits: cython.ulonglong) -> cython.int:
    """Its place, read from the exponent of a float: C has no portable name for the instruction."""
    alone: cython.double = bits & (~bits + 1)
    return (cython.cast(cython.p_ulonglong, cython.address(alone))[0] >> 52) - 1023


@cython.final
@cython.cclass
class TypoIndex:
    """An index of `words`, whose log10 probabilities are `priors`."""

    _words: list[str]
    _buffers: object
    _priors: cython.p_double
    _numbers: cython.p_int  # The word of each bit, or -1. Shorter words come first.
    # For each length, then place in the word, then class of letter: a bit for each word.
    _bits: cython.p_ulonglong
    _first_block = cython.declare(cython.Py_ssize_t[42])  # Of 64 words, for each length.
    _first_bits = cython.declare(cython.Py_ssize_t[42])
    _slips: Slips

    def __init__(
        self, words: list[str], priors: Sequence[float], slips: Slips | None = None
    ) -> None:
        if len(words) != len(priors):
            raise ValueError("every word needs a prior")
        self._words, self._slips = words, slips or Slips()
        cursors = cython.declare(cython.Py_ssize_t[42], [0] * 42)
        word: str
        length: cython.Py_ssize_t
        for word in words:
            if len(word) <= LONGEST and word[:1].isalpha():
                cursors[len(word)] += 1
        blocks: cython.Py_ssize_t
        for length in range(LONGEST + 1):
            blocks = (cursors[length] + 511) // 512 * 8  # `_near` takes 8 at a time.
            self._first_block[length + 1] = self._first_block[length] + blocks
            self._first_bits[length + 1] = self._first_bits[length] + length * CLASSES * blocks
            cursors[length] = 0
        numbers = array("i", [-1]) * (64 * self._first_block[LONGEST + 1])
        bits = array("Q", [0]) * self._first_bits[LONGEST + 1]
        scores = array("d", priors)
        self._buffers = numbers, bits, scores
        self._numbers = cython.cast(cython.p_int, first_item(numbers))
        self._bits = cython.cast(cython.p_ulonglong, first_item(bits))
        self._priors = cython.cast(cython.p_double, first_item(scores))
        number: cython.int
        place: cython.Py_ssize_t
        for number, word in enumerate(words):
            length = len(word)
            if length <= LONGEST and word[:1].isalpha():
                rank: cython.Py_ssize_t = cursors[length]
                cursors[length] += 1
                self._numbers[64 * self._first_block[length] + rank] = number
                blocks = self._first_block[length + 1] - self._first_block[length]
                own: cython.p_ulonglong = self._bits + self._first_bits[length] + (rank >> 6)
                bit: cython.ulonglong = cython.cast(cython.ulonglong, 1) << (rank & 63)
                for place in range(length):
                    own[(place * CLASSES + letter_class(ord(word[place]))) * blocks] |= bit

    def shortlist(
        self, typed: str, edits: cython.int, k: cython.Py_ssize_t
    ) -> list[tuple[float, float, int]]:
        """The k best words that may be within `edits` (3 at most) of `typed`, in no order.

        Each is its prior less the cost of the slips, that cost, and its number.
        """
        heap: list[tuple[float, float, int]] = []
        read = cython.declare(Typed)
        if k < 1 or not self._slips.read(typed, cython.address(read)):
            return heap
        size: cython.Py_ssize_t = read.size
        edits = max(0, min(edits, 3))
        threshold: cython.double = -INFINITY
        length: cython.Py_ssize_t
        block: cython.Py_ssize_t
        near = cython.declare(cython.ulonglong[8])
        turn: cython.int
        # The nearest lengths first: they raise the threshold that drops the others early.
        for turn in range(2 * edits + 1):
            length = size + ((turn + 1) >> 1 if turn & 1 else -(turn >> 1))
            if not 1 <= length <= LONGEST:
                continue
            for block in range(self._first_block[length + 1] - self._first_block[length]):
                if block % 8 == 0:
                    self._near(read.letters, size, edits, length, block, near)
                found: cython.ulonglong = near[block % 8]
                numbers: cython.p_int = self._numbers + 64 * (self._first_block[length] + block)
                while found:
                    number: cython.int = numbers[_lowest_bit(found)]
                    found &= found - 1
                    if number < 0:
                        continue
                    budget: cython.double = self._priors[number] - threshold
                    word: str = self._words[number]
                    cost: cython.double = self._slips.align(cython.address(read), word, budget)
                    if cost < budget:
                        entry = (self._priors[number] - cost, cost, number)
                        (heappush if len(heap) < k else heapreplace)(heap, entry)
                        threshold = heap[0][0] if len(heap) == k else threshold
        return heap

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _near(
        self,
        letters: cython.pointer[Letter],
        size: cython.Py_ssize_t,
        edits: cython.int,
        length: cython.Py_ssize_t,
        block: cython.Py_ssize_t,
        out: cython.p_ulonglong,
    ) -> cython.void:
        """The words of 8 blocks that have enough of the typed letters near their places."""
        blocks: cython.Py_ssize_t = self._first_block[length + 1] - self._first_block[length]
        bits: cython.p_ulonglong = self._bits + self._first_bits[length] + block
        growth: cython.Py_ssize_t = length - size
        # The edits that the difference in length leaves can move a letter this much further.
        drift: cython.Py_ssize_t = (edits - max(growth, -growth) + 1) >> 1
        allowed: cython.Py_ssize_t = edits - max(growth, 0)
        # Row n has the words that lack at most n of the letters so far. The loops over the 8
        # blocks become vector instructions.
        within = cython.declare(cython.ulonglong[32])
        present = cython.declare(cython.ulonglong[8])
        lane: cython.Py_ssize_t
        index: cython.Py_ssize_t
        place: cython.Py_ssize_t
        for lane in range(32):
            within[lane] = ~cython.cast(cython.ulonglong, 0)
        for index in range(size):
            for lane in range(8):
                present[lane] = 0
            last: cython.Py_ssize_t = min(index + max(growth, 0) + drift, length - 1)
            for place in range(max(index + min(growth, 0) - drift, 0), last + 1):
                row: cython.p_ulonglong = (
                    bits + (place * CLASSES + letters[index + 1].kind) * blocks
                )
                for lane in range(8):
                    present[lane] |= row[lane]
            for lane in range(8):
                within[24 + lane] = within[24 + lane] & present[lane] | within[16 + lane]
                within[16 + lane] = within[16 + lane] & present[lane] | within[8 + lane]
                within[8 + lane] = within[8 + lane] & present[lane] | within[lane]
                within[lane] &= present[lane]
        for lane in range(8):
            out[lane] = within[8 * allowed + lane]
