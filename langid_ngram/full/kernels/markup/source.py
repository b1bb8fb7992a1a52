# cython: infer_types=True
"""Lines of source code and shell commands, each weighed by its syntax against its words."""

import cython
from cython.cimports.langid_ngram.full.kernels.layout import FULL_STOP, Units, kind_of
from cython.cimports.langid_ngram.full.kernels.markup.units import (
    TallyRef,
    char_of,
    is_among,
    is_char,
    is_letter,
    is_small,
    is_space,
    opens_string,
    starts_with,
    string_end,
    word_end,
)
from cython.cimports.libc.stdint import int64_t, uint32_t


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def is_source(units: Units, line: TallyRef) -> cython.bint:
    last: uint32_t = units[line.last]
    if line.opens_as_sentence:
        if char_of(last) not in ";{}" or line.syntax < 3:
            return False
    elif kind_of(last) == FULL_STOP and line.syntax < 2 * line.words:
        return False
    syntax: int64_t = line.syntax + 2 * _is_declaration(units, line)
    signs: int64_t = syntax + line.identifiers
    if signs and is_keyword(units + line.first):
        signs += 1
        syntax += char_of(last) in ":;" or _is_import(units, line)
    elif syntax <= 2 < line.words and (is_letter(last) or kind_of(last) == FULL_STOP):
        return False  # "why does table.get(x) fail"
    return syntax > 0 and signs >= 2 and 2 * signs + syntax > line.words + 2


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_declaration(units: Units, line: TallyRef) -> cython.bint:
    """As "font-family: serif;" is, but not "nota: solo los lunes;"."""
    at: int64_t = word_end(units, line.first)
    has_hyphen: cython.bint = is_char(units[at], "-")
    while is_small(units[at]) or is_char(units[at], "-"):
        at += 1
    is_labelled: cython.bint = is_char(units[at], ":") and is_char(units[line.last], ";")
    return is_labelled and (has_hyphen or line.words <= 2)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_import(units: Units, line: TallyRef) -> cython.bint:
    at: int64_t = line.first
    if starts_with(units + at, b"from "):
        at += 5
        while not is_space(units[at]):
            at += 1
        return starts_with(units + at, b" import ")
    return starts_with(units + at, b"import ") and line.words <= 2


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def is_statement(units: Units, line: TallyRef, is_beside_code: cython.bint) -> cython.bint:
    """Python has few signs. But it has a keyword or a sign between any two names, unlike prose."""
    first: Units = units + line.first
    last: uint32_t = units[line.last]
    if not is_small(first[0]) or kind_of(last) == FULL_STOP:
        return False
    size: int64_t = word_end(first, 0)
    signs: int64_t = line.syntax + line.identifiers + is_beside_code
    if is_among(first, size, b"class elif else except for if try while with "):
        is_proven: cython.bint = signs > 0 and is_char(last, ":")
    elif is_among(first, size, b"assert def del import raise return yield "):
        is_proven = signs > 0
    else:
        is_proven = _is_import(units, line)
    names: int64_t = 0
    at: int64_t = line.first
    while is_proven and at <= line.last:
        size = word_end(units, at) - at
        if size:
            names = 0 if _joins_names(units + at, size) else names + 1
            is_proven = names < 2
        elif not is_space(units[at]):
            names = 0
            at = string_end(units, at, line.last) if opens_string(units, at) else at
        at += max(size, 1)
    return is_proven


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _joins_names(word: Units, size: int64_t) -> cython.bint:
    return is_keyword(word) or is_among(word, size, b"and as in is lambda not or with ")


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def is_keyword(word: Units) -> cython.bint:
    """Whether a line of code may open with this word."""
    return is_small(word[0]) and is_among(
        word,
        word_end(word, 0),
        b"assert async await bool break case catch cd char class const continue curl def del "
        b"docker done echo elif else esac except export extern fi finally fn for foreach from func "
        b"function git grep if import int let ls namespace npm package pass pip private protected "
        b"pub public raise return rm static struct sudo template then throw try typedef unsigned "
        b"var void while yield ",
    )
