# cython: language_level=3
"""What each slip of a typist costs, and the cheapest slips that turn a word into what was typed.

An alignment is Wagner and Fischer's table with swaps: a row for each letter that was meant, and a
column for each that was typed.
"""

import unicodedata
from itertools import pairwise

import cython
from cython.cimports.langid_ngram.words.kernels.alignment import (
    CLASSES,
    JOINER,
    LONGEST,
    NO_LETTER,
    Letter,
    Row,
    RowRef,
    Typed,
    TypedRef,
)

TYPE_CHECKING = False

# About -log10 of each slip's chance.
COSTS = {
    "accent": 0.5,
    "vowel for vowel": 2.0,
    "similar sound": 2.5,
    "touching key": 2.7,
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


def neighbouring_keys() -> list[tuple[str, str]]:
    """Each pair of letters that touch on a QWERTY keyboard, once."""
    pairs: list[tuple[str, str]] = []
    for row, below in zip(_KEY_ROWS, (*_KEY_ROWS[1:], ""), strict=True):
        for first, second in ((row, row[1:]), (row, below), (row[1:], below)):
            pairs += zip(first, second, strict=False)
    return pairs


@cython.cfunc
def letter_class(code: cython.uint) -> cython.int:
    if not _classes[code]:
        base = unicodedata.normalize("NFD", chr(code))[0].lower()[0]
        if "a" <= base <= "z":
            _classes[code] = 1 + ord(base) - ord("a")
        else:
            _classes[code] = 1 + JOINER + (0 if base in "'-" else 1 + ord(base) % 5)
    return _classes[code] - 1


@cython.final
@cython.cclass
class Slips:
    """The slips at their `COSTS`, with a `surcharge` on each but for a wrong accent.

    Text that `is_unread` is as it came from the keys, where a finger often lands beside its key.
    """

    if TYPE_CHECKING:
        # slips.pxd declares them.
        _wrong: list[float]
        _missing: list[float]
        _extra: list[float]

    def __init__(self, surcharge: float = 0, *, is_unread: bool = False) -> None:
        costs = {slip: cost + surcharge for slip, cost in COSTS.items()}
        letters = "abcdefghijklmnopqrstuvwxyz'?????"
        pairs = {
            "next key": [pair for row in _KEY_ROWS for pair in pairwise(row)],
            "touching key": neighbouring_keys() if is_unread else [],
            "similar sound": [(pair[0], pair[1]) for pair in _SIMILAR_SOUNDS],
            "vowel for vowel": [(first, second) for first in _VOWELS for second in _VOWELS],
        }
        for index in range(CLASSES * CLASSES):
            self._wrong[index] = costs["other letter"]
        for slip, confused in pairs.items():
            for pair in confused:
                one, other = map(letters.index, pair)
                self._wrong[one * CLASSES + other] = costs[slip]
                self._wrong[other * CLASSES + one] = costs[slip]
        for index, letter in enumerate(letters):
            kind = "vowel" if letter in _VOWELS else "consonant"
            self._missing[index] = costs["no joiner" if index == JOINER else f"no {kind}"]
            self._extra[index] = costs[f"extra {kind}"]
            if index <= JOINER:
                self._wrong[index * CLASSES + index] = COSTS["accent"]
        self.swap, self._first_letter = costs["swap"], COSTS["first letter"]
        self._undoubled, self._doubled = costs["undoubled"], costs["doubled"]

    def cost(self, text: str, word: str, budget: float) -> float:
        """What it costs to type `text` for `word`, or at least `budget` if that is less."""
        typed = cython.declare(Typed)
        if not word or not self.read(text, cython.address(typed)):
            return budget
        return self.align(cython.address(typed), word, budget)

    @cython.cfunc
    def read(self, text: str, typed: TypedRef) -> cython.bint:
        """Fill `typed`, unless the text is empty or too long."""
        typed.size = len(text)
        if not 0 < typed.size <= LONGEST:
            return False
        typed.letters[0].code = NO_LETTER
        place: cython.Py_ssize_t
        for place in range(1, typed.size + 1):
            code: cython.uint = ord(text[place - 1])
            kind: cython.int = letter_class(code)
            is_double: cython.bint = code == typed.letters[place - 1].code
            extra: cython.float = self._doubled if is_double else self._extra[kind]
            typed.letters[place] = Letter(code, kind, extra)
        return True

    @cython.cfunc
    def first_row(self, typed: TypedRef, initial: cython.uint, row: RowRef) -> cython.void:
        """The row before any letter of a word that starts with `initial`."""
        is_alike: cython.bint = typed.letters[1].kind == letter_class(initial)
        row.code = NO_LETTER
        row.least = row.costs[0] = 0 if is_alike else self._first_letter
        column: cython.Py_ssize_t
        for column in range(1, typed.size + 1):
            row.costs[column] = row.costs[column - 1] + typed.letters[column].extra

    @cython.cfunc
    def next_row(
        self, typed: TypedRef, code: cython.uint, older: RowRef, above: RowRef, row: RowRef
    ) -> cython.void:
        """The row for a word's next letter. `older` is not read if `above` is the first row."""
        letters: cython.pointer[Letter] = typed.letters
        kind: cython.int = letter_class(code)
        previous: cython.uint = above.code
        missing: cython.float = self._undoubled if code == previous else self._missing[kind]
        least: cython.float = above.costs[0] + missing
        row.costs[0] = least
        column: cython.Py_ssize_t
        for column in range(1, typed.size + 1):
            wrong: cython.float = self._wrong[kind * CLASSES + letters[column].kind]
            matches: cython.bint = code == letters[column].code
            cost: cython.float = above.costs[column - 1] + wrong * (1 - matches)
            cost = min(cost, above.costs[column] + missing)
            if (code == letters[column - 1].code) & (previous == letters[column].code):
                cost = min(cost, older.costs[column - 2] + self.swap)
            row.costs[column] = min(cost, row.costs[column - 1] + letters[column].extra)
            least = min(least, row.costs[column])
        row.code, row.least = code, least

    @cython.cfunc
    def align(self, typed: TypedRef, word: str, budget: cython.double) -> cython.double:
        if budget <= 0:
            return 0
        rows = cython.declare(Row[3])
        older: RowRef = rows
        above: RowRef = older + 1
        row: RowRef = above + 1
        self.first_row(typed, ord(word[0]), above)
        index: cython.Py_ssize_t
        for index in range(len(word)):
            self.next_row(typed, ord(word[index]), older, above, row)
            if min(row.least, above.least + self.swap) >= budget:
                return budget
            older, above, row = above, row, older
        return above.costs[typed.size]
