# cython: infer_types=True
"""Judge many texts without the GIL.

Two workspaces take turns: each works while the other's buckets or rows come from memory.
"""

import cython
from cython.cimports.cpython.mem import PyMem_Free, PyMem_Malloc
from cython.cimports.cpython.unicode import PyUnicode_DATA, PyUnicode_GetLength, PyUnicode_KIND
from cython.cimports.langid_ngram.full.kernels.engine import Engine, borrow_work, return_work
from cython.cimports.langid_ngram.full.kernels.layout import (
    NO_LANE,
    Bytes,
    ByteView,
    HalfView,
    ModelRef,
    OffsetView,
    Passage,
    PassageRef,
    Verdict,
    WorkRef,
    prefetch,
)
from cython.cimports.langid_ngram.full.kernels.scorer import begin, judge, look_up
from cython.cimports.langid_ngram.full.kernels.text import load_codes, load_utf8
from cython.cimports.langid_ngram.full.kernels.verdict import rounded
from cython.cimports.libc.stdint import uint8_t, uint16_t

from langid_ngram.full.results import Result

_UTF8 = cython.declare(cython.int, 0)


def judge_strings(
    engine: Engine, texts: tuple[object, ...], lanes: uint8_t[::1], confidences: uint16_t[::1]
) -> None:
    """Fill in each text's lane (NO_LANE for `und`) and confidence in thousandths. None is `und`."""
    count: cython.Py_ssize_t = len(texts)
    passages: PassageRef = _allocate(count)
    try:
        for index in range(count):
            text: object = texts[index]
            if text is None:
                text = ""
            elif not isinstance(text, str):
                raise TypeError(f"a text must be a str or None, not {type(text).__name__}")
            passages[index].length = PyUnicode_GetLength(text)
            passages[index].data = cython.cast(Bytes, PyUnicode_DATA(text))
            passages[index].width = PyUnicode_KIND(text)
        _judge(engine, passages, count, lanes, confidences)
    finally:
        PyMem_Free(passages)


def judge_utf8(
    engine: Engine,
    data: ByteView,
    offsets: OffsetView,
    lanes: uint8_t[::1],
    confidences: uint16_t[::1],
) -> None:
    """The same for UTF-8 in place, where text `i` is `data[offsets[i]:offsets[i + 1]]`."""
    count: cython.Py_ssize_t = max(offsets.shape[0] - 1, 0)
    passages: PassageRef = _allocate(count)
    try:
        for index in range(count):
            if not 0 <= offsets[index] <= offsets[index + 1] <= data.shape[0]:
                raise ValueError("the offsets do not fit the data")
            passages[index].data = cython.address(data[offsets[index]])
            passages[index].length = offsets[index + 1] - offsets[index]
            passages[index].width = _UTF8
        _judge(engine, passages, count, lanes, confidences)
    finally:
        PyMem_Free(passages)


def results(engine: Engine, lanes: ByteView, confidences: HalfView) -> list[Result]:
    """The Results that such columns stand for."""
    verdict = cython.declare(Verdict)
    found = []
    for index in range(min(lanes.shape[0], confidences.shape[0])):
        verdict.lane = lanes[index] if lanes[index] < len(engine.varieties) else NO_LANE
        verdict.confidence = rounded(confidences[index])
        found.append(engine.result(verdict))
    return found


@cython.cfunc
def _allocate(count: cython.Py_ssize_t) -> PassageRef:
    passages: PassageRef = cython.cast(PassageRef, PyMem_Malloc(count * cython.sizeof(Passage) + 1))
    if not passages:
        raise MemoryError
    return passages


@cython.cfunc
def _judge(
    engine: Engine,
    passages: PassageRef,
    count: cython.Py_ssize_t,
    lanes: uint8_t[::1],
    confidences: uint16_t[::1],
) -> object:
    if lanes.shape[0] != count or confidences.shape[0] != count:
        raise ValueError("each text needs one place in each column")
    model: ModelRef = cython.address(engine.model)
    current: WorkRef = engine.load("")
    following: WorkRef = cython.NULL
    try:
        following = borrow_work()
        with cython.nogil:
            loaded: cython.bint = count == 0 or _begin(model, current, passages)
            for index in range(count):
                if index + 2 < count:
                    prefetch(passages[index + 2].data)
                    prefetch(passages[index + 2].data + 64)
                    prefetch(passages[index + 2].data + 128)
                    prefetch(passages[index + 2].data + 192)
                if loaded:
                    look_up(model, current, True)
                if index + 1 < count and loaded:
                    loaded = _begin(model, following, passages + index + 1)
                if not loaded:
                    break
                verdict: Verdict = judge(model, current)
                lanes[index] = verdict.lane
                confidences[index] = verdict.confidence
                current, following = following, current
    finally:
        return_work(current)
        if following:
            return_work(following)
    if not loaded:
        raise MemoryError
    return None


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _begin(model: ModelRef, work: WorkRef, passage: PassageRef) -> cython.bint:
    alphabet = cython.address(model.alphabet)
    if passage.width == _UTF8:
        loaded = load_utf8(alphabet, work, passage.data, passage.length)
    else:
        loaded = load_codes(alphabet, work, passage.data, passage.width, passage.length)
    if loaded:
        begin(model, work, 0, work.length)
    return loaded
