# cython: infer_types=True
"""Links, addresses, handles, hashtags, paths, identifiers and placeholders."""

import cython
from cython.cimports.langid_ngram.full.kernels.layout import (
    ASCII_LETTER,
    CAPITAL,
    DIGIT,
    DIGIT_OR_CALL,
    HAN,
    IGNORED,
    LETTER,
    Units,
    kind_of,
)
from cython.cimports.langid_ngram.full.kernels.markup.chat import read_digits_as_letters
from cython.cimports.langid_ngram.full.kernels.markup.units import (
    ERROR_COLON,
    IDENTIFIER,
    SKIPPED,
    SMALL_ASCII,
    char_of,
    fill,
    in_word,
    is_alphanumeric,
    is_among,
    is_char,
    is_digit,
    is_small,
    is_space,
    is_time,
    starts_with,
)
from cython.cimports.libc.stdint import int64_t, uint32_t

_LONGEST_HAN_HASHTAG = cython.declare(cython.int, 16)  # No space shows where one ends.
_LONGEST_SUFFIX = cython.declare(cython.int, 4)  # .com, .html; "merci.beaucoup" is two words.
# A time to the second, or the name of an error, may be all that marks a long line.
_STRONG_CLUE = cython.declare(cython.int, 16)
_SHORTEST_UNSPACED = cython.declare(cython.int, 24)
# Small letters in a row, which identifiers and hashes seldom have.
_UNSPACED_RUN = cython.declare(cython.int, 12)
# Prose without spaces has at least so many characters for each dot. A package's name has fewer.
_UNSPACED_DOT = cython.declare(cython.int, 32)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def blank_token(
    units: Units, at: int64_t, floor: int64_t, clues: cython.pointer[int64_t]
) -> int64_t:
    """Judge the token around `at`, which starts at `floor` or later, and return its end.

    `clues` counts the signs that the line is code.
    """
    start: int64_t = at
    end: int64_t = at
    if is_char(units[at], "#") or (is_char(units[at], "@") and not _in_token(units[at + 1])):
        end = _hashtag_end(units, at)
        fill(units, at, end, SKIPPED)
        return end
    while start > floor and _in_token(units[start - 1]):
        start -= 1
    # A link and a handle show what they are at their first suspect, and need no more tests.
    is_handle: cython.bint = start == at and is_char(units[at], "@")
    is_link: cython.bint = _opens_link(units, at) or _opens_link(units, max(at - 1, start))
    flags: uint32_t = units[at - 1]
    while not is_link and _in_token(units[end]):
        flags |= units[end]
        is_link = not units[end] & ASCII_LETTER and not is_handle and _opens_link(units, end)
        end += 1
    if is_link:
        end = _link_end(units, end)
    is_placeholder: cython.bint = is_char(units[start - 1], "{") and is_char(units[end], "}")
    if is_link or is_handle or is_placeholder:
        fill(units, start - is_placeholder, end + is_placeholder, SKIPPED)
        return end
    if flags & DIGIT_OR_CALL:
        read_digits_as_letters(units, start, end)
        clues[0] += _STRONG_CLUE * _has_time(units, start, end)
    if _names_error(units, start, end):
        clues[0] += _STRONG_CLUE
        fill(units, start, end - 1, IDENTIFIER)
        units[end - 1] = ERROR_COLON
        return end
    is_code: cython.bint = _is_code(units, start, end)
    clues[0] += is_code + is_char(units[end], "(") + (char_of(units[at]) in "=$}")
    if is_code:
        # Closing punctuation stays, since it tells a sentence or a label from code.
        closes: cython.bint = char_of(units[end - 1]) in ".:"
        fill(units, start, end - closes, IDENTIFIER)
    return end


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _names_error(units: Units, start: int64_t, end: int64_t) -> cython.bint:
    """As "KeyError:", "IOException:" and "re.error:" do, but not "Error:" or "terror:"."""
    if not is_char(units[end - 1], ":"):
        return False
    at: int64_t = end - 1
    while at > start and is_small(units[at - 1]):
        at -= 1
    at -= at > start and units[at - 1] & CAPITAL != 0
    return at > start and is_among(units + at, end - 1 - at, b"error exception ")


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _has_time(units: Units, at: int64_t, end: int64_t) -> cython.bint:
    while at + 4 < end and not is_time(units, at):
        at += 1
    return at + 4 < end


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _opens_link(units: Units, at: int64_t) -> cython.bint:
    if is_char(units[at], "."):
        return starts_with(units + at - 3, b"www")
    return starts_with(units + at, b"://")


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _in_token(unit: uint32_t) -> cython.bint:
    """Other scripts end a token, since they may touch a link without a space."""
    return (
        unit & ASCII_LETTER
        or is_alphanumeric(unit)
        or IGNORED <= kind_of(unit) < LETTER
        or char_of(unit) in "@_./\\:=+-$%~"
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _link_end(units: Units, at: int64_t) -> int64_t:
    """A path may be in any script, but Chinese and Japanese go on after a link with no space."""
    while True:
        while units[at] & (ASCII_LETTER | DIGIT_OR_CALL):
            at += 1
        if is_space(units[at]) or char_of(units[at]) in '<>"。、':
            return at
        if _is_han(units[at]) and not _is_han(units[at - 1]) and not is_char(units[at - 1], "/"):
            return at
        at += 1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_han(unit: uint32_t) -> cython.bint:
    return kind_of(unit) == LETTER + HAN


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_code(units: Units, start: int64_t, end: int64_t) -> cython.bint:
    """Whether a token is an address, a path, an identifier or a placeholder."""
    if starts_with(units + end, b"()"):
        return True
    if (end - start > 5 and _is_member(units + start)) or (
        starts_with(units + start, b"__") and is_char(units[end], "(")
    ):
        return True
    if char_of(units[start]) in "/\\$%" and units[start + 1] & ASCII_LETTER:
        return True
    if is_char(units[start], ":") and is_char(units[end - 1], ":"):
        return True
    if end - start == 2 and units[start + 1] & CAPITAL and not units[start] & CAPITAL:
        return True  # :D, xD, pH
    is_unspaced: cython.bint = _has_lost_its_spaces(units, start, end)
    colons: cython.int = 0
    dots: cython.int = 0
    slashes: cython.int = 0
    has_dot: cython.bint = False
    last_dot: int64_t = start
    at: int64_t
    for at in range(start, end):
        if units[at] & units[at + 1] & SMALL_ASCII:
            continue
        if not is_alphanumeric(units[at + 1]):
            if is_char(units[at], "=") and is_alphanumeric(units[at - 1]):
                return True
        elif char_of(units[at]) in "@=" or (
            is_char(units[at], ":") and is_char(units[at - 1], ":")
        ):
            return True
        elif is_alphanumeric(units[at]):
            meets_digit: cython.bint = is_digit(units[at]) != is_digit(units[at + 1])
            if (meets_digit or _is_hump(units, at)) and not is_unspaced:
                return True
        elif is_char(units[at], "_") and is_alphanumeric(units[at - 1]):
            return True
        elif is_char(units[at], ":"):
            colons += 1
        elif char_of(units[at]) in "/\\":
            slashes += 1
        elif (
            is_char(units[at], ".")
            and is_alphanumeric(units[at - 1])
            and units[at + 1] & ASCII_LETTER
        ):
            has_dot = True
            lost_its_space: cython.bint = units[at + 1] & CAPITAL and is_small(units[at + 2])
            if not lost_its_space:  # As "end.Next" has.
                dots += 1
                last_dot = at
    if is_unspaced and not slashes and dots * _UNSPACED_DOT < end - start:
        return False
    if colons >= 3 or dots + slashes >= 2 or (has_dot and is_char(units[end], "(")):
        return True
    at = last_dot + 1
    while is_alphanumeric(units[at]) and at < end:
        at += 1
    return dots and at - last_dot - 1 <= _LONGEST_SUFFIX


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_member(token: Units) -> cython.bint:
    """As "self.size" and "this._size" are, however long their last part."""
    return (
        is_char(token[4], ".")
        and (starts_with(token, b"self") or starts_with(token, b"this"))
        and (is_small(token[5]) or is_char(token[5], "_"))
    )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _has_lost_its_spaces(units: Units, start: int64_t, end: int64_t) -> cython.bint:
    """Capitals and numbers in "DieStadthatam3.MaidenBaubeschlossen" make no identifier."""
    run: int64_t = 0
    at: int64_t
    if end - start >= _SHORTEST_UNSPACED:
        for at in range(start, end):
            run = run + 1 if in_word(units[at]) and not units[at] & CAPITAL else 0
            is_accented: cython.bint = in_word(units[at]) and not units[at] & ASCII_LETTER
            if run >= _UNSPACED_RUN or (is_accented and units[at - 1] & ASCII_LETTER):
                return True
    return False


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_hump(units: Units, at: int64_t) -> cython.bint:
    """camelCase, but not the prefixes of "hÉireann" and "eThekwini", nor aLtErNaTiNg case."""
    return (
        units[at] & CAPITAL
        and is_small(units[at - 2])
        and is_small(units[at - 1])
        and is_small(units[at + 1])
        and not units[at + 2] & CAPITAL
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _hashtag_end(units: Units, start: int64_t) -> int64_t:
    at: int64_t = start + 1
    if units[start - 1] & ASCII_LETTER and not is_alphanumeric(units[at]):
        return at  # The text goes on after "C#".
    if _is_han(units[at]):
        while kind_of(units[at]) >= DIGIT and at - start <= _LONGEST_HAN_HASHTAG:
            at += 1
        return at + is_char(units[at], "#")  # Weibo closes its hashtags.
    while kind_of(units[at]) >= DIGIT or is_char(units[at], "_"):
        at += 1
    return at
