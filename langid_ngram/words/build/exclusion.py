"""Finds the words of `--exclude` in a corpus, however they are written or joined to others.

A token is cut into pieces at its marks, at digits and at capitals: `@Ann_Lee42` is "ann", " ",
"lee" and "42". A listed word matches any run of whole pieces, so `ass` is not found in `class`.
"""

import unicodedata
from collections.abc import Collection, Iterator, Sequence
from itertools import accumulate

import numpy as np
import regex
from numpy.typing import NDArray

from langid_ngram.words.symbols import FIRST_WORD, LONGEST_WORD, RESERVED, START
from langid_ngram.words.tokenizer import Tokenizer

_BLANK = RESERVED[START]  # A corpus drops it wherever the text has it.
_BLOCK = 1 << 20
_LONGEST_ENTRY = 10 * LONGEST_WORD  # Composing is slow on endless marks.
_GAP = " "
_PIECE = regex.compile(
    r"(?V1)(?P<letters>(?:[\p{Lu}\p{Lt}]\p{M}*)?(?:\p{Ll}\p{M}*)+"
    r"|(?:[\p{Lu}\p{Lt}]\p{M}*+(?!\p{Ll}))+"
    # U+02BC is a letter to Unicode, and an apostrophe to many keyboards.
    r"|(?:[\p{Lo}\p{Lm}--\u02bc]\p{M}*)+|\p{N}+)"
    r"|[\P{L}&&\P{N}||\u02bc]+"
)
_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}--\u200b]+", regex.V1)


def blank_out(
    tokens: NDArray[np.uint32], words: list[str], exclude: Collection[str], tokenizer: Tokenizer
) -> None:
    """Replace whatever holds a listed word by a word that is dropped, in `tokens` and `words`."""
    listed = _Listed(exclude, tokenizer)
    # By word number: whether a listed compound may run on from the word, and into it.
    opens, continues = np.zeros((2, FIRST_WORD + len(words)), bool)
    unwanted = []
    for index, word in enumerate(words):
        if word in RESERVED or len(word) > LONGEST_WORD:
            continue
        pieces = listed.pieces(word)
        if listed.is_in(word, pieces):
            unwanted.append(index)
        if listed.openings:
            opens[FIRST_WORD + index] = bool(listed.openings_in(pieces))
            continues[FIRST_WORD + index] = listed.may_continue(pieces)
    # The tokenizer cuts an address or an elision into tokens, which are innocent elsewhere.
    found: list[int] = []
    for start in range(0, len(tokens), _BLOCK):
        block = tokens[start : start + _BLOCK + 1]
        for first in (start + np.flatnonzero(opens[block[:-1]] & continues[block[1:]])).tolist():
            found += range(first, first + listed.compound_length(_sentence(tokens, first, words)))
    if found:
        tokens[found] = FIRST_WORD + len(words)
        words.append(_BLANK)
        occurs = np.zeros(FIRST_WORD + len(words), bool)
        occurs[tokens] = True
        unwanted += np.flatnonzero(~occurs[FIRST_WORD:]).tolist()
    for index in unwanted:
        words[index] = _BLANK


def _sentence(tokens: NDArray[np.uint32], first: int, words: Sequence[str]) -> Iterator[str]:
    """The words from `first` to the end of their sentence."""
    for number in tokens.data[first:]:
        if number < FIRST_WORD:
            return
        yield words[number - FIRST_WORD]


class _Listed:
    def __init__(self, entries: Collection[str], tokenizer: Tokenizer) -> None:
        self._fold = tokenizer.fold
        self._words: set[str] = set()
        self._symbols: set[str] = set()  # Punctuation and emoji, which match only whole tokens.
        for entry in entries:
            entry = entry[:_LONGEST_ENTRY]
            if pieces := self.pieces(entry):
                self._words.add("".join(pieces))
            else:
                self._symbols.add(_plain(entry))
        compounds = [word.split(_GAP) for word in self._words]
        self.openings = {
            _GAP.join(parts[:size]) for parts in compounds for size in range(1, len(parts))
        }
        self._later_parts = {part for parts in compounds for part in parts[1:]}

    def pieces(self, word: str) -> list[str]:
        """Its runs of letters or digits, folded, with a gap for the marks between any two."""
        if word.isascii() and word.isalpha() and word.islower():
            return [word]
        pieces = [
            self._fold(unicodedata.normalize("NFKC", piece[0])).casefold()
            if piece["letters"]
            else _GAP
            for piece in _PIECE.finditer(_plain(word))
        ]
        return pieces[pieces[:1] == [_GAP] : len(pieces) - (pieces[-1:] == [_GAP])]

    def is_in(self, word: str, pieces: list[str]) -> bool:
        if not pieces:
            return _plain(word) in self._symbols
        runs = (run for first in range(len(pieces)) for run in accumulate(pieces[first:]))
        return not self._words.isdisjoint(runs)

    def openings_in(self, pieces: list[str]) -> set[str]:
        """The beginnings of listed compounds with which a token ends."""
        return self.openings.intersection("".join(pieces[first:]) for first in range(len(pieces)))

    def may_continue(self, pieces: list[str]) -> bool:
        return not pieces or not self._later_parts.isdisjoint(accumulate(pieces))

    def compound_length(self, words: Iterator[str]) -> int:
        """How many tokens the longest listed compound takes that begins in the first, or 0."""
        begun, longest = self.openings_in(self.pieces(next(words))), 0
        for length, word in enumerate(words, 2):
            if len(word) > LONGEST_WORD:
                break
            if pieces := self.pieces(word):
                runs = [list(accumulate(pieces, initial=opening + _GAP)) for opening in begun]
                if any(not self._words.isdisjoint(run) for run in runs):
                    longest = length
                begun = self.openings.intersection(run[-1] for run in runs)
            if not begun:
                break
        return longest


def _plain(word: str) -> str:
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", word)).replace("’", "'")
