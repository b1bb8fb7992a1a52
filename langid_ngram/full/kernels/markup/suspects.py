# cython: infer_types=True
"""Go from one suspect place of a text to the next, and judge each line as it ends."""

import cython
from cython.cimports.langid_ngram.full.kernels.layout import (
    CAPITAL,
    PROSE,
    SIGN,
    AlphabetRef,
    Units,
)
from cython.cimports.langid_ngram.full.kernels.markup.faces import blank_face
from cython.cimports.langid_ngram.full.kernels.markup.lines import blank_code_line
from cython.cimports.langid_ngram.full.kernels.markup.quotes import blank_quotes
from cython.cimports.langid_ngram.full.kernels.markup.remains import weigh_remains
from cython.cimports.langid_ngram.full.kernels.markup.sequences import blank_sequences
from cython.cimports.langid_ngram.full.kernels.markup.spacing import join_spaced_letters
from cython.cimports.langid_ngram.full.kernels.markup.tags import (
    backticks_end,
    comment_end,
    decode_entity,
    tag_end,
)
from cython.cimports.langid_ngram.full.kernels.markup.tokens import blank_token
from cython.cimports.langid_ngram.full.kernels.markup.units import (
    NEARBY,
    SKIPPED,
    Block,
    BlockRef,
    char_of,
    fill,
    is_break,
    is_char,
    is_digit,
    is_quoted,
    is_small,
    is_sparse,
    may_be_sequence,
    may_be_sql,
    next_suspect,
    starts_with,
)
from cython.cimports.libc.stdint import int64_t

# A line is examined if it has a sign of code for every so many characters.
_REACH = cython.declare(cython.int, 48)
_REACH_IN_SENTENCE = cython.declare(cython.int, 16)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def blank_markup(alphabet: AlphabetRef, units: Units, at: int64_t, length: int64_t) -> cython.int:
    """`at` is the first suspect, or `length`. Returns what remains: see remains.py."""
    # The table of an older model does not mark line breaks, and so gets no rule about lines.
    sees_lines: cython.bint = alphabet.characters[ord("\n")] & SIGN != 0
    has_quotes: cython.bint = False
    comments_close: cython.bint = True
    line: int64_t = 0
    clues: int64_t = 0
    block = Block(end=-1, is_trace=False, awaits_message=False, has_signs=False)
    token_end: int64_t = 0
    face_end: int64_t = 0
    while True:
        end: int64_t = at
        char: cython.Py_UCS4 = char_of(units[at])
        if at == length or is_break(units[at]):
            if sees_lines and at > line:
                has_quotes |= is_quoted(units, line, at)
                _judge_line(units, line, at, clues, cython.address(block))
            if at == length:
                break
            line, clues = at + 1, 0
        elif char == "&":
            end = decode_entity(alphabet, units, at)
            clues += is_char(units[at + 1], "&")
        elif char == "<":
            if not starts_with(units + at, b"<!--"):
                end = tag_end(alphabet, units, at, length)
            elif comments_close:
                end = comment_end(units, at, length)
                comments_close = end > at
            fill(units, at, end, SKIPPED)
        elif char in "{;|":
            clues += 1
        elif char == ">":
            clues += is_char(units[at - 1], " ") or is_char(units[at - 1], "-")
        else:
            is_drawing: cython.bint = char in "^_`" or char > "~"
            if char == "`":
                end = backticks_end(units, at, length)
                fill(units, at, end, SKIPPED)
            if is_drawing and end == at >= face_end:
                face_end = blank_face(units, at, face_end, length)
            if char == "_" or not is_drawing:
                end = token_end = blank_token(units, at, token_end, cython.address(clues))
        at = next_suspect(units, max(end, at + 1), length)
    if has_quotes:
        blank_quotes(units, length)
    return weigh_remains(units, length) if block.has_signs else PROSE


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _judge_line(
    units: Units, start: int64_t, end: int64_t, clues: int64_t, block: BlockRef
) -> cython.void:
    line: Units = units + start
    size: int64_t = end - start
    if may_be_sequence(line, size):
        blank_sequences(units, start, end)
    if is_sparse(line, size):
        join_spaced_letters(units, start, end)
    elif block.end < 0 or start - block.end > NEARBY:
        reach: int64_t = _REACH_IN_SENTENCE if line[0] & ~line[1] & CAPITAL else _REACH
        if clues * reach < size and not may_be_sql(line) and not _opens_like_code(line, size):
            return
    blank_code_line(units, start, end, block)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _opens_like_code(line: Units, size: int64_t) -> cython.bint:
    """Python's imports, the head of Go's traces and short rows may have no suspect."""
    if is_digit(line[0]):
        return is_digit(line[size - 1])
    return is_small(line[0]) and (starts_with(line, b"from ") or starts_with(line, b"goroutine "))
