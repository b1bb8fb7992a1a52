# cython: infer_types=True
"""Digits that stand for letters, in Arabic, Greek and Bulgarian typed in the Latin alphabet."""

import cython
from cython.cimports.langid_ngram.full.kernels.layout import (
    CAPITAL,
    CODE_MASK,
    KIND_SHIFT,
    LATIN,
    LETTER,
    PUNCTUATION,
    Units,
)
from cython.cimports.langid_ngram.full.kernels.markup.units import (
    char_of,
    is_alphanumeric,
    is_among,
    is_char,
    is_digit,
    is_small,
)
from cython.cimports.libc.stdint import int64_t, uint32_t

_SHORTEST_HASH = cython.declare(cython.int, 6)
_MOST_DIGITS = cython.declare(cython.int, 3)
_LONGEST_BEFORE_DIGIT = cython.declare(cython.int, 5)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def read_digits_as_letters(units: Units, start: int64_t, end: int64_t) -> cython.void:
    """Make one word each of "wa9t", "8elw" and "ni6to"."""
    while start < end:
        word: Units = units + start
        size: int64_t = 0
        digits: int64_t = 0
        while start + size < end and is_alphanumeric(word[size]):
            digits += is_digit(word[size])
            size += 1
        if digits == 1 and size > 4 and is_char(word[size - 1], "2") and is_small(word[size - 2]):
            word[size - 1] = PUNCTUATION << KIND_SHIFT  # Malay writes "anak2" for "anak-anak".
        elif 0 < digits < size and _is_chat_spelling(word, size, digits):
            for at in range(size):
                if is_digit(word[at]):
                    word[at] = (LETTER + LATIN) << KIND_SHIFT | word[at] & CODE_MASK
        start += size + 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_chat_spelling(word: Units, size: int64_t, digits: int64_t) -> cython.bint:
    if size == 2:
        return char_of(word[0]) in "38" and is_char(word[1], "a") and is_small(word[1])
    capitals: int64_t = 0
    vowels: int64_t = 0
    gutturals: int64_t = 0
    may_be_hexadecimal: cython.bint = size >= _SHORTEST_HASH
    at: int64_t
    for at in range(size):
        capitals += word[at] & CAPITAL != 0
        vowels += _is_vowel(word[at])
        gutturals += _is_guttural(word[at])
        may_be_hexadecimal &= char_of(word[at]) <= "f"
        if is_digit(word[at]) and not _may_be_letter(word, at, size, digits):
            return False
    if capitals > 1 or digits > min(size // 2, _MOST_DIGITS) or may_be_hexadecimal:
        return False
    if is_digit(word[0]) and _is_measure(word + digits, size - digits):
        return False
    # Moroccans leave out short vowels, as in "3ndk" and "b3d".
    return vowels > 0 or (gutturals > 0 and (size > 3 or is_digit(word[1])))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _may_be_letter(word: Units, at: int64_t, size: int64_t, digits: int64_t) -> cython.bint:
    if char_of(word[at]) in "01" or char_of(word[at]) > "9":
        return False
    if is_digit(word[at + 1]):  # ma33andouche, ma39ol
        is_pair: cython.bint = not is_digit(word[at + 2]) and size - digits > 2
        return is_pair and _is_guttural(word[at]) and _is_guttural(word[at + 1])
    if is_char(word[at], "2"):  # so2al and li9a2, but not h2o, 2pcs or pdf2text.
        return at > 1 and _is_vowel(word[at - 1]) and (at + 1 < size or digits > 1)
    if at + 1 == size:  # ga3 and ima6, but not mp3 or iphone7.
        is_short: cython.bint = size <= _LONGEST_BEFORE_DIGIT + 1 or digits > 1
        return is_short and _is_vowel(word[at - 1]) and char_of(word[at]) in "3679"
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_measure(units: Units, size: int64_t) -> cython.bint:
    """Whether the letters after a number are a common unit or the ending of an ordinal."""
    return is_among(
        units, size, b"am eme ?me ?mes er hrs in inch kbps mbps min mins mph oz pack pcs sec "
    )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_vowel(unit: uint32_t) -> cython.bint:
    return char_of(unit) in "aeiouyéèw"  # Greeklish writes omega as w.


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_guttural(unit: uint32_t) -> cython.bint:
    return char_of(unit) in "379"
