# cython: language_level=3
"""Finds the words and punctuation marks of a text."""

import unicodedata

import cython
from cython.cimports.cpython.mem import PyMem_Free, PyMem_Malloc
from cython.cimports.cpython.unicode import PyUnicode_4BYTE_KIND, PyUnicode_FromKindAndData

from langid_ngram.words.symbols import LONGEST_WORD, RESERVED, UNKNOWN

SPACE = cython.declare(cython.uchar, 1)
INVISIBLE = cython.declare(cython.uchar, 2)
SYMBOL = cython.declare(cython.uchar, 3)
MARK = cython.declare(cython.uchar, 4)
LETTER = cython.declare(cython.uchar, 5)
DIGIT = cython.declare(cython.uchar, 6)
# "jusqu'à" and "nessun'altra" are two words; "aujourd'hui" is one.
LONGEST_ELISION = cython.declare(cython.int, 6)

# Filled as characters are met: asking Python about all of Unicode would take a quarter second.
_kinds = cython.declare(cython.uchar[0x110000])


def _classify(character: str) -> int:
    category = unicodedata.category(character)
    is_emoji_part = "\U0001f3fb" <= character <= "\U0001f3ff" or (
        "\U000e0020" <= character <= "\U000e007f"
    )
    if category[0] == "M" or character in "\u200c\u200d" or is_emoji_part:
        return MARK
    if category[0] == "Z" or category in ("Cc", "Cs") or character == "\u200b":
        return SPACE
    return {"L": LETTER, "N": DIGIT}.get(category[0], INVISIBLE if category == "Cf" else SYMBOL)


@cython.cfunc
@cython.inline
def _kind(code: cython.uint) -> cython.uchar:
    if not _kinds[code]:
        _kinds[code] = _classify(chr(code))
    return _kinds[code]


@cython.cfunc
@cython.inline
def _joins(before: cython.uint, symbol: cython.uint, after: cython.uint) -> cython.bint:
    """Whether a symbol belongs to the word around it, as in don't, well-known and 3.14."""
    if _kind(after) < LETTER:
        return False
    if symbol in (ord("."), ord(","), ord(":")):
        return _kind(before) == DIGIT and _kind(after) == DIGIT
    return symbol in (ord("'"), ord("-"), ord("·"), ord("׳"), ord("״"))


@cython.cfunc
@cython.inline
def _continues(before: cython.uint, symbol: cython.uint, size: cython.Py_ssize_t) -> cython.bint:
    """Whether a symbol extends the one before: an ellipsis, a dash, a joined emoji or a flag."""
    if symbol == before and symbol in (ord("."), ord("-")):
        return True
    is_flag: cython.bint = 0x1F1E6 <= before <= 0x1F1FF and 0x1F1E6 <= symbol <= 0x1F1FF
    return before == 0x200D or (is_flag and size == 1)


def space_out(text: str, elide: cython.bint) -> str:
    """Put one space after every word and punctuation mark. Line feeds stay.

    With `elide`, an apostrophe ends its word, as in French and Italian.
    """
    length: cython.Py_ssize_t = len(text)
    longest: cython.Py_ssize_t = LONGEST_WORD
    out = cython.cast(cython.p_uint, PyMem_Malloc((2 * length + 1) * 4))
    if not out:
        raise MemoryError
    size: cython.Py_ssize_t = 0
    start: cython.Py_ssize_t = 0  # Of the unfinished token, in `out`.
    in_word: cython.bint = False
    index: cython.Py_ssize_t
    code: cython.uint
    extends: cython.bint
    try:
        for index in range(length + 1):
            code = ord(text[index]) if index < length else ord(" ")
            code = ord("'") if code == ord("’") else code
            kind: cython.uchar = _kind(code)
            if kind == INVISIBLE:
                continue
            if size == start or kind == SPACE:
                extends = False
            elif kind == MARK:
                extends = True
            elif kind >= LETTER:
                is_elided: cython.bint = elide and out[size - 1] == ord("'")
                extends = in_word and not (is_elided and size - start <= LONGEST_ELISION + 1)
            elif in_word:
                extends = index + 1 < length and _joins(out[size - 1], code, ord(text[index + 1]))
            else:
                extends = _continues(out[size - 1], code, size - start)
            if not extends:
                if size - start > longest:
                    size = start
                    for letter in RESERVED[UNKNOWN]:
                        out[size] = ord(letter)
                        size += 1
                if size > start:
                    out[size] = ord(" ")
                    size += 1
                if code == ord("\n"):
                    out[size] = code
                    size += 1
                start, in_word = size, kind >= LETTER
            if kind != SPACE:
                out[size] = code
                size += 1
        spaced: str = PyUnicode_FromKindAndData(PyUnicode_4BYTE_KIND, out, size)
        return spaced
    finally:
        PyMem_Free(out)
