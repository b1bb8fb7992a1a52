"""Turns text into the letters a to z."""

import re
import unicodedata
from collections.abc import Callable
from string import ascii_letters, ascii_lowercase
from typing import NamedTuple

ALPHABET = ascii_lowercase

# Normalising takes quadratic time in a run of combining marks, so it gets a few words at a time.
_PIECE = re.compile(r".{1,256}(?:\s|\Z)|.{1,256}", re.DOTALL)


class Folded(NamedTuple):
    letters: str
    latin: int  # How many letters of the original were Latin,
    foreign: int  # and how many were of other scripts.


class _LazyTable(dict[int, str | None]):
    """A `str.translate` table that works out each character when it first meets it."""

    def __init__(self, convert: Callable[[str], str]) -> None:
        self._convert = convert

    def __missing__(self, code: int) -> str | None:
        character = chr(code)
        # Letters only: Unidecode spells out symbols, and would make "EUR" of "€".
        value = self[code] = (self._convert(character) or None) if character.isalpha() else None
        return value


def _fold_letter(letter: str) -> str:
    if letter in ascii_letters:
        return letter.lower()
    from unidecode import unidecode

    return "".join(folded for folded in unidecode(letter).lower() if folded in ALPHABET)


def _script_mark(letter: str) -> str:
    name = unicodedata.name(unicodedata.normalize("NFKD", letter)[0], "")
    if name.startswith("LATIN"):
        return "L"
    return "" if name.startswith("MODIFIER") else "F"


_FOLDS = _LazyTable(_fold_letter)
_SCRIPT_MARKS = _LazyTable(_script_mark)


def fold(text: str) -> Folded:
    """Normalise, transliterate, lower the case, and keep a to z. Spaces go too."""
    if text.isascii():
        letters = text.translate(_FOLDS)
        return Folded(letters, len(letters), 0)
    text = "".join([unicodedata.normalize("NFC", piece) for piece in _PIECE.findall(text)])
    marks = text.translate(_SCRIPT_MARKS)
    return Folded(text.translate(_FOLDS), marks.count("L"), marks.count("F"))
