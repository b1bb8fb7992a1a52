# cython: infer_types=True
"""Text faces such as ψ(｀ω´)ψ and ಠ_ಠ, which are drawn with signs and stray letters."""

import cython
from cython.cimports.langid_ngram.full.kernels.layout import (
    ASCII_LETTER,
    HAN,
    LETTER,
    SIGN,
    Units,
    kind_of,
)
from cython.cimports.langid_ngram.full.kernels.markup.units import (
    SKIPPED,
    char_of,
    in_word,
    is_break,
    is_char,
    is_letter,
    is_space,
)
from cython.cimports.libc.stdint import int64_t, uint32_t

_LONGEST_PART = cython.declare(cython.int, 3)  # Letters in a row, as for an eye and a mouth.
_REACH = cython.declare(cython.int, 24)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def blank_face(units: Units, at: int64_t, floor: int64_t, length: int64_t) -> int64_t:
    """Look at the signs around `at`, from `floor` on, and return where they end."""
    start: int64_t = _edge(units, at, -1, max(floor, at - _REACH) - 1) + 1
    end: int64_t = _edge(units, at, 1, min(length, at + _REACH))
    strokes: int64_t = 0
    has_head: cython.bint = False
    opening: int64_t = -1
    for at in range(start, end):
        strokes += _is_stroke(units[at]) + is_char(units[at], "_")  # That mouth alone makes a face.
        if char_of(units[at]) in "(༼꒰ʕ" and opening < 0:
            opening = at
        elif char_of(units[at]) in ")༽꒱ʔ" and opening >= 0:
            if _is_head(units, opening + 1, at):
                _blank_letters(units, opening, at + 1)
                has_head = True
            opening = -1
    if has_head or strokes >= 2:
        for at in range(start, end):
            if _is_limb(units, at, has_head):
                units[at] = SKIPPED
    return max(end, start + 1)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _edge(units: Units, at: int64_t, step: int64_t, limit: int64_t) -> int64_t:
    """The nearest unit in this direction of a word, a number or another line; or `limit`."""
    letters: int64_t = 0
    last_sign: int64_t = at
    while at != limit and not is_break(units[at]) and not "0" <= char_of(units[at]) <= "9":
        if not in_word(units[at]):
            letters, last_sign = 0, at
        letters += is_letter(units[at])
        if letters > _LONGEST_PART:
            return last_sign + step
        at += step
    return at


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_stroke(unit: uint32_t) -> cython.bint:
    """Whether it is a sign that prose has little use for."""
    is_rare: cython.bint = unit & SIGN and char_of(unit) > "~"
    return is_rare or char_of(unit) in "^_`"


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_head(units: Units, start: int64_t, end: int64_t) -> cython.bint:
    """Whether what stands between two brackets is a drawing rather than a remark."""
    strokes: int64_t = _is_stroke(units[start - 2]) and _is_stroke(units[end + 1])  # Two arms.
    signs: int64_t = 0
    letters: int64_t = 0
    at: int64_t
    for at in range(start, end):
        strokes += _is_stroke(units[at])
        signs += not in_word(units[at]) and not is_space(units[at])
        letters += is_letter(units[at])
    return strokes > 0 and letters <= signs + 2


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _blank_letters(units: Units, start: int64_t, end: int64_t) -> cython.void:
    for at in range(start, end):
        if is_letter(units[at]):
            units[at] = SKIPPED


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_limb(units: Units, at: int64_t, has_head: cython.bint) -> cython.bint:
    """A lone letter that touches the drawing. One ideograph or syllable is a word, though."""
    unit: uint32_t = units[at]
    if not is_letter(unit) or is_letter(units[at - 1]) or is_letter(units[at + 1]):
        return False
    is_ideograph: cython.bint = kind_of(unit) == LETTER + HAN and char_of(unit) > "ヿ"
    if (is_ideograph and char_of(unit) not in "凸彡") or "가" <= char_of(unit) <= "힣":
        return False
    if unit & ASCII_LETTER and not has_head:
        return False
    return _holds_limb(units[at - 1], has_head) or _holds_limb(units[at + 1], has_head)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _holds_limb(unit: uint32_t, has_head: cython.bint) -> cython.bint:
    if has_head:
        return _is_stroke(unit) or char_of(unit) in "()-" or unit == SKIPPED
    return _is_stroke(unit) and char_of(unit) not in "・`´"  # These part the letters of prose too.
