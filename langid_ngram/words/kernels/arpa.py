# cython: language_level=3
"""Parses the rows of an ARPA file: a logarithm, some words, and perhaps a back-off."""

from array import array

import cython
from cython.cimports.cpython.conversion import PyOS_string_to_double
from cython.cimports.langid_ngram.buffers import first_item
from cython.cimports.libc.math import NAN, isnan

MOST_DIGITS = cython.declare(cython.int, 15)  # A double holds them exactly.


@cython.cfunc
def _number(
    text: cython.p_uchar, start: cython.Py_ssize_t, end: cython.Py_ssize_t
) -> cython.double:
    """NaN if it is none. Plain decimals, which nearly all are, take a way several times quicker."""
    is_negative: cython.bint = text[start] == ord("-")
    index: cython.Py_ssize_t = start + is_negative
    digits: cython.ulonglong = 0
    scale: cython.ulonglong = 0
    if 1 < end - index <= MOST_DIGITS:
        while index < end:
            if ord("0") <= text[index] <= ord("9"):
                digits, scale = 10 * digits + text[index] - ord("0"), 10 * scale
            elif text[index] == ord(".") and not scale:
                scale = 1
            else:
                break
            index += 1
        if index == end:
            return (-1.0 if is_negative else 1.0) * digits / (scale or 1)
    first = cython.cast(cython.p_char, text + start)
    stop: cython.p_char = first
    try:
        value: cython.double = PyOS_string_to_double(first, cython.address(stop), cython.NULL)
    except ValueError:
        return NAN
    return value if stop == first + (end - start) else NAN


def parse_rows(lines: bytes, order: cython.int) -> tuple[bytes, "array[float]"]:
    """The words between spaces, and the logarithm and back-off of each line that is not blank.

    Every line ends with a line feed. Raises ValueError with the index of one that is no row.
    """
    text: cython.p_uchar = lines
    length: cython.Py_ssize_t = len(lines)
    words = bytearray(length + 1)
    numbers = array("f", [0]) * (2 * lines.count(b"\n") + 2)
    out = cython.cast(cython.p_uchar, first_item(words))
    values = cython.cast(cython.p_float, first_item(numbers))
    size: cython.Py_ssize_t = 0
    rows: cython.Py_ssize_t = 0
    field: cython.Py_ssize_t = 0
    line: cython.Py_ssize_t = 0
    index: cython.Py_ssize_t = 0
    while index < length:
        start: cython.Py_ssize_t = index
        while text[index] > ord(" "):  # The byte after the last is always 0.
            out[size + index - start] = text[index]
            index += 1
        if index > start:
            if 0 < field <= order:
                size += index - start + 1
                out[size - 1] = ord(" ")
            else:
                value: cython.double = _number(text, start, index)
                if isnan(value) or field > order + 1:
                    raise ValueError(line)
                values[2 * rows + (field > 0)] = value
            field += 1
        if text[index] == ord("\n"):
            if 0 < field <= order:
                raise ValueError(line)
            rows, field, line = rows + (field > 0), 0, line + 1
        index += 1
    return bytes(words[:size]), numbers[: 2 * rows]
