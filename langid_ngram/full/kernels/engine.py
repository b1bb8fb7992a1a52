# cython: infer_types=True
"""The kernel's face to Python: a checked view of a model's sections, and the calls on one text."""

import cython
from cython.cimports.cpython.unicode import PyUnicode_DATA, PyUnicode_GetLength, PyUnicode_KIND
from cython.cimports.langid_ngram.buffers import Buffers
from cython.cimports.langid_ngram.full.kernels.answer_layout import Share, if_sure
from cython.cimports.langid_ngram.full.kernels.answers import rank_answers, share_out
from cython.cimports.langid_ngram.full.kernels.candidates import choose_candidates, hint_for
from cython.cimports.langid_ngram.full.kernels.layout import (
    CLASSES,
    MOST_PARTS,
    NO_CLASS,
    UNDER_WAY,
    Bytes,
    Model,
    Passage,
    Stretch,
    Stretches,
    Verdict,
    WorkRef,
)
from cython.cimports.langid_ngram.full.kernels.loading import load_alphabet, load_tables
from cython.cimports.langid_ngram.full.kernels.lookup import look_up
from cython.cimports.langid_ngram.full.kernels.mixture import conclude
from cython.cimports.langid_ngram.full.kernels.samples import glance
from cython.cimports.langid_ngram.full.kernels.spans import find_spans
from cython.cimports.langid_ngram.full.kernels.text import free_work, new_work, open_text
from cython.cimports.libc.stdlib import free

from langid_ngram.full.results import NO_LANGUAGE, Result, Span, Variety

TYPE_CHECKING = False
if TYPE_CHECKING:
    from builtins import str as Text  # Cython would take `str` to rule out its subclasses.
    from collections.abc import Mapping

    from langid_ngram.full.weights import Hints, Weigher, Weights

# From this many characters on, other threads may run meanwhile, and the workspace is not kept.
_LONG_TEXT = cython.declare(cython.int, 1 << 16)
_CONFIDENCES = cython.declare(cython.int, 101)  # The hundredths below 1, and CERTAIN.
_KEPT_HINTS = cython.declare(cython.int, 4096)
_LONGEST_KEPT_HINT = cython.declare(cython.int, 300)
_spare_works = cython.declare(WorkRef[UNDER_WAY])
_spare_count = cython.declare(cython.int, 0)
_new_tuple = cython.declare(object, tuple.__new__)


@cython.cfunc
def borrow_work() -> WorkRef:
    global _spare_count
    if _spare_count:
        _spare_count -= 1
        return _spare_works[_spare_count]
    work: WorkRef = new_work()
    if not work:
        raise MemoryError
    return work


@cython.cfunc
@cython.exceptval(check=False)
def return_work(work: WorkRef) -> cython.void:
    global _spare_count
    if _spare_count == UNDER_WAY or work.capacity > _LONG_TEXT:
        free_work(work)
    else:
        _spare_works[_spare_count] = work
        _spare_count += 1


@cython.cclass
class Hinted:
    """A hint, as the priors that it sets in one engine."""

    if TYPE_CHECKING:
        hint: object  # engine.pxd declares it.


_NO_HINT = cython.declare(Hinted, Hinted())


@cython.cclass
class Engine:
    """Scores text against a model's `full.*` sections. Raises ValueError if they do not fit."""

    if TYPE_CHECKING:
        # engine.pxd declares them.
        model: Model
        least: list[int]
        _buffers: Buffers

    def __init__(
        self,
        sections: "Mapping[str, memoryview]",
        candidates: "Mapping[Variety, str] | None" = None,
        priors: "Weights | None" = None,
        least: list[int] | None = None,
    ) -> None:
        """`candidates` gives the language that each named variety is to be answered as.

        An answer with less confidence than `least` has for its class, in thousandths, is `und`.
        """
        if self._buffers is not None:
            raise TypeError("a detector cannot be changed: make a new one")
        self._buffers = Buffers()
        model = cython.address(self.model)
        self.classes: tuple[Variety, ...] = read_varieties(sections)
        load_tables(model, self._buffers, sections, len(self.classes))
        if least is not None:
            self.least = least
        self.varieties: tuple[Variety, ...] = choose_candidates(
            model, self.classes, candidates, priors
        )
        self._results: list[list[Result | None] | None] = [None] * len(self.classes)
        self._hints: dict[object, Hinted] = {}
        self._weigher: Weigher | None = None
        # Last, because `load` takes it as the sign that all is well.
        load_alphabet(model, self._buffers, sections)

    def detect(self, text: "Text", hint: "Hints" = None) -> Result:
        """The language of the largest share of `text`, or `und`.

        A `hint` is a tag, a list of tags or an Accept-Language header that is right about half the
        time. It settles a short text, and a clear one overrules it.
        """
        hinted: Hinted = self.hinted(hint) if hint is not None else _NO_HINT
        work: WorkRef = self.load(text, hinted)
        try:
            return self.result(self.answer(work, False))
        finally:
            return_work(work)

    def rank(self, text: "Text", k: cython.Py_ssize_t = 3, hint: "Hints" = None) -> list[Result]:
        """The `k` most probable languages, best first. The first is what `detect` answers."""
        if k < 1:
            raise ValueError(f"k must be at least 1, not {k}")
        leaders = cython.declare(Verdict[CLASSES])
        hinted: Hinted = self.hinted(hint)
        work: WorkRef = self.load(text, hinted)
        try:
            if self.answer(work, False).class_ == NO_CLASS:
                return [NO_LANGUAGE]
            model = cython.address(self.model)
            count = rank_answers(model, work, self.least, leaders, min(k, CLASSES))
        finally:
            return_work(work)
        return [_shared_result(self, leaders[place]) for place in range(count)]

    def shares(self, text: "Text", hint: "Hints" = None) -> dict[str, float]:
        """Each language's share of the characters, largest first. Empty if there are no words."""
        hinted: Hinted = self.hinted(hint)
        work: WorkRef = self.load(text, hinted)
        try:
            self.answer(work, True)
            return self.shares_of(work)
        finally:
            return_work(work)

    def spans(self, text: "Text", hint: "Hints" = None) -> list[Span]:
        """The stretches of each language, which together cover the text."""
        found = cython.declare(Stretches)
        hinted: Hinted = self.hinted(hint)
        work: WorkRef = self.load(text, hinted)
        model = cython.address(self.model)
        try:
            if work.length < _LONG_TEXT:
                is_whole = find_spans(model, work, self.least, cython.address(found))
            else:
                with cython.nogil:
                    is_whole = find_spans(model, work, self.least, cython.address(found))
            if not is_whole:
                raise MemoryError
            return [_span(self, found.items[place]) for place in range(found.count)]
        finally:
            free(found.items)
            return_work(work)

    @cython.cfunc
    def hinted(self, hint: "Hints") -> Hinted:
        """Hints are few and come again, so each is read once."""
        if hint is None or self._hints is None:
            return _NO_HINT
        if not isinstance(hint, (str, list)):
            if is_null(hint):
                return _NO_HINT
            if isinstance(hint, bytes) or not hasattr(hint, "__iter__"):
                raise TypeError(f"a hint must be a str or a list, not {type(hint).__name__}")
        key = hint if isinstance(hint, str) else tuple(hint)
        hinted: Hinted | None = self._hints.get(key)
        if hinted is None:
            if self._weigher is None:
                from langid_ngram.full.weights import Weigher

                self._weigher = Weigher(self.classes)
            hinted = Hinted()
            hinted.hint = hint_for(cython.address(self.model), self._weigher.hint(key))
            if len(self._hints) >= _KEPT_HINTS:
                self._hints.clear()
            if len(key if isinstance(key, str) else ",".join(key)) <= _LONGEST_KEPT_HINT:
                self._hints[key] = hinted
        return hinted

    @cython.cfunc
    def load(self, text: object, hinted: Hinted) -> WorkRef:
        """A workspace that holds the text, to be given to `return_work` while `hinted` lives."""
        if not isinstance(text, str):
            raise TypeError(f"text must be a str, not {type(text).__name__}")
        if not self.model.alphabet.characters:
            raise TypeError("this detector has no model")
        passage = Passage(
            data=cython.cast(Bytes, PyUnicode_DATA(text)),
            length=PyUnicode_GetLength(text),
            width=PyUnicode_KIND(text),
            hint=cython.address(hinted.hint),
        )
        work: WorkRef = borrow_work()
        if not open_text(work, passage):
            free_work(work)
            raise MemoryError
        return work

    @cython.cfunc
    def answer(self, work: WorkRef, reads_all: cython.bint) -> Verdict:
        model = cython.address(self.model)
        glance(model, work)
        look_up(model, work)
        if work.length < _LONG_TEXT:
            verdict = conclude(model, work, reads_all)
        else:
            with cython.nogil:
                verdict = conclude(model, work, reads_all)
        if work.is_out_of_memory:
            raise MemoryError
        return if_sure(self.least, verdict)

    @cython.cfunc
    def shares_of(self, work: WorkRef) -> "dict[str, float]":
        """After `answer`. They are rounded to thousandths that sum to 1."""
        shares = cython.declare(Share[MOST_PARTS])
        found = {}
        for place in range(share_out(cython.address(self.model), work, self.least, shares)):
            language = self.result(Verdict(class_=shares[place].class_, confidence=0))[0]
            found[language] = shares[place].thousandths / 1000.0
        return found

    @cython.cfunc
    def result(self, verdict: Verdict) -> Result:
        if verdict.class_ == NO_CLASS:
            return NO_LANGUAGE
        return _shared_result(self, verdict)


def is_null(value: object) -> bool:
    """None, or the NaN that stands for it in pandas and NumPy."""
    return value is None or (isinstance(value, float) and value != value)


def read_varieties(sections: "Mapping[str, memoryview]") -> tuple[Variety, ...]:
    """The variety of each class."""
    lines = str(sections["full.varieties"], "ascii").splitlines()
    pairs = [line.split(" ") for line in lines]
    if len(pairs) > NO_CLASS or any(len(pair) != 2 for pair in pairs):
        raise ValueError("its list of languages is malformed")
    return tuple([_new_tuple(Variety, pair) for pair in pairs])


@cython.cfunc
def _shared_result(engine: Engine, verdict: Verdict) -> Result:
    """Results are immutable and few, so equal ones are one object, and answering allocates none."""
    results: list[Result | None] | None = engine._results[verdict.class_]
    if results is None:
        results = engine._results[verdict.class_] = [None] * _CONFIDENCES
    place: cython.Py_ssize_t = (verdict.confidence + 1) // 10
    result = results[place]
    if result is None:
        language, script = engine.varieties[verdict.class_]
        result = results[place] = Result(language, verdict.confidence / 1000.0, script)
    return result


@cython.cfunc
def _span(engine: Engine, stretch: Stretch) -> Span:
    result = engine.result(stretch.verdict)
    return _new_tuple(Span, (stretch.start, stretch.end, result[0], result[1]))
