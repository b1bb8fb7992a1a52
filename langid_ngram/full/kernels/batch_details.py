# cython: infer_types=True
"""Notes each text's runners-up, shares and spans while the batch loop still has it loaded."""

from array import array
from typing import Any

import cython
from cython.cimports.langid_ngram.buffers import Buffers
from cython.cimports.langid_ngram.full.kernels.answer_layout import Lists, ListsRef, Share
from cython.cimports.langid_ngram.full.kernels.answers import rank_answers, share_out
from cython.cimports.langid_ngram.full.kernels.layout import (
    CLASSES,
    MOST_GLANCED,
    MOST_PARTS,
    NO_CLASS,
    Halves,
    ModelRef,
    Stretch,
    Stretches,
    StretchesRef,
    Verdict,
    WorkRef,
)
from cython.cimports.langid_ngram.full.kernels.lookup import look_up
from cython.cimports.langid_ngram.full.kernels.mixture import conclude
from cython.cimports.langid_ngram.full.kernels.samples import glance
from cython.cimports.langid_ngram.full.kernels.segmenter import add_stretch
from cython.cimports.langid_ngram.full.kernels.spans import find_spans
from cython.cimports.langid_ngram.full.kernels.text import open_text
from cython.cimports.libc.stdlib import free

TYPE_CHECKING = False


@cython.final
@cython.cclass
class Details:
    """Columns for `count` texts, which `judge_utf8` fills in once.

    `ranks` has the classes and the confidences of each of the `top` places, or nothing for 0.
    A text gets no details unless its confidence reaches what `wanted` has for its class.
    """

    if TYPE_CHECKING:
        # batch_details.pxd declares them.
        _held: Buffers
        _shares: Lists
        _spans: Lists

    def __init__(
        self, count: cython.Py_ssize_t, wanted: Any, top: cython.int, shares: bool, spans: bool
    ) -> None:
        if self._held is not None:
            raise TypeError("details are for one batch: make new ones")
        self._held = Buffers()
        least = self._held.u16(wanted)
        if least.count != CLASSES or count < 0 or not 0 <= top <= CLASSES:
            raise ValueError("each class needs a least confidence, and each place a class")
        self.count: int = count
        self._wanted, self._top = least.at, top
        ranked = memoryview((array("H", [NO_CLASS]) * count + array("H", [0]) * count) * top)
        self._ranked = self._held.u16(ranked, writable=True).at
        columns = [ranked[number * count :][:count] for number in range(2 * top)]
        self.ranks = list(zip(columns[::2], columns[1::2], strict=True))
        if shares:
            self._share_bounds = _zeros("q", count + 1)
            self._shares.bounds = self._held.i64(self._share_bounds, writable=True).at
        if spans:
            self._span_bounds = _zeros("q", count + 1)
            self._spans.bounds = self._held.i64(self._span_bounds, writable=True).at

    def __dealloc__(self) -> None:
        free(self._shares.found.items)
        free(self._spans.found.items)

    def shares(self) -> list[memoryview]:
        """The bounds of each text's items, and the items' classes and thousandths."""
        return [self._share_bounds, *_columns(cython.address(self._shares.found))[2:]]

    def spans(self) -> list[memoryview]:
        """The bounds of each text's items, and the items' starts, ends, classes and confidences."""
        return [self._span_bounds, *_columns(cython.address(self._spans.found))]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def note(
        self,
        model: ModelRef,
        work: WorkRef,
        least: Halves,
        verdict: Verdict,
        index: cython.Py_ssize_t,
    ) -> cython.bint:
        """After `conclude`. False means out of memory."""
        leaders = cython.declare(Verdict[CLASSES])
        is_whole: cython.bint = True
        if verdict.confidence >= self._wanted[verdict.class_]:
            # In this order, since each may overwrite the tally that the one before reads.
            if self._top and verdict.class_ != NO_CLASS:
                for place in range(rank_answers(model, work, least, leaders, self._top)):
                    cell = self._ranked + 2 * place * self.count + index
                    cell[0], cell[self.count] = leaders[place].class_, leaders[place].confidence
            if self._shares.bounds:
                is_whole &= _add_shares(model, work, least, cython.address(self._shares.found))
            if self._spans.bounds:
                is_whole &= _add_spans(model, work, least, cython.address(self._spans.found))
        _end_list(cython.address(self._shares), index)
        _end_list(cython.address(self._spans), index)
        return is_whole


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _end_list(lists: ListsRef, index: cython.Py_ssize_t) -> cython.void:
    if lists.bounds:
        lists.bounds[index + 1] = lists.found.count


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _add_shares(model: ModelRef, work: WorkRef, least: Halves, found: StretchesRef) -> cython.bint:
    """As stretches that lie nowhere, with the share in place of the confidence."""
    shares = cython.declare(Share[MOST_PARTS])
    item = cython.declare(Stretch)
    item.start = item.end = item.part = 0
    if work.length > MOST_GLANCED and work.part_count == 1:  # Its verdict may rest on samples.
        if not open_text(work, work.passage):
            return False
        glance(model, work)
        look_up(model, work)
        conclude(model, work, True)
    is_whole: cython.bint = not work.is_out_of_memory
    for place in range(share_out(model, work, least, shares)):
        item.verdict.class_ = shares[place].class_
        item.verdict.confidence = shares[place].thousandths
        is_whole = is_whole and add_stretch(found, item)
    return is_whole


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _add_spans(model: ModelRef, work: WorkRef, least: Halves, found: StretchesRef) -> cython.bint:
    spans = cython.declare(Stretches)
    is_whole: cython.bint = find_spans(model, work, least, cython.address(spans))
    for place in range(spans.count):
        is_whole = is_whole and add_stretch(found, spans.items[place])
    free(spans.items)
    return is_whole


@cython.cfunc
def _columns(found: StretchesRef) -> list[memoryview]:
    held: Buffers = Buffers()
    columns = [_zeros(code, found.count) for code in "qqHH"]
    starts, ends = held.i64(columns[0], True).at, held.i64(columns[1], True).at
    classes, confidences = held.u16(columns[2], True).at, held.u16(columns[3], True).at
    for place in range(found.count):
        item: Stretch = found.items[place]
        starts[place], ends[place] = item.start, item.end
        classes[place], confidences[place] = item.verdict.class_, item.verdict.confidence
    return columns


@cython.cfunc
def _zeros(code: Any, count: cython.Py_ssize_t) -> Any:
    return memoryview(array(code, [0]) * count)
