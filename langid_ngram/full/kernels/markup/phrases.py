# cython: infer_types=True
"""Blank a line of code, but for its phrases.

A phrase is several words in a row, or any word with a letter outside ASCII.
"""

import cython
from cython.cimports.langid_ngram.full.kernels.layout import ASCII_LETTER, CAPITAL, Units
from cython.cimports.langid_ngram.full.kernels.markup.units import (
    IDENTIFIER,
    PHRASE,
    SHORT_PHRASE,
    char_of,
    fill,
    in_word,
    indent_end,
    is_char,
    is_letter,
    is_space,
    is_word,
    opens_string,
    string_end,
)
from cython.cimports.libc.stdint import int64_t


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def blank_words(
    units: Units, at: int64_t, comment: int64_t, end: int64_t, keeps_opening: cython.bint
) -> cython.void:
    """Blank all but phrases. In a string and from `comment` on, only foreign letters make one."""
    quote_end: int64_t = 0
    while at < end:
        start: int64_t = at
        words: int64_t = 0
        small_words: int64_t = 0
        is_foreign: cython.bint = False
        while at < end and (in_word(units[at]) or _may_join_words(units, at)):
            first: int64_t = at
            while in_word(units[at]):
                is_foreign |= is_letter(units[at]) and not units[at] & ASCII_LETTER
                at += 1
            if is_word(units, first, at - first) and not units[at - 1] & CAPITAL:
                words += 1
                small_words += not units[first] & CAPITAL
            at += at == first
        # "Error: ..." and "why does this fail: ..." lead in to the code.
        leads_in: cython.bint = is_char(units[at], ":") and is_space(units[at + 1])
        is_sentence: cython.bint = small_words and units[indent_end(units, start, at)] & CAPITAL
        needed: int64_t = SHORT_PHRASE if leads_in or is_sentence else PHRASE
        if keeps_opening:
            needed = 1 if leads_in else 2
        if not is_foreign and (words < needed or start >= comment or start < quote_end):
            fill(units, start, at, IDENTIFIER)
        if quote_end < at < end and opens_string(units, at):
            quote_end = string_end(units, at, end)
        at += 1
        keeps_opening = False


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _may_join_words(units: Units, at: int64_t) -> cython.bint:
    if char_of(units[at]) in "'’-":
        return is_letter(units[at - 1]) and is_letter(units[at + 1])
    return is_char(units[at], " ")
