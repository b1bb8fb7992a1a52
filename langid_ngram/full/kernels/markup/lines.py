# cython: infer_types=True
"""Judge a line by the rules for each kind, and by its neighbours: beside code, less proves code."""

import cython
from cython.cimports.langid_ngram.full.kernels.layout import Units
from cython.cimports.langid_ngram.full.kernels.markup.phrases import blank_words
from cython.cimports.langid_ngram.full.kernels.markup.source import (
    is_keyword,
    is_source,
    is_statement,
)
from cython.cimports.langid_ngram.full.kernels.markup.sql import is_sql
from cython.cimports.langid_ngram.full.kernels.markup.tables import blank_row
from cython.cimports.langid_ngram.full.kernels.markup.tally import count_line
from cython.cimports.langid_ngram.full.kernels.markup.traces import (
    awaits_message,
    is_frame,
    is_log,
    is_message,
    names_error,
)
from cython.cimports.langid_ngram.full.kernels.markup.units import (
    IDENTIFIER,
    NEARBY,
    PHRASE,
    BlockRef,
    Tally,
    TallyRef,
    is_break,
    is_char,
    line_start,
    starts_with,
)
from cython.cimports.libc.stdint import int64_t


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def blank_code_line(units: Units, start: int64_t, end: int64_t, block: BlockRef) -> cython.void:
    """If the line is code, `block` ends with it."""
    tally = cython.declare(Tally)
    line: TallyRef = cython.address(tally)
    count_line(units, start, end, line)
    if line.first > line.last:
        return
    block.has_signs |= line.syntax + line.identifiers > 0 or line.numbers > 1
    is_near: cython.bint = block.end >= 0 and start - block.end <= NEARBY
    touches: cython.bint = is_near and _touches(units, block.end, start)
    is_awaited: cython.bint = touches and block.awaits_message
    block.awaits_message = awaits_message(units, line)
    is_error: cython.bint = is_near and names_error(units, line)
    if is_awaited or is_error or is_frame(units, line):
        block.is_trace = True
        _blank_all(units, line)
    elif is_near and _blank_beside_code(units, start, line, touches, block.is_trace):
        block.end = end
        return
    elif is_log(units, line) or is_sql(units, line, False) or is_statement(units, line, False):
        block.is_trace = False
        _blank_all(units, line)
    elif is_source(units, line):
        block.is_trace &= is_near
        _blank_code(units, line)
    else:
        blank_row(units, start, end, line)
        return
    _blank_lines_above(units, start, block)
    block.end = end


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _touches(units: Units, above_end: int64_t, start: int64_t) -> cython.bint:
    """Whether no empty line comes between two lines."""
    return start - above_end <= 1 + is_char(units[above_end], "\r")


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _blank_lines_above(units: Units, start: int64_t, block: BlockRef) -> cython.void:
    tally = cython.declare(Tally)
    while True:
        end: int64_t = start
        while end > 0 and is_break(units[end - 1]):
            end -= 1
        if end <= max(block.end, 0) or start - end > NEARBY:
            return
        touches: cython.bint = _touches(units, end, start)
        start = line_start(units, end)
        count_line(units, start, end, cython.address(tally))
        if not _blank_beside_code(units, start, cython.address(tally), touches, block.is_trace):
            return


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _blank_beside_code(
    units: Units, start: int64_t, line: TallyRef, touches: cython.bint, is_trace: cython.bint
) -> cython.bint:
    """An indent, a keyword or a comment's mark is enough here."""
    first: Units = units + line.first
    is_indented: cython.bint = line.first > start
    is_comment: cython.bint = starts_with(first, b"//") or starts_with(first, b"/*")
    is_comment |= touches and (starts_with(first, b"# ") or starts_with(first, b"-- "))
    is_comment |= touches and is_indented and is_char(first[0], "*")
    name_end: int64_t = 0
    while first[name_end] == IDENTIFIER:
        name_end += 1
    if (
        is_comment
        or (touches and name_end > 0 and is_char(first[name_end], ":"))
        or names_error(units, line)
        or is_frame(units, line)
        or (is_trace and is_message(units, line, touches))
        or (touches and is_sql(units, line, True))
        or is_statement(units, line, True)
    ):
        _blank_all(units, line)
        return True
    if line.opens_as_sentence or is_char(units[line.last], "?"):
        return False
    signs: int64_t = line.syntax + line.identifiers
    is_terse: cython.bint = line.words < PHRASE + signs
    is_marked: cython.bint = is_indented or is_keyword(first)
    is_marked |= line.syntax > 0 or signs >= line.words
    if is_terse and is_marked:
        _blank_code(units, line)
    return is_terse and is_marked


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _blank_all(units: Units, line: TallyRef) -> cython.void:
    """But for phrases with a letter outside ASCII."""
    blank_words(units, line.first, line.first, line.last + 1, False)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _blank_code(units: Units, line: TallyRef) -> cython.void:
    comment: int64_t = line.first
    while comment <= line.last and not (
        starts_with(units + comment, b"/*")
        or starts_with(units + comment, b" // ")
        or starts_with(units + comment, b"  # ")
    ):
        comment += 1
    blank_words(units, line.first, comment, line.last + 1, line.opens_as_sentence)
