# cython: infer_types=True
"""Counts a batch's verdicts, sorts its rows by output, and finds each row's label."""

from collections.abc import Callable
from typing import Any

import cython
from cython.cimports.cpython.bytes import PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cython.cimports.langid_ngram.buffers import Buffers
from cython.cimports.langid_ngram.files.kernels.structures import Bytes, Offsets
from cython.cimports.langid_ngram.full.kernels.layout import CERTAIN, CLASSES
from cython.cimports.libc.stdint import int64_t
from cython.cimports.libc.string import memset


def count_classes(classes: Any) -> dict[int, int]:
    held: Buffers = Buffers()
    class_of = held.u8(classes)
    counts = cython.declare(int64_t[CLASSES])
    memset(counts, 0, cython.sizeof(counts))
    for row in range(class_of.count):
        counts[class_of.at[row]] += 1
    return {
        class_index: counts[class_index] for class_index in range(CLASSES) if counts[class_index]
    }


def group_rows(
    classes: Any, confidences: Any, routes: bytes, least: cython.int
) -> dict[int, memoryview]:
    """The rows that go each way, in order. `routes` has each class's; the unsure go way 0."""
    held: Buffers = Buffers()
    class_of = held.u8(classes)
    confidence_of = held.u16(confidences)
    count: cython.Py_ssize_t = class_of.count
    if len(routes) != CLASSES or confidence_of.count != count:
        raise ValueError("each class needs a route, and each row a confidence")
    route_of: Bytes = routes
    places = cython.declare(int64_t[CLASSES])
    memset(places, 0, cython.sizeof(places))
    for row in range(count):
        places[route_of[class_of.at[row]] * (confidence_of.at[row] >= least)] += 1
    total: int64_t = 0
    for way in range(CLASSES):
        places[way], total = total, total + places[way]
    order = PyBytes_FromStringAndSize(cython.NULL, 8 * count)
    rows = cython.cast(Offsets, PyBytes_AS_STRING(order))
    for row in range(count):
        route: cython.int = route_of[class_of.at[row]] * (confidence_of.at[row] >= least)
        rows[places[route]] = row
        places[route] += 1
    view = memoryview(order).cast("q")
    groups = {}
    total = 0
    for way in range(CLASSES):
        if places[way] > total:
            groups[way], total = view[total : places[way]], places[way]
    return groups


@cython.cclass
class Labels:
    """The bytes that `render(class_index, confidence)` gives for a verdict, made only once."""

    _render: Any
    _rendered: list[Any]

    def __init__(self, render: Callable[[int, int], bytes]) -> None:
        self._render = render
        self._rendered = [None] * (CLASSES * (CERTAIN + 1))

    def of(self, classes: Any, confidences: Any, rows: Any) -> list[bytes]:
        held: Buffers = Buffers()
        class_of = held.u8(classes)
        confidence_of = held.u16(confidences)
        chosen = held.i64(rows)
        labels = []
        for index in range(chosen.count):
            row: int64_t = chosen.at[index]
            if not 0 <= row < min(class_of.count, confidence_of.count):
                raise IndexError("no such row")
            confidence: cython.int = min(confidence_of.at[row], CERTAIN)
            place: cython.int = confidence * CLASSES + class_of.at[row]
            if self._rendered[place] is None:
                self._rendered[place] = self._render(class_of.at[row], confidence)
            labels.append(self._rendered[place])
        return labels
