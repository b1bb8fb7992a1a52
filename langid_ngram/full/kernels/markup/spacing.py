# cython: infer_types=True
"""Letter-spaced text, as it comes out of PDFs: R e l a t ó r i o   a n u a l."""

import cython
from cython.cimports.langid_ngram.full.kernels.layout import (
    HAN,
    HANGUL,
    IGNORED,
    LETTER,
    MARK,
    Units,
    kind_of,
)
from cython.cimports.langid_ngram.full.kernels.markup.units import (
    INVISIBLE,
    char_of,
    fill,
    in_word,
    is_char,
    is_letter,
    word_end,
)
from cython.cimports.libc.stdint import int64_t

_FEWEST_GAPS = cython.declare(
    cython.int, 5
)  # No language has so many words of one letter in a row.
_FEWEST_GAPS_ALONE = cython.declare(cython.int, 3)  # Where the line has nothing else.
_WIDEST_GAP = cython.declare(cython.int, 2)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def join_spaced_letters(units: Units, start: int64_t, end: int64_t) -> cython.void:
    """Hide the narrowest gaps in each run of lone letters. Wider ones stay word breaks."""
    run: int64_t = start
    gaps: int64_t = 0
    narrowest: int64_t = _WIDEST_GAP
    at: int64_t = start
    while at < end:
        if not is_letter(units[at]):
            at += 1
        elif _is_lone(units, at):
            letter: cython.Py_UCS4 = char_of(units[at])
            at = word_end(units, at)
            width: int64_t = _gap_width(units, at)
            if width:
                gaps += not is_char(units[at + width], letter)  # "a a a a" spells nothing.
                narrowest = min(narrowest, width)
        else:
            if gaps >= _FEWEST_GAPS:
                _hide_gaps(units, run, at, narrowest)
            at = run = word_end(units, at)
            gaps, narrowest = 0, _WIDEST_GAP
    if gaps >= (_FEWEST_GAPS_ALONE if run == start else _FEWEST_GAPS):
        _hide_gaps(units, run, end, narrowest)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_lone(units: Units, at: int64_t) -> cython.bint:
    """A Chinese character or a Korean syllable is often a word, and so is never joined."""
    if not is_letter(units[at]) or kind_of(units[at]) - LETTER in (HAN, HANGUL):
        return False
    at += 1
    while kind_of(units[at]) in (IGNORED, MARK):
        at += 1
    return not is_letter(units[at])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _gap_width(units: Units, at: int64_t) -> int64_t:
    """The spaces from `at` to a lone letter or accent, or 0 if that is no narrow gap."""
    width: int64_t = 0
    while width < _WIDEST_GAP and is_char(units[at + width], " "):
        width += 1
    return width if kind_of(units[at + width]) == MARK or _is_lone(units, at + width) else 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _hide_gaps(units: Units, start: int64_t, end: int64_t, width: int64_t) -> cython.void:
    at: int64_t
    for at in range(start + 1, end):
        if in_word(units[at - 1]) and is_char(units[at], " ") and _gap_width(units, at) == width:
            fill(units, at, at + width, INVISIBLE)
