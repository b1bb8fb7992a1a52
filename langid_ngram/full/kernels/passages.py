# cython: infer_types=True
"""What a long text shows before it is loaded. Compilers make vectors of the inner loops."""

import cython
from cython.cimports.langid_ngram.full.kernels.layout import (
    STRIDE,
    UTF8,
    Bytes,
    Code,
    Passage,
    prefetch,
)
from cython.cimports.libc.stdint import int8_t, int64_t, uint8_t, uint16_t, uint32_t

_MOST_FETCHED = cython.declare(int64_t, 1 << 14)  # Bytes. The processor foresees the rest.


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _starts_character(byte: int8_t) -> cython.bint:
    return byte >= -64  # The bytes that follow in UTF-8 are 0x80 to 0xBF.


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _starts_in_stride(data: Bytes) -> uint8_t:
    count: uint8_t = 0
    at: int64_t
    for at in range(STRIDE):
        count += _starts_character(data[at])
    return count


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def count_characters(passage: Passage) -> int64_t:
    if passage.width != UTF8:
        return passage.length
    count: int64_t = 0
    at: int64_t = 0
    while at + STRIDE <= passage.length:
        count += _starts_in_stride(passage.data + at)
        at += STRIDE
    while at < passage.length:
        count += _starts_character(passage.data[at])
        at += 1
    return count


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def skip_characters(passage: Passage, data: Bytes, count: int64_t) -> Bytes:
    """Where the character starts that is `count` after the one at `data`. There must be one."""
    if passage.width != UTF8:
        return data + count * passage.width
    while count >= STRIDE:
        data, count = data + STRIDE, count - _starts_in_stride(data)
    while count or not _starts_character(data[0]):
        data, count = data + 1, count - _starts_character(data[0])
    return data


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def may_enclose(passage: Passage) -> cython.bint:
    """Whether it has a sign of tags, quoted lines or fences, which change what is far from them."""
    size: int64_t = min(passage.length * max(passage.width, 1), _MOST_FETCHED)
    for line in range(size // 64):
        prefetch(passage.data + 64 * line)
    if passage.width == 2:
        return _has_signs(cython.cast(cython.pointer[uint16_t], passage.data), passage.length)
    if passage.width == 4:
        return _has_signs(cython.cast(cython.pointer[uint32_t], passage.data), passage.length)
    return _has_signs(cython.cast(cython.pointer[uint8_t], passage.data), passage.length)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _has_signs(codes: cython.pointer[Code], length: int64_t) -> cython.bint:
    """Every tag, comment and quoted line has a ">"."""
    found: Code = 0
    angle: Code = ord(">")
    backtick: Code = ord("`")
    at: int64_t
    for at in range(length):
        found |= -((codes[at] == angle) | (codes[at] == backtick))
    return found != 0
