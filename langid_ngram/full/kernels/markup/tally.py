# cython: infer_types=True
"""Count what a line is made of: words, identifiers, numbers and syntax."""

import cython
from cython.cimports.langid_ngram.full.kernels.layout import (
    ASCII_LETTER,
    CAPITAL,
    FULL_STOP,
    Units,
    kind_of,
)
from cython.cimports.langid_ngram.full.kernels.markup.units import (
    IDENTIFIER,
    SKIPPED,
    Tally,
    TallyRef,
    char_of,
    indent_end,
    is_char,
    is_digit,
    is_letter,
    is_small,
    is_space,
    is_word,
    opens_string,
    starts_with,
    string_end,
    word_end,
)
from cython.cimports.libc.stdint import int64_t, uint32_t
from cython.cimports.libc.string import memset

_LONGEST_CODE = cython.declare(cython.int, 6)  # Capitals, as in a table's "ATOM" or "USD".


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def count_line(units: Units, start: int64_t, end: int64_t, line: TallyRef) -> cython.void:
    memset(line, 0, cython.sizeof(Tally))
    line.first = indent_end(units, start, end)
    line.last = end - 1
    while line.last >= line.first and is_space(units[line.last]):
        line.last -= 1
    at: int64_t = line.first
    while at <= line.last:
        unit: uint32_t = units[at]
        if is_letter(unit):
            size: int64_t = word_end(units, at) - at
            if line.words + line.codes + line.identifiers + line.syntax == 0:
                line.opens_as_sentence = _opens_as_sentence(units, at, size)
            line.codes += is_abbreviation(units + at, size)
            line.words += is_word(units, at, size)
            at += size
            continue
        if unit == IDENTIFIER:
            line.identifiers += units[at - 1] != IDENTIFIER
        elif line.syntax > 0 and opens_string(units, at):
            line.identifiers += 1
            at = string_end(units, at, line.last)
        elif is_digit(unit):
            is_fraction: cython.bint = is_char(units[at - 1], ".") and is_digit(units[at - 2])
            line.numbers += not is_digit(units[at - 1]) and not is_fraction
        elif unit != SKIPPED:
            line.syntax += _syntax_weight(units, at, at == line.first, at == line.last)
            line.syntax += line.syntax > 0 and starts_with(units + at, b"; ")
        at += 1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _opens_as_sentence(units: Units, at: int64_t, size: int64_t) -> cython.bint:
    """With a capitalised word that stands free."""
    after: uint32_t = units[at + size]
    is_free: cython.bint = (
        is_space(after) or char_of(after) in ",:'’!?" or kind_of(after) == FULL_STOP
    )
    capitals: int64_t = 0
    for index in range(at + 1, at + size):
        capitals += units[index] & CAPITAL != 0
    return is_free and units[at] & CAPITAL and capitals == 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def is_abbreviation(word: Units, size: int64_t) -> cython.bint:
    is_short: cython.bint = size == 1 or (size <= _LONGEST_CODE and word[size - 1] & CAPITAL)
    return is_short and word[0] & word[size - 1] & ASCII_LETTER


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_name(unit: uint32_t) -> cython.bint:
    return unit == IDENTIFIER or unit & ASCII_LETTER


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _syntax_weight(
    units: Units, at: int64_t, is_first: cython.bint, is_last: cython.bint
) -> cython.int:
    """2 for a sign that nearly proves code, and 1 for one that prose may have too."""
    char: cython.Py_UCS4 = char_of(units[at])
    if char == "{" and is_letter(units[at + 1]):
        after: int64_t = word_end(units, at + 1)
        if is_space(units[after]) and is_letter(units[after + 1]):
            return -1  # Words in braces, as in LaTeX. This cancels the closing one.
    if char in "{}":
        is_outer: cython.bint = is_first or (is_last and not is_letter(units[at - 1]))
        return 1 + (is_outer or char_of(units[at - 1]) in ");")
    if char == ";":  # Not the wink of ";)".
        if char_of(units[at - 1]) in ")]" or units[at - 1] in (IDENTIFIER, SKIPPED):
            return 1 + is_last
        return is_last or is_small(units[at + 1]) or starts_with(units + at, b"; }")
    if char == "=":  # Not the smile of "=)", nor a ruler.
        is_operator: cython.bint = char_of(units[at - 1]) in " =!<>+-:"
        return is_operator and char_of(units[at + 1]) in " >" and not is_char(units[at - 2], "=")
    if char in "([" and char_of(units[at + 1]) != ")":  # Not a function's name, "f()".
        if char == "[" and units[at + 1] == IDENTIFIER and units[at - 1] != IDENTIFIER:
            return 0  # A forum's "word[/b]".
        # Not the note of "fact[1]", nor the ending of "amigo(a)".
        is_note: cython.bint = is_digit(units[at + 1])
        is_note |= is_small(units[at + 1]) and is_char(units[at + 2], ")")
        return (units[at - 1] == IDENTIFIER) + (_is_name(units[at - 1]) and not is_note)
    if char == ":":
        is_key: cython.bint = char_of(units[at - 1]) in "\"'" and _is_name(units[at - 2])
        return is_key + (is_last and is_char(units[at - 1], ")"))
    if char == "-":  # An option.
        is_long: cython.bint = is_char(units[at + 1], "-") and is_small(units[at + 2])
        return is_space(units[at - 1]) and not is_first and (is_long or is_small(units[at + 1]))
    if char == "$":  # A prompt, or a command's result.
        return 2 * (
            (is_first and is_space(units[at + 1]) and _is_name(units[at + 2]))
            or is_char(units[at + 1], "(")
        )
    return char in "&|" and char_of(units[at + 1]) == char
