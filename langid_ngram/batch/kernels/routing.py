# cython: infer_types=True
"""Counts a batch's verdicts, sorts its rows by output, and finds each row's label.

Classes, confidences and routes are arrays of u16. A class that is too large counts as NO_CLASS.
"""

from collections.abc import Callable
from typing import Any

import cython
from cython.cimports.cpython.bytes import PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cython.cimports.langid_ngram.buffers import Buffers
from cython.cimports.langid_ngram.files.kernels.structures import Offsets
from cython.cimports.langid_ngram.full.kernels.layout import CERTAIN, CLASSES, NO_CLASS
from cython.cimports.libc.stdint import int64_t
from cython.cimports.libc.string import memset


def count_classes(classes: Any) -> dict[int, int]:
    held: Buffers = Buffers()
    class_of = held.u16(classes)
    counts = cython.declare(int64_t[CLASSES])
    memset(counts, 0, cython.sizeof(counts))
    for row in range(class_of.count):
        counts[_bounded(class_of.at[row])] += 1
    return {
        class_index: counts[class_index] for class_index in range(CLASSES) if counts[class_index]
    }


def group_rows(
    classes: Any, confidences: Any, routes: Any, least: cython.int
) -> dict[int, memoryview]:
    """The rows that go each way, in order. `routes` has each class's; the unsure go way 0."""
    held: Buffers = Buffers()
    class_of, confidence_of, route_of = held.u16(classes), held.u16(confidences), held.u16(routes)
    count: cython.Py_ssize_t = class_of.count
    if route_of.count != CLASSES or confidence_of.count != count:
        raise ValueError("each class needs a route, and each row a confidence")
    ways: cython.int = 1
    for class_index in range(CLASSES):
        ways = max(ways, route_of.at[class_index] + 1)
    places = held.i64(memoryview(bytearray(8 * ways)).cast("q"), writable=True).at
    for row in range(count):
        places[route_of.at[_bounded(class_of.at[row])] * (confidence_of.at[row] >= least)] += 1
    total: int64_t = 0
    for way in range(ways):
        places[way], total = total, total + places[way]
    order = PyBytes_FromStringAndSize(cython.NULL, 8 * count)
    rows = cython.cast(Offsets, PyBytes_AS_STRING(order))
    for row in range(count):
        way = route_of.at[_bounded(class_of.at[row])] * (confidence_of.at[row] >= least)
        rows[places[way]] = row
        places[way] += 1
    view = memoryview(order).cast("q")
    groups = {}
    total = 0
    for way in range(ways):
        if places[way] > total:
            groups[way], total = view[total : places[way]], places[way]
    return groups


@cython.cclass
class Labels:
    """The bytes that `render(class_index, confidence)` gives for a verdict, made only once."""

    _render: Any
    _rendered: list[Any]  # For each class that has been met, a list by confidence.

    def __init__(self, render: Callable[[int, int], bytes]) -> None:
        self._render = render
        self._rendered = [None] * CLASSES

    def of(self, classes: Any, confidences: Any, rows: Any) -> list[bytes]:
        held: Buffers = Buffers()
        class_of, confidence_of, chosen = held.u16(classes), held.u16(confidences), held.i64(rows)
        labels = []
        for index in range(chosen.count):
            row: int64_t = chosen.at[index]
            if not 0 <= row < min(class_of.count, confidence_of.count):
                raise IndexError("no such row")
            class_index: cython.int = _bounded(class_of.at[row])
            confidence: cython.int = min(confidence_of.at[row], CERTAIN)
            if self._rendered[class_index] is None:
                self._rendered[class_index] = [None] * (CERTAIN + 1)
            of_class: list[Any] = self._rendered[class_index]
            if of_class[confidence] is None:
                of_class[confidence] = self._render(class_index, confidence)
            labels.append(of_class[confidence])
        return labels


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _bounded(class_index: cython.int) -> cython.int:
    return min(class_index, NO_CLASS)
