# cython: infer_types=True
"""Checks UTF-8 without decoding it, which would take a sixth of a job's time and hold the GIL."""

import cython
from cython.cimports.langid_ngram.files.kernels.structures import Bytes
from cython.cimports.libc.stdint import int64_t, uint8_t


def is_utf8(data: bytes) -> bool:
    at: Bytes = data
    size: int64_t = len(data)
    faults: uint8_t = 0
    index: int64_t
    with cython.nogil:
        for index in range(3, size):  # No branch, so that the compiler takes 16 bytes at a time.
            faults |= _fault(at[index - 3], at[index - 2], at[index - 1], at[index])
        for index in range(3):
            faults |= _fault_at_edge(at, size, index)
        faults |= _fault_at_edge(at, size, size)
    return faults == 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _fault(third: uint8_t, second: uint8_t, before: uint8_t, byte: uint8_t) -> uint8_t:
    """Whether `byte` cannot follow those three, by table 3-7 of the Unicode Standard."""
    must_continue: uint8_t = (before >= 0xC0) | (second >= 0xE0) | (third >= 0xF0)
    continues: uint8_t = byte & 0xC0 == 0x80
    never: uint8_t = (byte >= 0xF5) | (byte & 0xFE == 0xC0)
    overlong: uint8_t = (before == 0xE0) & (byte < 0xA0) | (before == 0xF0) & (byte < 0x90)
    no_character: uint8_t = (before == 0xED) & (byte > 0x9F) | (before == 0xF4) & (byte > 0x8F)
    return (must_continue ^ continues) | never | overlong | no_character


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _fault_at_edge(data: Bytes, size: int64_t, index: int64_t) -> uint8_t:
    window = cython.declare(uint8_t[4])
    for place in range(4):
        at: int64_t = index - 3 + place
        window[place] = data[at] if 0 <= at < size else 0
    return _fault(window[0], window[1], window[2], window[3])
