# cython: infer_types=True
"""Judge many texts without the GIL.

Three texts are under way at once: one is scanned, the one before has its rows found, and the one
before that is judged. So each step works while memory sends what the others will need.
"""

import cython
from cython.cimports.cpython.mem import PyMem_Free, PyMem_Malloc
from cython.cimports.cpython.unicode import PyUnicode_DATA, PyUnicode_GetLength, PyUnicode_KIND
from cython.cimports.langid_ngram.buffers import Buffers
from cython.cimports.langid_ngram.full.kernels.answer_layout import if_sure
from cython.cimports.langid_ngram.full.kernels.batch_details import Details
from cython.cimports.langid_ngram.full.kernels.engine import Engine, Hinted, return_work
from cython.cimports.langid_ngram.full.kernels.layout import (
    UNDER_WAY,
    UTF8,
    Bytes,
    ModelRef,
    Passage,
    PassageRef,
    Verdict,
    WorkRef,
    prefetch,
)
from cython.cimports.langid_ngram.full.kernels.lookup import (
    fetch_buckets,
    fetch_rows,
    find_word_rows,
)
from cython.cimports.langid_ngram.full.kernels.mixture import conclude
from cython.cimports.langid_ngram.full.kernels.samples import glance
from cython.cimports.langid_ngram.full.kernels.text import open_text
from cython.cimports.langid_ngram.full.kernels.verdict import rounded

from langid_ngram.full.kernels.engine import is_null
from langid_ngram.full.results import NO_LANGUAGE, Result

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from langid_ngram.full.weights import Hints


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
        _judge(engine, passages, count, classes, confidences, hints, None)
    finally:
        PyMem_Free(passages)


def judge_utf8(
    engine: Engine,
    data: object,
    offsets: object,
    classes: object,
    confidences: object,
    hints: "Sequence[Hints]" = (),
    details: Details | None = None,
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
            passages[index].width = UTF8
        _judge(engine, passages, count, classes, confidences, hints, details)
    finally:
        PyMem_Free(passages)


def results(engine: Engine, classes: object, confidences: object) -> list[Result]:
    """The Results that such columns stand for."""
    held: Buffers = Buffers()
    class_of, confidence_of = held.u16(classes), held.u16(confidences)
    verdict = cython.declare(Verdict)
    count: cython.Py_ssize_t = min(class_of.count, confidence_of.count)
    known: cython.Py_ssize_t = len(engine.varieties)
    found = [NO_LANGUAGE] * count
    for index in range(count):
        if class_of.at[index] < known:
            verdict.class_ = class_of.at[index]
            verdict.confidence = rounded(confidence_of.at[index])
            found[index] = engine.result(verdict)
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
    details: Details | None,
) -> object:
    held: Buffers = Buffers()
    class_of = held.u16(classes, writable=True)
    confidence_of = held.u16(confidences, writable=True)
    has_room: cython.bint = details is None or details.count == count
    if class_of.count != count or confidence_of.count != count or not has_room:
        raise ValueError("each text needs one place in each column")
    if len(hints) not in (0, 1, count):
        raise ValueError("each text needs one hint")
    kept = [engine.hinted(hint) for hint in hints or [None]]  # So that they outlive the cache.
    hinted: Hinted = kept[0]
    has_several: cython.bint = len(kept) > 1
    for index in range(count):
        if has_several:
            hinted = kept[index]
        passages[index].hint = cython.address(hinted.hint)
    model: ModelRef = cython.address(engine.model)
    works = cython.declare(WorkRef[UNDER_WAY], [cython.NULL, cython.NULL, cython.NULL])
    is_whole: cython.bint = True
    step: cython.Py_ssize_t
    try:
        for place in range(UNDER_WAY):
            works[place] = engine.load("", hinted)
        with cython.nogil:
            for step in range(count + UNDER_WAY - 1):
                is_whole = _prepare(model, works, passages, step, count)
                index = step - (UNDER_WAY - 1)
                if is_whole and index >= 0:
                    work: WorkRef = works[index % UNDER_WAY]
                    verdict: Verdict = if_sure(engine.least, conclude(model, work, False))
                    is_whole = not work.is_out_of_memory
                    if is_whole and details is not None:
                        is_whole = details.note(model, work, engine.least, verdict, index)
                    class_of.at[index] = verdict.class_
                    confidence_of.at[index] = verdict.confidence
                if not is_whole:
                    break
    finally:
        for place in range(UNDER_WAY):
            if works[place]:
                return_work(works[place])
    if not is_whole:
        raise MemoryError
    return None


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _prepare(
    model: ModelRef,
    works: cython.pointer[WorkRef],
    passages: PassageRef,
    index: cython.Py_ssize_t,
    count: cython.Py_ssize_t,
) -> cython.bint:
    """Scan one text, and find the rows of the one before. False means out of memory."""
    newest: WorkRef = works[index % UNDER_WAY]
    before: WorkRef = works[(index + UNDER_WAY - 1) % UNDER_WAY]
    if index < count:
        if not open_text(newest, passages[index]):
            return False
        glance(model, newest)
    if 0 < index <= count:
        find_word_rows(model, before)
        fetch_rows(before)
    if index < count:
        fetch_buckets(newest)
    if index + 2 < count:
        for line in range(8):
            prefetch(passages[index + 2].data + 64 * line)
    return True
