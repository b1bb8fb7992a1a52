# cython: infer_types=True
"""Copies rows in and out of blocks of bytes: their texts, and records with their new fields."""

from collections.abc import Callable
from typing import Any

import cython
from cython.cimports.cpython.bytes import PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cython.cimports.langid_ngram.buffers import Buffers
from cython.cimports.langid_ngram.files.kernels.structures import Bytes, Offsets, Space
from cython.cimports.libc.stdint import int64_t
from cython.cimports.libc.string import memcpy


def gather(data: bytes, starts: Any, ends: Any) -> tuple[bytes, memoryview]:
    """The slices from `starts` to `ends`, end to end, and the offsets between them."""
    held: Buffers = Buffers()
    first = held.i64(starts)
    last = held.i64(ends)
    count: cython.Py_ssize_t = min(first.count, last.count)
    offsets = PyBytes_FromStringAndSize(cython.NULL, 8 * count + 8)
    at = cython.cast(Offsets, PyBytes_AS_STRING(offsets))
    at[0] = 0
    for row in range(count):
        if not 0 <= first.at[row] <= last.at[row] <= len(data):
            raise ValueError("the offsets do not fit the data")
        at[row + 1] = at[row] + last.at[row] - first.at[row]
    gathered = PyBytes_FromStringAndSize(cython.NULL, at[count])
    source: Bytes = data
    out = cython.cast(Space, PyBytes_AS_STRING(gathered))
    with cython.nogil:
        for row in range(count):
            memcpy(out + at[row], source + first.at[row], at[row + 1] - at[row])
    return gathered, memoryview(offsets).cast("q")


def map_cells(data: Any, offsets: Any, read: Callable[[bytes], Any]) -> list[Any]:
    """What `read` makes of each cell of a column. It is called once for each distinct one."""
    held: Buffers = Buffers()
    source, bounds = held.u8(data), held.i64(offsets)
    known: dict[bytes, Any] = {}
    values = []
    for row in range(bounds.count - 1):
        if not 0 <= bounds.at[row] <= bounds.at[row + 1] <= source.count:
            raise ValueError("the offsets do not fit the data")
        start = cython.cast(cython.p_const_char, source.at + bounds.at[row])
        cell = PyBytes_FromStringAndSize(start, bounds.at[row + 1] - bounds.at[row])
        value = known.get(cell, known)
        if value is known:
            value = known[cell] = read(cell)
        values.append(value)
    return values


def splice(
    data: bytes, starts: Any, cuts: Any, ends: Any, rows: Any, labels: Any, json: cython.bint
) -> bytes:
    """The records numbered in `rows`, each with its label put in at its cut.

    `labels` are data and offsets. One for an empty JSON object loses its first byte, the comma.
    """
    held: Buffers = Buffers()
    start_of, cut_of, end_of = held.i64(starts), held.i64(cuts), held.i64(ends)
    chosen = held.i64(rows)
    label_data, label_of = held.u8(labels[0]), held.i64(labels[1])
    records: cython.Py_ssize_t = min(start_of.count, cut_of.count, end_of.count)
    count: cython.Py_ssize_t = min(chosen.count, label_of.count - 1)
    source: Bytes = data
    size: int64_t = 0
    for index in range(count):
        row: int64_t = chosen.at[index]
        first, last = label_of.at[index], label_of.at[index + 1]
        if not (
            0 <= row < records
            and 0 <= start_of.at[row] <= cut_of.at[row] <= end_of.at[row] <= len(data)
            and 0 <= first <= last <= label_data.count
        ):
            raise ValueError("the offsets do not fit the data")
        first += json and _needs_no_comma(source, cut_of.at[row], last - first)
        size += end_of.at[row] - start_of.at[row] + last - first
    spliced = PyBytes_FromStringAndSize(cython.NULL, size)
    out = cython.cast(Space, PyBytes_AS_STRING(spliced))
    with cython.nogil:
        for index in range(count):
            row, first, last = chosen.at[index], label_of.at[index], label_of.at[index + 1]
            first += json and _needs_no_comma(source, cut_of.at[row], last - first)
            out = _copy(out, source, start_of.at[row], cut_of.at[row])
            out = _copy(out, label_data.at, first, last)
            out = _copy(out, source, cut_of.at[row], end_of.at[row])
    return spliced


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _needs_no_comma(source: Bytes, cut: int64_t, label_size: int64_t) -> cython.bint:
    return label_size > 0 and cut > 0 and source[cut - 1] == ord("{")


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _copy(out: Space, source: Bytes, start: int64_t, end: int64_t) -> Space:
    memcpy(out, source + start, end - start)
    return out + (end - start)
