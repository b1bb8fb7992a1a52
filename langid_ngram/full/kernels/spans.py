# cython: infer_types=True
"""Give each stretch of a text its verdict. With two languages named, follow them word by word."""

import cython
from cython.cimports.langid_ngram.full.kernels.answer_layout import if_sure
from cython.cimports.langid_ngram.full.kernels.judge import judge_stretch
from cython.cimports.langid_ngram.full.kernels.layout import (
    EXPANDING,
    IGNORED,
    Halves,
    ModelRef,
    Stretch,
    Stretches,
    StretchesRef,
    StretchRef,
    Units,
    Verdict,
    WorkRef,
    kind_of,
    language_in,
    opens_sentence,
)
from cython.cimports.langid_ngram.full.kernels.segmenter import add_stretch, find_stretches
from cython.cimports.langid_ngram.full.kernels.text import load_units
from cython.cimports.libc.stdint import int32_t, int64_t
from cython.cimports.libc.stdlib import free

_LONGEST_SENTENCE = cython.declare(cython.int, 1000)  # In characters, on each side of a change.


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def find_spans(model: ModelRef, work: WorkRef, least: Halves, spans: StretchesRef) -> cython.bint:
    """The caller frees `spans.items`. False means out of memory."""
    load_units(cython.address(model.alphabet), work)
    cost: int32_t = model.tuning.pair_switch_cost if model.is_pair else model.tuning.switch_cost
    if not find_stretches(model, work, 0, work.length, cost, spans):
        return False
    if model.is_pair and not _follow_words(model, work, spans):
        return False
    count: int64_t = 0
    for index in range(spans.count if work.length else 0):
        span: Stretch = spans.items[index]
        span.verdict = if_sure(least, judge_stretch(model, work, span.start, span.end))
        last: StretchRef = spans.items + max(count - 1, 0)
        if count and _agree(model, last.verdict, span.verdict):
            last.end, last.part = span.end, True
        else:
            span.part = False  # From here on: whether it was joined.
            spans.items[count] = span
            count += 1
    spans.count = count
    for index in range(count):
        last = spans.items + index
        if last.part:
            whole: Verdict = if_sure(least, judge_stretch(model, work, last.start, last.end))
            if count == 1 or _agree(model, whole, last.verdict):
                last.verdict = whole
    return True


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _agree(model: ModelRef, one: Verdict, other: Verdict) -> cython.bint:
    return language_in(model, one.class_) == language_in(model, other.class_)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _follow_words(model: ModelRef, work: WorkRef, spans: StretchesRef) -> cython.bint:
    """A sentence that changes language once is likely to again, so it is cut anew at less cost."""
    coarse: Stretches = spans[0]
    fine = cython.declare(Stretches)
    spans.items = cython.NULL
    spans.count = spans.room = 0
    is_whole: cython.bint = add_stretch(spans, coarse.items[0])
    done: int64_t = 0
    for index in range(1, coarse.count):
        change: int64_t = _next_word(work, coarse.items[index].start)
        if change < done:
            continue
        if opens_sentence(work.units, change):
            is_whole = is_whole and _cut_at(work, spans, coarse.items[index].start)
            continue
        start: int64_t = _sentence_edge(
            work.units, change, -1, max(change - _LONGEST_SENTENCE, done)
        )
        done = _sentence_edge(work.units, change, 1, min(change + _LONGEST_SENTENCE, work.length))
        cost: int32_t = model.tuning.word_switch_cost
        is_whole &= find_stretches(model, work, start, done, cost, cython.address(fine))
        for place in range(fine.count):
            is_whole = is_whole and _cut_at(work, spans, fine.items[place].start)
        is_whole = is_whole and _cut_at(work, spans, done)
        free(fine.items)
    free(coarse.items)
    if is_whole:
        spans.items[spans.count - 1].end = work.length
    return is_whole


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _cut_at(work: WorkRef, spans: StretchesRef, at: int64_t) -> cython.bint:
    """End the last span here and start another, unless either would have no word."""
    last: StretchRef = spans.items + spans.count - 1
    if at <= _next_word(work, last.start) or _next_word(work, at) == work.length:
        return True
    last.end = at
    following: Stretch = last[0]
    following.start = at
    return add_stretch(spans, following)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _next_word(work: WorkRef, at: int64_t) -> int64_t:
    while at < work.length and kind_of(work.units[at]) < EXPANDING:
        at += 1
    return at


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _sentence_edge(units: Units, at: int64_t, step: cython.int, limit: int64_t) -> int64_t:
    """The start of the nearest sentence in one direction, or else of the last word on the way."""
    edge: int64_t = at
    while at != limit:
        at += step
        if kind_of(units[at]) >= EXPANDING and kind_of(units[at - 1]) < IGNORED:
            edge = at
            if opens_sentence(units, at):
                return at
    return limit if kind_of(units[limit]) < IGNORED else edge
