# cython: language_level=3
"""Finds the words that a writer may have meant: a noisy channel over a bit-sliced index.

A word within d edits of what was typed has all but d of its letters, each near its place. The
index has a bit for each word, place and letter, so one instruction tests 64 words, and only the
few that pass are aligned.
"""

import unicodedata
from array import array
from collections.abc import Sequence
from heapq import heappush, heapreplace
from itertools import pairwise
from typing import Any

import cython
from cython.cimports.langid_ngram.buffers import first_item
from cython.cimports.libc.math import INFINITY

LONGEST = cython.declare(cython.int, 40)  # Longer words are neither corrected nor offered.
CLASSES = cython.declare(cython.int, 32)  # Of letters: a to z, joiners, and five for the rest.
JOINER = cython.declare(cython.int, 26)
NO_LETTER = cython.declare(cython.uint, 0x110000)

# What a slip costs: about -log10 of its chance.
COSTS = {
    "accent": 0.5,
    "vowel for vowel": 2.0,
    "similar sound": 2.5,
    "next key": 3.2,
    "other letter": 4.0,
    "swap": 1.7,
    "undoubled": 0.8,
    "no joiner": 0.5,
    "no vowel": 1.7,
    "no consonant": 2.1,
    "doubled": 1.5,
    "extra vowel": 2.5,
    "extra consonant": 3.2,
    "first letter": 1.0,
}
_VOWELS = "aeiouy"
_SIMILAR_SOUNDS = ("cs", "ck", "cq", "kq", "sz", "sx", "st", "ct", "mn", "dt", "gj", "bp", "fv")
_KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")

# A typed letter, its class, and what it costs if it was not meant.
Letter: Any = cython.struct(code=cython.uint, kind=cython.int, extra=cython.float)

# A character's class plus one, filled as characters are met.
_classes = cython.declare(cython.uchar[0x110000])


@cython.cfunc
@cython.inline
def _class(code: cython.uint) -> cython.int:
    if not _classes[code]:
        base = unicodedata.normalize("NFD", chr(code))[0].lower()[0]
        if "a" <= base <= "z":
            _classes[code] = 1 + ord(base) - ord("a")
        else:
            _classes[code] = 1 + JOINER + (0 if base in "'-" else 1 + ord(base) % 5)
    return _classes[code] - 1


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
    _wrong = cython.declare(cython.float[1024])
    _missing = cython.declare(cython.float[32])
    _extra = cython.declare(cython.float[32])
    _swap: cython.float
    _undoubled: cython.float
    _doubled: cython.float
    _first_letter: cython.float

    def __init__(self, words: list[str], priors: Sequence[float]) -> None:
        if len(words) != len(priors):
            raise ValueError("every word needs a prior")
        self._words = words
        self._price_slips()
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
                    own[(place * CLASSES + _class(ord(word[place]))) * blocks] |= bit

    def _price_slips(self) -> None:
        letters = "abcdefghijklmnopqrstuvwxyz'?????"
        pairs = {
            "next key": [pair for row in _KEY_ROWS for pair in pairwise(row)],
            "similar sound": [(pair[0], pair[1]) for pair in _SIMILAR_SOUNDS],
            "vowel for vowel": [(first, second) for first in _VOWELS for second in _VOWELS],
        }
        for index in range(CLASSES * CLASSES):
            self._wrong[index] = COSTS["other letter"]
        for slip, confused in pairs.items():
            for pair in confused:
                one, other = map(letters.index, pair)
                self._wrong[one * CLASSES + other] = COSTS[slip]
                self._wrong[other * CLASSES + one] = COSTS[slip]
        for index, letter in enumerate(letters):
            kind = "vowel" if letter in _VOWELS else "consonant"
            self._missing[index] = COSTS["no joiner" if index == JOINER else f"no {kind}"]
            self._extra[index] = COSTS[f"extra {kind}"]
            if index <= JOINER:
                self._wrong[index * CLASSES + index] = COSTS["accent"]
        self._swap, self._first_letter = COSTS["swap"], COSTS["first letter"]
        self._undoubled, self._doubled = COSTS["undoubled"], COSTS["doubled"]

    def shortlist(
        self, typed: str, edits: cython.int, k: cython.Py_ssize_t
    ) -> list[tuple[float, float, int]]:
        """The k best words that may be within `edits` (3 at most) of `typed`, in no order.

        Each is its prior less the cost of the slips, that cost, and its number.
        """
        size: cython.Py_ssize_t = len(typed)
        heap: list[tuple[float, float, int]] = []
        if not 0 < size <= LONGEST or k < 1:
            return heap
        letters = cython.declare(Letter[41])  # From 1, like the columns of `_align`.
        letters[0].code = NO_LETTER
        place: cython.Py_ssize_t
        for place in range(1, size + 1):
            code: cython.uint = ord(typed[place - 1])
            is_double: cython.bint = code == letters[place - 1].code
            extra: cython.float = self._doubled if is_double else self._extra[_class(code)]
            letters[place] = Letter(code, _class(code), extra)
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
                    self._near(letters, size, edits, length, block, near)
                found: cython.ulonglong = near[block % 8]
                numbers: cython.p_int = self._numbers + 64 * (self._first_block[length] + block)
                while found:
                    number: cython.int = numbers[_lowest_bit(found)]
                    found &= found - 1
                    if number < 0:
                        continue
                    budget: cython.double = self._priors[number] - threshold
                    cost: cython.double = self._align(letters, size, self._words[number], budget)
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

    @cython.cfunc
    def _align(
        self,
        letters: cython.pointer[Letter],
        size: cython.Py_ssize_t,
        word: str,
        budget: cython.double,
    ) -> cython.double:
        """The cheapest slips that turn `word` into `letters`, or at least `budget` if that is less.

        It is Wagner and Fischer's table with swaps, a row for each letter of `word`.
        """
        rows = cython.declare(cython.float[126])
        if budget <= 0:
            return budget
        older: cython.p_float = rows
        above: cython.p_float = older + 42
        row: cython.p_float = above + 42
        above[0] = 0 if letters[1].kind == _class(ord(word[0])) else self._first_letter
        column: cython.Py_ssize_t
        index: cython.Py_ssize_t
        for column in range(1, size + 1):
            above[column] = above[column - 1] + letters[column].extra
        previous: cython.uint = NO_LETTER
        least_above: cython.float = above[0]
        for index in range(len(word)):
            code: cython.uint = ord(word[index])
            kind: cython.int = _class(code)
            missing: cython.float = self._undoubled if code == previous else self._missing[kind]
            row[0] = above[0] + missing
            least: cython.float = row[0]
            for column in range(1, size + 1):
                wrong: cython.float = self._wrong[kind * CLASSES + letters[column].kind]
                matches: cython.bint = code == letters[column].code
                cost: cython.float = above[column - 1] + wrong * (1 - matches)
                cost = min(cost, above[column] + missing)
                if (code == letters[column - 1].code) & (previous == letters[column].code):
                    cost = min(cost, older[column - 2] + self._swap)
                row[column] = min(cost, row[column - 1] + letters[column].extra)
                least = min(least, row[column])
            if min(least, least_above + self._swap) >= budget:
                return budget
            older, above, row = above, row, older
            previous, least_above = code, least
        return above[size]
