# cython: infer_types=True
"""Quoted lines in a message, which do not count while it has text of its own."""

import cython
from cython.cimports.langid_ngram.full.kernels.layout import FULL_STOP, Units, kind_of
from cython.cimports.langid_ngram.full.kernels.markup.units import (
    SKIPPED,
    fill,
    is_among,
    is_break,
    is_char,
    is_digit,
    is_letter,
    is_quoted,
    is_space,
    line_start,
    word_end,
)
from cython.cimports.libc.stdint import int64_t

_DATE_DIGITS = cython.declare(cython.int, 4)
_LONGEST_INTRODUCTION = cython.declare(cython.int, 200)
_LONGEST_WRAPPED = cython.declare(
    cython.int, 48
)  # The end of an introduction, such as an address and "wrote:".


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def blank_quotes(units: Units, length: int64_t) -> cython.void:
    if _pass_quotes(units, length, False):
        _pass_quotes(units, length, True)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _pass_quotes(units: Units, length: int64_t, blanks: cython.bint) -> cython.bint:
    """Whether there is a word outside the quotes and the lines that introduce them."""
    has_own_text: cython.bint = False
    own: int64_t = 0  # Where the lines since the last quote start.
    start: int64_t = 0
    while start < length:
        end: int64_t = start
        while end < length and not is_break(units[end]):
            end += 1
        if is_quoted(units, start, end):
            start = _introduction_start(units, own, start)
            has_own_text |= _has_word(units, own, start)
            if blanks:
                fill(units, start, end, SKIPPED)
            own = end + 1
        start = end + 1
    return has_own_text or _has_word(units, own, length)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _has_word(units: Units, start: int64_t, end: int64_t) -> cython.bint:
    while start < end and not is_letter(units[start]):
        start += 1
    return start < end


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _introduction_start(units: Units, floor: int64_t, quote: int64_t) -> int64_t:
    """The start of "On Monday, Ann wrote:" if such a line comes last before `quote`."""
    end: int64_t = quote
    while end > floor and is_space(units[end - 1]):
        end -= 1
    if end == floor or not is_char(units[end - 1], ":"):
        return quote
    start: int64_t = line_start(units, end)
    if end - start > _LONGEST_INTRODUCTION:
        return quote
    if _has_date(units, start, end):
        return start
    if not _says_wrote(units, start, end):
        return quote
    if start > floor and end - start <= _LONGEST_WRAPPED:
        above_end: int64_t = start - 1 - is_char(units[start - 2], "\r")
        above: int64_t = line_start(units, above_end)
        ends_sentence: cython.bint = kind_of(units[above_end - 1]) == FULL_STOP
        if above >= floor and _has_date(units, above, above_end) and not ends_sentence:
            return above
    return start


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _has_date(units: Units, start: int64_t, end: int64_t) -> cython.bint:
    """Two numbers or more, so that "About order 12345:" is the writer's own."""
    digits: int64_t = 0
    numbers: int64_t = 0
    at: int64_t
    for at in range(start, end):
        digits += is_digit(units[at])
        numbers += is_digit(units[at]) and not is_digit(units[at - 1])
    return digits >= _DATE_DIGITS and numbers >= 2


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _says_wrote(units: Units, at: int64_t, end: int64_t) -> cython.bint:
    while at < end:
        size: int64_t = word_end(units, at) - at
        if is_among(
            units + at,
            size,
            b"wrote writes schrieb ?crit escribi? escreveu scritto schreef skrev napisa? napsal "
            b"kirjoitti yazd? menulis ",
        ):
            return True
        at += size + 1
    return False
