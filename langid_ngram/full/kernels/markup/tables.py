# cython: infer_types=True
"""Rows of figures, and the heading above them. A cell that holds a phrase stays."""

import cython
from cython.cimports.langid_ngram.full.kernels.layout import ASCII_LETTER, FULL_STOP, Units, kind_of
from cython.cimports.langid_ngram.full.kernels.markup.phrases import blank_words
from cython.cimports.langid_ngram.full.kernels.markup.tally import is_abbreviation
from cython.cimports.langid_ngram.full.kernels.markup.units import (
    IDENTIFIER,
    INVISIBLE,
    SHORT_PHRASE,
    Row,
    TallyRef,
    char_of,
    fill,
    in_word,
    is_among,
    is_char,
    is_digit,
    is_letter,
    is_small,
    line_start,
    starts_with,
    word_end,
)
from cython.cimports.libc.stdint import int64_t

_FEWEST_CELLS = cython.declare(cython.int, 3)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def blank_row(units: Units, start: int64_t, end: int64_t, line: TallyRef) -> cython.void:
    """Among many numbers, codes are no words. In cells that are mostly numbers, nothing is."""
    figures: int64_t = line.numbers + line.identifiers
    if figures < 2 or 3 * figures < line.words:
        return
    row = _read_row(units, start, end, _divider(units, start, end))
    if row.divider == " " and row.gaps < _FEWEST_CELLS - 1:
        if row.figures == row.cells >= _FEWEST_CELLS:
            _blank_plain_heading(units, start, row.cells)
    elif _has_figures(row):
        is_full: cython.bint = row.figures >= _FEWEST_CELLS and 3 * row.figures >= 2 * row.cells
        if _blank_heading(units, start, row) or is_full:
            _blank_cells(units, start, end, row.divider)
            return
    if line.numbers >= 6 and figures >= line.words and line.codes >= 3:
        at: int64_t = line.first
        while at <= line.last:
            after: int64_t = word_end(units, at)
            if after > at and is_abbreviation(units + at, after - at):
                fill(units, at, after, IDENTIFIER)
            at = after + 1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _has_figures(row: Row) -> cython.bint:
    return row.figures >= 2 and 2 * row.figures >= row.cells


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _read_row(units: Units, start: int64_t, end: int64_t, divider: cython.Py_UCS4) -> Row:
    row = Row(divider=divider, cells=0, figures=0, gaps=0)
    at: int64_t = start
    while at < end:
        has_figure: cython.bint = False
        has_word: cython.bint = False
        has_letter: cython.bint = False
        while at < end and not _divides(units, at, row.divider):
            size: int64_t = word_end(units, at) - at
            if size > 1 and units[at + 1] == INVISIBLE:  # Letter-spaced text has wide gaps too.
                return Row(divider=divider, cells=0, figures=0, gaps=0)
            is_value: cython.bint = size > 1 and is_among(
                units + at, size, b"false na nan null true "
            )
            has_figure |= is_value or is_digit(units[at]) or units[at] == IDENTIFIER
            has_word |= size > 1 and not is_value
            has_letter |= size > 0
            at += max(size, 1)
        row.cells += has_figure or has_letter
        row.figures += has_figure and not has_word
        row.gaps += starts_with(units + at, b"  ") and not is_char(units[at - 1], " ")
        at += 1
    return row


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _divider(units: Units, start: int64_t, end: int64_t) -> cython.Py_UCS4:
    """A comma divides only where no other sign does, since "2,50" and "1,000" have one."""
    commas: int64_t = 0
    spaces: int64_t = 0
    at: int64_t
    for at in range(start, end):
        char: cython.Py_UCS4 = char_of(units[at])
        if char in "\t|;│" and _divides(units, at, char):
            return char
        if _divides(units, at, ","):  # Between a number and a word, it is surely a divider.
            commas += 1 + 2 * (is_digit(units[at - 1]) != is_digit(units[at + 1]))
        spaces += char == " " and not is_char(units[at - 1], " ")
    return "," if commas > spaces else " "


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _divides(units: Units, at: int64_t, divider: cython.Py_UCS4) -> cython.bint:
    return is_char(units[at], divider) and not (divider in ",;" and is_char(units[at + 1], " "))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _blank_heading(units: Units, start: int64_t, row: Row) -> cython.bint:
    """Whether the line above, or the one above a ruler, has the same columns."""
    above = cython.declare(Row)
    for _ in range(2):
        end: int64_t = _end_above(units, start)
        start = line_start(units, end)
        above = _read_row(units, start, end, row.divider)
        if above.cells:
            break
    if row.divider == " ":
        is_alike: cython.bint = 2 * above.gaps > row.gaps
    elif row.cells < _FEWEST_CELLS:  # "2,50" is no row under any line that has a comma.
        is_alike = above.cells == row.cells and _divider(units, start, end) == row.divider
    else:  # Cells may be empty, in the heading too.
        is_alike = row.cells - 1 <= above.cells <= 2 * row.cells
    if is_alike and kind_of(units[end - 1]) != FULL_STOP:
        _blank_cells(units, start, end, row.divider)
    return is_alike


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _blank_plain_heading(units: Units, start: int64_t, cells: int64_t) -> cython.void:
    """With single spaces between the cells, it takes two rows to show a table."""
    for step in range(2):
        end: int64_t = _end_above(units, start)
        start = line_start(units, end)
        above = _read_row(units, start, end, " ")
        if above.cells != cells or (above.figures == cells) != (step == 0):
            return
    if kind_of(units[end - 1]) != FULL_STOP and not is_char(units[end - 1], ":"):
        blank_words(units, start, start, end, False)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _end_above(units: Units, start: int64_t) -> int64_t:
    return max(start - 1 - is_char(units[start - 2], "\r"), 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _blank_cells(units: Units, at: int64_t, end: int64_t, divider: cython.Py_UCS4) -> cython.void:
    """Those with fewer words than a phrase has, unless one has a letter outside ASCII."""
    while at < end:
        start: int64_t = at
        words: int64_t = 0  # Not the parts of "sepal.length".
        is_foreign: cython.bint = False
        while at < end and not (
            starts_with(units + at, b"  ") if divider == " " else _divides(units, at, divider)
        ):
            words += (
                is_letter(units[at])
                and is_small(units[at + 1])
                and not in_word(units[at - 1])
                and not is_char(units[at - 1], ".")
            )
            is_foreign |= is_letter(units[at]) and not units[at] & ASCII_LETTER
            at += 1
        if words < SHORT_PHRASE and not is_foreign:
            for place in range(start, at):
                if in_word(units[place]):
                    units[place] = IDENTIFIER
        at += 1
