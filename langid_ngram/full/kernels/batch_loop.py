# cython: infer_types=True
"""Judge many texts without the GIL.

Two workspaces take turns: each works while the other's buckets or rows come from memory.
"""

import cython
from cython.cimports.cpython.mem import PyMem_Free, PyMem_Malloc
from cython.cimports.cpython.unicode import PyUnicode_DATA, PyUnicode_GetLength, PyUnicode_KIND
from cython.cimports.langid_ngram.buffers import Buffers
from cython.cimports.langid_ngram.full.kernels.engine import Engine, Hinted, return_work
from cython.cimports.langid_ngram.full.kernels.layout import (
    NO_CLASS,
    Bytes,
    ModelRef,
    Passage,
    PassageRef,
    Verdict,
    WorkRef,
    prefetch,
)
from cython.cimports.langid_ngram.full.kernels.lookup import look_up
from cython.cimports.langid_ngram.full.kernels.mixture import conclude
from cython.cimports.langid_ngram.full.kernels.samples import glance
from cython.cimports.langid_ngram.full.kernels.text import open_text
from cython.cimports.langid_ngram.full.kernels.verdict import rounded

from langid_ngram.full.kernels.engine import is_null
from langid_ngram.full.results import Result

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from langid_ngram.full.weights import Hints

_UTF8 = cython.declare(cython.int, 0)


def judge_strings(
    engine: Engine,
    texts: tuple[object, ...],
    classes: object,
    confidences: object,
    hints: "Sequence[Hints]" = (),
) -> None:
    """Fill in each text's class and confidence in thousandths. `und` and None get NO_CLASS.

    `hints` is empty, or has one hint for all the texts, or one for each.
    """
    count: cython.Py_ssize_t = len(texts)
    passages: PassageRef = _allocate(count)
    try:
        for index in range(count):
            text: object = texts[index]
            if not isinstance(text, str):
                if not is_null(text):
                    raise TypeError(f"a text must be a str or None, not {type(text).__name__}")
                text = ""
            passages[index].length = PyUnicode_GetLength(text)
            passages[index].data = cython.cast(Bytes, PyUnicode_DATA(text))
            passages[index].width = PyUnicode_KIND(text)
        _judge(engine, passages, count, classes, confidences, hints)
    finally:
        PyMem_Free(passages)


def judge_utf8(
    engine: Engine,
    data: object,
    offsets: object,
    classes: object,
    confidences: object,
    hints: "Sequence[Hints]" = (),
) -> None:
    """The same for UTF-8 in place, where text `i` is `data[offsets[i]:offsets[i + 1]]`."""
    held: Buffers = Buffers()
    utf8, bounds = held.u8(data), held.i64(offsets)
    count: cython.Py_ssize_t = max(bounds.count - 1, 0)
    passages: PassageRef = _allocate(count)
    try:
        for index in range(count):
            if not 0 <= bounds.at[index] <= bounds.at[index + 1] <= utf8.count:
                raise ValueError("the offsets do not fit the data")
            passages[index].data = utf8.at + bounds.at[index]
            passages[index].length = bounds.at[index + 1] - bounds.at[index]
            passages[index].width = _UTF8
        _judge(engine, passages, count, classes, confidences, hints)
    finally:
        PyMem_Free(passages)


def results(engine: Engine, classes: object, confidences: object) -> list[Result]:
    """The Results that such columns stand for."""
    held: Buffers = Buffers()
    class_of, confidence_of = held.u16(classes), held.u16(confidences)
    verdict = cython.declare(Verdict)
    found = []
    for index in range(min(class_of.count, confidence_of.count)):
        verdict.class_ = (
            class_of.at[index] if class_of.at[index] < len(engine.varieties) else NO_CLASS
        )
        verdict.confidence = rounded(confidence_of.at[index])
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
    classes: object,
    confidences: object,
    hints: "Sequence[Hints]",
) -> object:
    held: Buffers = Buffers()
    class_of = held.u16(classes, writable=True)
    confidence_of = held.u16(confidences, writable=True)
    if class_of.count != count or confidence_of.count != count:
        raise ValueError("each text needs one place in each column")
    if len(hints) not in (0, 1, count):
        raise ValueError("each text needs one hint")
    kept = [engine.hinted(hint) for hint in hints or [None]]  # So that they outlive the cache.
    for index in range(count):
        hinted: Hinted = kept[index if len(kept) > 1 else 0]
        passages[index].hint = cython.address(hinted.hint)
    model: ModelRef = cython.address(engine.model)
    current: WorkRef = engine.load("", engine.hinted(None))
    following: WorkRef = cython.NULL
    try:
        following = engine.load("", engine.hinted(None))
        with cython.nogil:
            loaded: cython.bint = count == 0 or _begin(model, current, passages)
            for index in range(count):
                if index + 2 < count:
                    prefetch(passages[index + 2].data)
                    prefetch(passages[index + 2].data + 64)
                    prefetch(passages[index + 2].data + 128)
                    prefetch(passages[index + 2].data + 192)
                if loaded:
                    look_up(model, current)
                if index + 1 < count and loaded:
                    loaded = _begin(model, following, passages + index + 1)
                if not loaded:
                    break
                verdict: Verdict = conclude(model, current, False)
                loaded = not current.is_out_of_memory
                class_of.at[index] = verdict.class_
                confidence_of.at[index] = verdict.confidence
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
    loaded = open_text(work, passage[0])
    if loaded:
        glance(model, work)
    return loaded
