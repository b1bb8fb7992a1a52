# cython: infer_types=True
"""DNA, RNA and protein sequences: one long run of letters, or groups of ten."""

import cython
from cython.cimports.langid_ngram.full.kernels.layout import ASCII_LETTER, Units
from cython.cimports.langid_ngram.full.kernels.markup.units import (
    IDENTIFIER,
    SHORTEST_SEQUENCE,
    char_of,
    fill,
    in_word,
    is_char,
    is_letter,
    is_small,
    is_space,
    word_end,
)
from cython.cimports.libc.stdint import int64_t

_GROUP = cython.declare(cython.int, 10)
_SHORTEST_PROTEIN = cython.declare(cython.int, 30)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def blank_sequences(units: Units, start: int64_t, end: int64_t) -> cython.void:
    at: int64_t = (start + end) >> 1
    while in_word(units[at - 1]) and at > start:
        at -= 1
    if word_end(units, at) - at < _GROUP:
        return  # The middle of the line has an ordinary word.
    at = start
    while at < end:
        first: int64_t = at
        group: int64_t = at
        at = word_end(units, at)
        while at - group == _GROUP and is_char(units[at], " ") and is_letter(units[at + 1]):
            group = at + 1
            at = word_end(units, group)
        if at - first >= SHORTEST_SEQUENCE and _is_sequence(units, first, at):
            fill(units, first, at, IDENTIFIER)
        at += 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_sequence(units: Units, start: int64_t, end: int64_t) -> cython.bint:
    """No amino acid is written B, J, O or U, and few words are as long without one of those."""
    is_nucleic: cython.bint = True
    is_protein: cython.bint = end - start >= _SHORTEST_PROTEIN
    at: int64_t
    for at in range(start, end):
        if not is_space(units[at]):
            is_nucleic &= char_of(units[at]) in "acgtun"
            is_protein &= units[at] & ASCII_LETTER != 0 and not is_small(units[at])
            is_protein &= char_of(units[at]) not in "bjou"
    return is_nucleic or is_protein
