# cython: language_level=3
"""Finds the words that a writer may have meant: a noisy channel over a bit-sliced index.

A word within d edits of what was typed lacks at most d of its letters. The index has a bit for
each word and letter, so one instruction tests 64 words, and only the few that pass are aligned.
"""

import unicodedata
from array import array
from collections.abc import Sequence
from heapq import heappush, heapreplace
from itertools import pairwise
from typing import Any

import cython
from cython.cimports.cpython.memoryview import PyMemoryView_GET_BUFFER
from cython.cimports.libc.math import INFINITY

LONGEST = cython.declare(cython.int, 40)  # Longer words are neither corrected nor offered.
CLASSES = cython.declare(cython.int, 32)  # Of letters: a to z, joiners, and five for the rest.
JOINER = cython.declare(cython.int, 26)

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
def _address(buffer: Any) -> cython.p_void:
    view = memoryview(buffer)
    return PyMemoryView_GET_BUFFER(view).buf


@cython.cfunc
def _features(word: str, out: cython.p_int) -> cython.int:
    """List the first and second occurrence of each class of letter, and return how many."""
    seen: cython.ulonglong = 0
    count: cython.int = 0
    index: cython.Py_ssize_t
    for index in range(len(word)):
        feature: cython.int = _class(ord(word[index]))
        feature += CLASSES * ((seen >> feature) & 1)
        if not (seen >> feature) & 1:
            seen |= cython.cast(cython.ulonglong, 1) << feature
            out[count] = feature
            count += 1
    return count


@cython.final
@cython.cclass
class Speller:
    """An index of `words`, whose log10 probabilities are `priors`."""

    _words: list[str]
    _buffers: object
    _priors: cython.p_double
    _numbers: cython.p_int  # The word at each place of the index, or -1. Shorter words come first.
    _bits: cython.p_ulonglong  # For each feature, `_width` blocks of 64 places.
    _width: cython.Py_ssize_t
    _first_block = cython.declare(cython.Py_ssize_t[42])  # For each length.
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
        for length in range(LONGEST + 1):
            self._first_block[length + 1] = self._first_block[length] + (cursors[length] + 63) // 64
            cursors[length] = 64 * self._first_block[length]
        self._width = self._first_block[LONGEST + 1]
        numbers = array("i", [-1]) * (64 * self._width)
        bits = array("Q", [0]) * (2 * CLASSES * self._width)
        scores = array("d", priors)
        self._buffers = numbers, bits, scores
        self._numbers = cython.cast(cython.p_int, _address(numbers))
        self._bits = cython.cast(cython.p_ulonglong, _address(bits))
        self._priors = cython.cast(cython.p_double, _address(scores))
        features = cython.declare(cython.int[64])
        number: cython.int
        index: cython.int
        for number, word in enumerate(words):
            if len(word) <= LONGEST and word[:1].isalpha():
                place: cython.Py_ssize_t = cursors[len(word)]
                cursors[len(word)] += 1
                self._numbers[place] = number
                bit: cython.ulonglong = cython.cast(cython.ulonglong, 1) << (place & 63)
                for index in range(_features(word, features)):
                    self._bits[features[index] * self._width + (place >> 6)] |= bit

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
        features = cython.declare(cython.int[64])
        feature_count: cython.int = _features(typed, features)
        threshold: cython.double = -INFINITY
        # Near words first: they raise the threshold that lets the others be dropped early.
        distance: cython.int
        length: cython.Py_ssize_t
        block: cython.Py_ssize_t
        for distance in range(1, min(edits, 3) + 1):
            for length in range(max(1, size - distance), min(LONGEST, size + distance) + 1):
                lacking: cython.int = distance - max(0, length - size)
                is_first_pass: cython.bint = distance == max(1, abs(length - size))
                for block in range(self._first_block[length], self._first_block[length + 1]):
                    found: cython.ulonglong = self._lacking(
                        block, features, feature_count, lacking, is_first_pass
                    )
                    place: cython.Py_ssize_t = 64 * block
                    while found:
                        skip: cython.int = 1 if found & 0xFF else 8
                        number: cython.int = self._numbers[place] if found & 1 else -1
                        found >>= skip
                        place += skip
                        if number < 0:
                            continue
                        budget: cython.double = self._priors[number] - threshold
                        cost: cython.double = self._align(typed, self._words[number], budget)
                        if cost < budget:
                            entry = (self._priors[number] - cost, cost, number)
                            (heappush if len(heap) < k else heapreplace)(heap, entry)
                            threshold = heap[0][0] if len(heap) == k else threshold
        return heap

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _lacking(
        self,
        block: cython.Py_ssize_t,
        features: cython.p_int,
        feature_count: cython.int,
        lacking: cython.int,
        or_fewer: cython.bint,
    ) -> cython.ulonglong:
        """The words of a block that lack this many of the features."""
        one: cython.ulonglong = 0
        two: cython.ulonglong = 0
        three: cython.ulonglong = 0
        four: cython.ulonglong = 0
        index: cython.int
        for index in range(feature_count):
            absent: cython.ulonglong = ~self._bits[features[index] * self._width + block]
            four |= three & absent
            three |= two & absent
            two |= one & absent
            one |= absent
        at_least = cython.declare(cython.ulonglong[5], [one | ~one, one, two, three, four])
        return at_least[0 if or_fewer else lacking] & ~at_least[lacking + 1]

    @cython.cfunc
    def _align(self, typed: str, word: str, budget: cython.double) -> cython.double:
        """The cheapest slips that turn `word` into `typed`, or at least `budget` if none is less.

        It is Wagner and Fischer's table with swaps, a row for each letter of `word`.
        """
        rows = cython.declare(cython.float[126])
        extra = cython.declare(cython.float[41])
        codes = cython.declare(cython.uint[41])
        kinds = cython.declare(cython.int[41])
        if budget <= 0:
            return budget
        size: cython.Py_ssize_t = len(typed)
        older: cython.p_float = rows
        above: cython.p_float = older + 42
        row: cython.p_float = above + 42
        above[0] = 0 if _class(ord(typed[0])) == _class(ord(word[0])) else self._first_letter
        codes[0] = 0
        column: cython.Py_ssize_t
        index: cython.Py_ssize_t
        for column in range(1, size + 1):
            codes[column] = ord(typed[column - 1])
            kinds[column] = _class(codes[column])
            is_double: cython.bint = codes[column] == codes[column - 1]
            extra[column] = self._doubled if is_double else self._extra[kinds[column]]
            above[column] = above[column - 1] + extra[column]
        previous: cython.uint = 0
        least_above: cython.float = above[0]
        for index in range(len(word)):
            code: cython.uint = ord(word[index])
            kind: cython.int = _class(code)
            missing: cython.float = self._undoubled if code == previous else self._missing[kind]
            row[0] = above[0] + missing
            least: cython.float = row[0]
            for column in range(1, size + 1):
                wrong: cython.float = self._wrong[kind * CLASSES + kinds[column]]
                cost: cython.float = above[column - 1] + (0 if code == codes[column] else wrong)
                cost = min(cost, above[column] + missing)
                if (
                    index
                    and column > 1
                    and (code == codes[column - 1]) & (previous == codes[column])
                ):
                    cost = min(cost, older[column - 2] + self._swap)
                row[column] = min(cost, row[column - 1] + extra[column])
                least = min(least, row[column])
            if min(least, least_above + self._swap) >= budget:
                return budget
            older, above, row = above, row, older
            previous, least_above = code, least
        return above[size]
