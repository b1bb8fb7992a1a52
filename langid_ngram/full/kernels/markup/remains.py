# cython: infer_types=True
"""Tell the judge whether the words that the rules have left may be scraps of code or of a table.

They are not if any line has a run of prose. Otherwise the signs of code are set against the words.
"""

import cython
from cython.cimports.langid_ngram.full.kernels.layout import (
    ASCII_LETTER,
    CAPITAL,
    FULL_STOP,
    GREEK,
    HAN,
    LETTER,
    MOSTLY_CODE,
    PROSE,
    SOME_CODE,
    Units,
    kind_of,
)
from cython.cimports.langid_ngram.full.kernels.markup.source import is_keyword
from cython.cimports.langid_ngram.full.kernels.markup.units import (
    ERROR_COLON,
    IDENTIFIER,
    INVISIBLE,
    char_of,
    in_word,
    indent_end,
    is_break,
    is_char,
    is_digit,
    is_letter,
    is_small,
    is_space,
    starts_with,
    word_end,
)
from cython.cimports.libc.stdint import int64_t, uint32_t

# A run of prose counts two for a word that stands free, and one if that has a capital. A sign of
# code takes one off.
_RUN = cython.declare(cython.int, 9)
_PHRASE = cython.declare(cython.int, 5)  # A line or cell of its own, or with letters outside ASCII.
_SENTENCE = cython.declare(cython.int, 4)
_LETTERS_OF_A_WORD = cython.declare(cython.int, 6)  # Where a script has no spaces.
_FEWEST_SIGNS = cython.declare(cython.int, 3)
_NUMBERS_TO_A_SIGN = cython.declare(cython.int, 3)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def weigh_remains(units: Units, length: int64_t) -> cython.int:
    """PROSE, SOME_CODE or MOSTLY_CODE."""
    words: int64_t = 0
    numbers: int64_t = 0
    start: int64_t = indent_end(units, 0, length)
    signs: int64_t = is_keyword(units + start)
    while start < length:
        end: int64_t = start
        while end < length and not is_break(units[end]):
            end += 1
        if _is_error_message(units, start, end):
            signs += _FEWEST_SIGNS
        elif _has_prose(units, start, end):
            return PROSE
        else:
            at: int64_t
            for at in range(start, end):
                unit: Units = units + at
                words += is_letter(unit[0]) and is_letter(unit[1]) and not in_word(unit[-1])
                numbers += is_digit(unit[0]) and not is_digit(unit[-1])
                signs += _is_sign(unit) + _is_divider(unit)
        start = end + 1
    signs += numbers // _NUMBERS_TO_A_SIGN
    if signs >= max(words, _FEWEST_SIGNS):
        return MOSTLY_CODE
    return SOME_CODE if signs >= 2 and 2 * signs >= words else PROSE


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_error_message(units: Units, start: int64_t, end: int64_t) -> cython.bint:
    """One with no code beside it is not blanked, since a person may have written it."""
    at: int64_t = indent_end(units, start, end)
    while units[at] == IDENTIFIER:
        at += 1
    return units[at] == ERROR_COLON and not is_char(units[end - 1], "?")


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _has_prose(units: Units, start: int64_t, end: int64_t) -> cython.bint:
    run: int64_t = 0
    is_foreign: cython.bint = False
    has_sign: cython.bint = False
    at: int64_t = start
    while at < end:
        unit: uint32_t = units[at]
        after: int64_t = max(word_end(units, at), at + 1)
        needed: int64_t = _RUN
        if is_letter(unit):
            if units[at + 1] == INVISIBLE:  # Letter-spaced text, whose gaps divide no cells.
                return True
            for index in range(at, after):
                is_foreign |= not units[index] & ASCII_LETTER
            run += _worth(units, at, after, run == 0)
            if _ends_sentence(units + after):
                needed = _SENTENCE
            elif (
                is_foreign
                or _ends_phrase(units + after)
                or (not has_sign and _ends_cell(units, after, end))
            ):
                needed = _PHRASE
        elif _is_divider(units + at) or char_of(unit) in "{}":
            run, is_foreign = 0, False
        elif _is_sign(units + at):
            run = max(run - (unit != IDENTIFIER), 0)
            has_sign = True
        if run >= needed:
            return True
        at = after
    return False


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _ends_sentence(sign: Units) -> cython.bint:
    sign += is_char(sign[0], " ")  # As French has before a question mark.
    return kind_of(sign[0]) == FULL_STOP and (
        is_space(sign[1]) or char_of(sign[1]) in '"?!' or char_of(sign[0]) > "~"
    )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _ends_phrase(sign: Units) -> cython.bint:
    """As one that leads in to code does, and a value of JSON."""
    return is_char(sign[0], '"') or (is_char(sign[0], ":") and is_space(sign[1]))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _ends_cell(units: Units, at: int64_t, end: int64_t) -> cython.bint:
    return (
        at == end
        or is_break(units[at])
        or _is_divider(units + at)
        or starts_with(units + at, b" |")
    )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _worth(units: Units, start: int64_t, end: int64_t, is_first: cython.bint) -> int64_t:
    """Of the word between `start` and `end`."""
    size: int64_t = end - start
    if kind_of(units[start]) == LETTER + HAN:
        return size
    if not units[start] & ASCII_LETTER:
        return 2 * (1 + size // _LETTERS_OF_A_WORD) if kind_of(units[start]) > LETTER + GREEK else 2
    is_joined: cython.bint = char_of(units[start - 1]) in ".-/:_" or _is_sign(units + end)
    if is_joined or (size > 1 and units[end - 1] & CAPITAL):
        return not is_joined
    return 1 + (size > 1 and (is_first or not units[start] & CAPITAL))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_sign(sign: Units) -> cython.bint:
    char: cython.Py_UCS4 = char_of(sign[0])
    if sign[0] == IDENTIFIER:
        return sign[-1] != IDENTIFIER
    if char in "([":
        if sign[-1] == IDENTIFIER:
            return not is_char(sign[1], ")")  # "f()" is how a sentence names a function.
        return sign[-1] & ASCII_LETTER and not is_char(sign[2], ")")
    if char == ".":  # As in "node.parent".
        return sign[-1] & ASCII_LETTER and is_small(sign[1]) and is_small(sign[2])
    if char == "=":  # Not a ruler, nor a smile.
        return not is_char(sign[-1], "=") and char_of(sign[1]) not in "()"
    if char == ";":
        return not is_char(sign[1], ")") and (is_break(sign[1]) or not is_letter(sign[2]))
    if char == "-":  # An option or an arrow.
        return is_char(sign[1], ">") or (
            is_char(sign[-1], " ")
            and (is_small(sign[1]) or (is_char(sign[1], "-") and is_small(sign[2])))
        )
    return char in "{}" or (char in "&|" and char_of(sign[1]) == char)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_divider(sign: Units) -> cython.bint:
    if char_of(sign[0]) in ",;":  # Not in "1,000", nor in Chinese.
        is_number: cython.bint = is_digit(sign[-1]) and is_digit(sign[1])
        return not is_space(sign[1]) and not is_number and char_of(sign[1]) < "\x80"
    return not is_space(sign[-1]) and (
        is_char(sign[0], "\t")
        or starts_with(sign, b"   ")
        or starts_with(sign, b" | ")
        or is_char(sign[0], "|")
    )
