# cython: infer_types=True
"""Counts a batch's verdicts, and sorts its rows by output.

Classes, confidences and routes are arrays of u16. A class that is too large counts as NO_CLASS.
"""

from typing import Any

import cython
from cython.cimports.cpython.bytes import PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cython.cimports.langid_ngram.buffers import Buffers
from cython.cimports.langid_ngram.files.kernels.structures import Offsets
from cython.cimports.langid_ngram.full.kernels.layout import CLASSES, NO_CLASS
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


def group_rows(classes: Any, confidences: Any, routes: Any, least: Any) -> dict[int, memoryview]:
    """The rows that go each way, in order.

    `routes` has each class's way, and `least` the confidence below which it goes way 0 instead.
    """
    held: Buffers = Buffers()
    class_of, confidence_of, route_of = held.u16(classes), held.u16(confidences), held.u16(routes)
    least_of = held.u16(least)
    count: cython.Py_ssize_t = class_of.count
    if route_of.count != CLASSES or least_of.count != CLASSES or confidence_of.count != count:
        raise ValueError("each class needs a route, and each row a confidence")
    ways: cython.int = 1
    for class_index in range(CLASSES):
        ways = max(ways, route_of.at[class_index] + 1)
    places = held.i64(memoryview(bytearray(8 * ways)).cast("q"), writable=True).at
    for row in range(count):
        class_ = _bounded(class_of.at[row])
        places[route_of.at[class_] * (confidence_of.at[row] >= least_of.at[class_])] += 1
    total: int64_t = 0
    for way in range(ways):
        places[way], total = total, total + places[way]
    order = PyBytes_FromStringAndSize(cython.NULL, 8 * count)
    rows = cython.cast(Offsets, PyBytes_AS_STRING(order))
    for row in range(count):
        class_ = _bounded(class_of.at[row])
        way = route_of.at[class_] * (confidence_of.at[row] >= least_of.at[class_])
        rows[places[way]] = row
        places[way] += 1
    view = memoryview(order).cast("q")
    groups = {}
    total = 0
    for way in range(ways):
        if places[way] > total:
            groups[way], total = view[total : places[way]], places[way]
    return groups


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _bounded(class_index: cython.int) -> cython.int:
    return min(class_index, NO_CLASS)
