# cython: infer_types=True
"""Copies rows in and out of blocks of bytes: texts to be judged, and records with their labels."""

from collections.abc import Callable
from typing import Any

import cython
from cython.cimports.cpython.bytes import PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cython.cimports.langid_ngram.batch.kernels.structures import Bytes, Offsets, Space
from cython.cimports.langid_ngram.full.layout import CERTAIN, LANES
from cython.cimports.libc.stdint import int64_t, uint8_t, uint16_t
from cython.cimports.libc.string import memcpy, memset


def gather(data: bytes, starts: Any, ends: Any) -> tuple[bytes, memoryview]:
    """The slices from `starts` to `ends`, end to end, and the offsets between them."""
    first = cython.declare(cython.const[int64_t][::1], starts)
    last = cython.declare(cython.const[int64_t][::1], ends)
    count: cython.Py_ssize_t = min(first.shape[0], last.shape[0])
    offsets = PyBytes_FromStringAndSize(cython.NULL, 8 * count + 8)
    at = cython.cast(Offsets, PyBytes_AS_STRING(offsets))
    at[0] = 0
    for row in range(count):
        if not 0 <= first[row] <= last[row] <= len(data):
            raise ValueError("the offsets do not fit the data")
        at[row + 1] = at[row] + last[row] - first[row]
    gathered = PyBytes_FromStringAndSize(cython.NULL, at[count])
    source: Bytes = data
    out = cython.cast(Space, PyBytes_AS_STRING(gathered))
    with cython.nogil:
        for row in range(count):
            memcpy(out + at[row], source + first[row], at[row + 1] - at[row])
    return gathered, memoryview(offsets).cast("q")


def count_lanes(lanes: Any) -> dict[int, int]:
    lane_of = cython.declare(cython.const[uint8_t][::1], lanes)
    counts = cython.declare(int64_t[LANES])
    memset(counts, 0, cython.sizeof(counts))
    for row in range(lane_of.shape[0]):
        counts[lane_of[row]] += 1
    return {lane: counts[lane] for lane in range(LANES) if counts[lane]}


def group_rows(
    lanes: Any, confidences: Any, routes: bytes, least: cython.int
) -> dict[int, memoryview]:
    """The rows, in order, that go each way. `routes` has each lane's way, where 0 is nowhere."""
    lane_of = cython.declare(cython.const[uint8_t][::1], lanes)
    confidence_of = cython.declare(cython.const[uint16_t][::1], confidences)
    count: cython.Py_ssize_t = lane_of.shape[0]
    if len(routes) != LANES or confidence_of.shape[0] != count:
        raise ValueError("each lane needs a route, and each row a confidence")
    route_of: Bytes = routes
    places = cython.declare(int64_t[LANES])
    memset(places, 0, cython.sizeof(places))
    for row in range(count):
        places[route_of[lane_of[row]] * (confidence_of[row] >= least)] += 1
    total: int64_t = 0
    for way in range(LANES):
        places[way], total = total, total + places[way]
    order = PyBytes_FromStringAndSize(cython.NULL, 8 * count)
    rows = cython.cast(Offsets, PyBytes_AS_STRING(order))
    for row in range(count):
        route: cython.int = route_of[lane_of[row]] * (confidence_of[row] >= least)
        rows[places[route]] = row
        places[route] += 1
    view = memoryview(order).cast("q")
    return {
        way: view[places[way - 1] : places[way]]
        for way in range(1, LANES)
        if places[way] > places[way - 1]
    }


@cython.cclass
class Labels:
    """The bytes that `render(lane, confidence)` gives for each verdict, made once for each."""

    _render: Any
    _rendered: list[Any]

    def __init__(self, render: Callable[[int, int], bytes]) -> None:
        self._render = render
        self._rendered = [None] * (LANES * (CERTAIN + 1))

    def of(self, lanes: Any, confidences: Any, rows: Any) -> list[bytes]:
        lane_of = cython.declare(cython.const[uint8_t][::1], lanes)
        confidence_of = cython.declare(cython.const[uint16_t][::1], confidences)
        chosen = cython.declare(cython.const[int64_t][::1], rows)
        labels = []
        for index in range(chosen.shape[0]):
            row: int64_t = chosen[index]
            if not 0 <= row < min(lane_of.shape[0], confidence_of.shape[0]):
                raise IndexError("no such row")
            confidence: cython.int = min(confidence_of[row], CERTAIN)
            place: cython.int = confidence * LANES + lane_of[row]
            if self._rendered[place] is None:
                self._rendered[place] = self._render(lane_of[row], confidence)
            labels.append(self._rendered[place])
        return labels


def splice(
    data: bytes, starts: Any, cuts: Any, ends: Any, rows: Any, labels: list[bytes], json: bool
) -> bytes:
    """The records numbered in `rows`, each with its label put in at its cut.

    A label for an empty JSON object loses its first byte, the comma.
    """
    start_of = cython.declare(cython.const[int64_t][::1], starts)
    cut_of = cython.declare(cython.const[int64_t][::1], cuts)
    end_of = cython.declare(cython.const[int64_t][::1], ends)
    chosen = cython.declare(cython.const[int64_t][::1], rows)
    records: cython.Py_ssize_t = min(start_of.shape[0], cut_of.shape[0], end_of.shape[0])
    count: cython.Py_ssize_t = min(chosen.shape[0], len(labels))
    source: Bytes = data
    objects: cython.bint = json
    label: bytes
    size: int64_t = 0
    for index in range(count):
        row: int64_t = chosen[index]
        if not (
            0 <= row < records and 0 <= start_of[row] <= cut_of[row] <= end_of[row] <= len(data)
        ):
            raise ValueError("the offsets do not fit the data")
        label = labels[index]
        size += end_of[row] - start_of[row] + len(label)
        size -= objects and _needs_no_comma(source, cut_of[row], len(label))
    spliced = PyBytes_FromStringAndSize(cython.NULL, size)
    out = cython.cast(Space, PyBytes_AS_STRING(spliced))
    for index in range(count):
        row, label = chosen[index], labels[index]
        skipped: cython.int = objects and _needs_no_comma(source, cut_of[row], len(label))
        out = _copy(out, source, start_of[row], cut_of[row])
        out = _copy(out, label, skipped, len(label))
        out = _copy(out, source, cut_of[row], end_of[row])
    return spliced


@cython.cfunc
@cython.exceptval(check=False)
def _needs_no_comma(source: Bytes, cut: int64_t, label_size: int64_t) -> cython.bint:
    return label_size > 0 and cut > 0 and source[cut - 1] == ord("{")


@cython.cfunc
@cython.exceptval(check=False)
def _copy(out: Space, source: Bytes, start: int64_t, end: int64_t) -> Space:
    memcpy(out, source + start, end - start)
    return out + (end - start)
