# cython: infer_types=True
"""Writes rows of cells from columns, without the GIL."""

from typing import Any

import cython
from cython.cimports.cpython.bytes import PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cython.cimports.langid_ngram.buffers import Buffers
from cython.cimports.langid_ngram.files.kernels.structures import (
    Bytes,
    Offsets,
    Slot,
    SlotRef,
    Space,
    Template,
    TemplateRef,
)
from cython.cimports.langid_ngram.items import I64s, U8s
from cython.cimports.libc.stdint import INT64_MAX, int64_t, uint64_t
from cython.cimports.libc.string import memcpy

_MISFIT = cython.declare(int64_t, -1)


def fill_in(
    slots: list[tuple[bytes, Any, Any]],
    after: bytes,
    rows: Any,
    lists: Any = None,
    between: bytes = b"",
) -> tuple[bytes, memoryview]:
    """For each of `rows`, every slot and then `after`: their bytes, and the offsets between rows.

    A slot is the bytes that go before it, its cells as data and offsets, and a column of keys.
    A row's key is the u16 index of its cell. Without keys there is a cell for each of `rows`, and
    without cells the key is an i64 from 0 up, which is written in digits.

    With `lists`, the slots describe items. Row `i` has those from `lists[i]` to `lists[i + 1]`,
    which are written with `between` between them.
    """
    held: Buffers = Buffers()
    room = held.u8(bytearray(len(slots) * cython.sizeof(Slot)), writable=True).at
    template = cython.declare(Template)
    template.slots, template.count = cython.cast(SlotRef, room), len(slots)
    for place in range(template.count):
        before, cells, keys = slots[place]
        _prepare(held, template.slots + place, before, cells, keys)
    template.after, template.between = held.u8(after), held.u8(between)
    template.lists = I64s(cython.NULL, 0) if lists is None else held.i64(lists)
    template.has_lists = lists is not None
    chosen: I64s = held.i64(rows)
    offsets = PyBytes_FromStringAndSize(cython.NULL, 8 * chosen.count + 8)
    bounds = cython.cast(Offsets, PyBytes_AS_STRING(offsets))
    with cython.nogil:
        size: int64_t = _put_rows(cython.address(template), chosen, bounds, cython.NULL)
    if size == _MISFIT:
        raise ValueError("the offsets do not fit the data")
    filled = PyBytes_FromStringAndSize(cython.NULL, size)
    out = cython.cast(Space, PyBytes_AS_STRING(filled))
    with cython.nogil:
        _put_rows(cython.address(template), chosen, bounds, out)
    return filled, memoryview(offsets).cast("q")


@cython.cfunc
def _prepare(held: Buffers, slot: SlotRef, before: object, cells: Any, keys: object) -> object:
    slot.before, slot.has_cells, slot.has_codes = held.u8(before), cells is not None, False
    if cells is None:
        slot.numbers = held.i64(keys)
        return None
    slot.data, slot.offsets = held.u8(cells[0]), held.i64(cells[1])
    if keys is not None:
        slot.codes, slot.has_codes = held.u16(keys), True
    return None


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _put_rows(template: TemplateRef, rows: I64s, bounds: Offsets, out: Space) -> int64_t:
    """Like each `_put` below, it returns where it ends. With no `out` it checks and measures."""
    at: int64_t = 0
    item: int64_t
    bounds[0] = 0
    for index in range(rows.count):
        row: int64_t = rows.at[index]
        if not _is_within(row, template.lists.count - 1 if template.has_lists else INT64_MAX):
            return _MISFIT
        first: int64_t = template.lists.at[row] if template.has_lists else row
        end: int64_t = template.lists.at[row + 1] if template.has_lists else row + 1
        for item in range(first, end):
            if item > first:
                at = _put_bytes(template.between, out, at)
            for place in range(template.count):
                at = _put_slot(template.slots + place, item, index, out, at)
                if at == _MISFIT:
                    return _MISFIT
            at = _put_bytes(template.after, out, at)
        bounds[index + 1] = at
    return at


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _put_slot(slot: SlotRef, row: int64_t, index: int64_t, out: Space, at: int64_t) -> int64_t:
    at = _put_bytes(slot.before, out, at)
    if not slot.has_cells:
        fits: cython.bint = _is_within(row, slot.numbers.count) and slot.numbers.at[row] >= 0
        return _put_digits(slot.numbers.at[row], out, at) if fits else _MISFIT
    if slot.has_codes:
        if not _is_within(row, slot.codes.count):
            return _MISFIT
        index = slot.codes.at[row]
    if not _is_within(index, slot.offsets.count - 1):
        return _MISFIT
    start, end = slot.offsets.at[index], slot.offsets.at[index + 1]
    if not 0 <= start <= end <= slot.data.count:
        return _MISFIT
    return _put_bytes(U8s(slot.data.at + start, end - start), out, at)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_within(index: int64_t, count: int64_t) -> cython.bint:
    return 0 <= index < count


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _put_bytes(source: U8s, out: Space, at: int64_t) -> int64_t:
    if out and source.count == 1:  # Most separators are, and a call would cost more.
        out[at] = source.at[0]
    elif out and source.count:
        memcpy(out + at, cython.cast(Bytes, source.at), source.count)
    return at + source.count


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _put_digits(number: uint64_t, out: Space, at: int64_t) -> int64_t:
    end: int64_t = at + 1
    rest: uint64_t = number // 10
    while rest:
        end, rest = end + 1, rest // 10
    if out:
        for place in range(end - 1, at - 1, -1):
            out[place] = ord("0") + number % 10
            number //= 10
    return end
