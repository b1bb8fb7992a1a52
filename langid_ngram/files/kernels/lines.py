# cython: infer_types=True
"""Finds the lines of a block of bytes."""

import cython
from cython.cimports.cpython.bytes import PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cython.cimports.langid_ngram.files.kernels.structures import Bytes, Offsets
from cython.cimports.libc.stdint import int64_t
from cython.cimports.libc.string import memchr


def find_lines(data: bytes) -> tuple[memoryview, memoryview]:
    """Where each line starts, with the end of the last, and where each one's LF, CRLF or CR is."""
    start: Bytes = data
    size: int64_t = len(data)
    with cython.nogil:
        count: int64_t = _walk(start, size, cython.NULL, cython.NULL)
    bounds = PyBytes_FromStringAndSize(cython.NULL, 8 * count + 8)
    breaks = PyBytes_FromStringAndSize(cython.NULL, 8 * count)
    bounds_at = cython.cast(Offsets, PyBytes_AS_STRING(bounds))
    breaks_at = cython.cast(Offsets, PyBytes_AS_STRING(breaks))
    with cython.nogil:
        bounds_at[0] = 0
        _walk(start, size, bounds_at, breaks_at)
    return memoryview(bounds).cast("q"), memoryview(breaks).cast("q")


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _next(data: Bytes, start: int64_t, size: int64_t, byte: cython.int) -> int64_t:
    found = cython.cast(Bytes, memchr(data + start, byte, size - start))
    return found - data if found else size


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _walk(data: Bytes, size: int64_t, bounds: Offsets, breaks: Offsets) -> int64_t:
    count: int64_t = 0
    start: int64_t = 0
    line_feed: int64_t = -1
    carriage_return: int64_t = -1
    while True:
        if line_feed < start:
            line_feed = _next(data, start, size, 10)
        if carriage_return < start:
            carriage_return = _next(data, start, size, 13)
        end: int64_t = min(line_feed, carriage_return)
        if end == size:
            return count
        start = end + (2 if line_feed == carriage_return + 1 < size else 1)
        if bounds:
            bounds[count + 1] = start
            breaks[count] = end
        count += 1
