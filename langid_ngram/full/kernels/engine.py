# cython: infer_types=True
"""The kernel's face to Python: a checked view of a model's sections, and the calls on one text."""

import cython
from cython.cimports.cpython.unicode import PyUnicode_DATA, PyUnicode_GetLength, PyUnicode_KIND
from cython.cimports.langid_ngram.buffers import Buffers
from cython.cimports.langid_ngram.full.kernels.candidates import choose_candidates
from cython.cimports.langid_ngram.full.kernels.judge import judge, read_words
from cython.cimports.langid_ngram.full.kernels.layout import (
    CLASSES,
    NO_CLASS,
    Bytes,
    Model,
    Stretches,
    Verdict,
    WorkRef,
)
from cython.cimports.langid_ngram.full.kernels.loading import load_alphabet, load_tables
from cython.cimports.langid_ngram.full.kernels.lookup import look_up
from cython.cimports.langid_ngram.full.kernels.segmenter import find_stretches
from cython.cimports.langid_ngram.full.kernels.text import free_work, load_codes, new_work
from cython.cimports.langid_ngram.full.kernels.verdict import rank
from cython.cimports.libc.stdint import int64_t
from cython.cimports.libc.stdlib import free

from langid_ngram.full.results import NO_LANGUAGE, Result, Span, Variety

TYPE_CHECKING = False
if TYPE_CHECKING:
    from builtins import str as Text  # Cython would take `str` to rule out its subclasses.
    from collections.abc import Mapping

# From this many characters on, other threads may run meanwhile, and the workspace is not kept.
_LONG_TEXT = cython.declare(cython.int, 1 << 16)
_CONFIDENCES = cython.declare(cython.int, 101)  # The hundredths below 1, and CERTAIN.
_spare_work = cython.declare(WorkRef, cython.NULL)
_new_tuple = cython.declare(object, tuple.__new__)


@cython.cfunc
def borrow_work() -> WorkRef:
    global _spare_work
    work: WorkRef = _spare_work if _spare_work else new_work()
    _spare_work = cython.NULL
    if not work:
        raise MemoryError
    return work


@cython.cfunc
@cython.exceptval(check=False)
def return_work(work: WorkRef) -> cython.void:
    global _spare_work
    if _spare_work or work.capacity > _LONG_TEXT:
        free_work(work)
    else:
        _spare_work = work


@cython.cclass
class Engine:
    """Scores text against a model's `full.*` sections. Raises ValueError if they do not fit."""

    if TYPE_CHECKING:
        # engine.pxd declares them.
        model: Model
        _buffers: Buffers

    def __init__(
        self,
        sections: "Mapping[str, memoryview]",
        candidates: "Mapping[Variety, str] | None" = None,
    ) -> None:
        """`candidates` gives the language that each named variety is to be answered as."""
        if self._buffers is not None:
            raise TypeError("a detector cannot be changed: make a new one")
        self._buffers = Buffers()
        model = cython.address(self.model)
        classes = read_varieties(sections)
        load_tables(model, self._buffers, sections, len(classes))
        self.varieties: tuple[Variety, ...] = choose_candidates(model, classes, candidates)
        self._results: list[list[Result | None] | None] = [None] * len(classes)
        # Last, because `load` takes it as the sign that all is well.
        load_alphabet(model, self._buffers, sections)

    def detect(self, text: "Text") -> Result:
        """The most probable language of `text`, or `und`."""
        work: WorkRef = self.load(text)
        verdict: Verdict = self.judge_part(work, 0, work.length)
        return_work(work)
        return self.result(verdict)

    def rank(self, text: "Text", k: cython.Py_ssize_t = 3) -> list[Result]:
        """The `k` most probable languages, best first. The first is what `detect` answers."""
        if k < 1:
            raise ValueError(f"k must be at least 1, not {k}")
        leaders = cython.declare(Verdict[CLASSES])
        work: WorkRef = self.load(text)
        model = cython.address(self.model)
        self.judge_part(work, 0, work.length)
        count: cython.int = rank(model, work, leaders, min(k, CLASSES))
        return_work(work)
        if count == 0:
            return [NO_LANGUAGE]
        ranked = [_shared_result(self, leaders[place]) for place in range(count)]
        return _fill_up(self, ranked, k) if count < k else ranked

    def spans(self, text: "Text") -> list[Span]:
        """The stretches of each language, which together cover the text."""
        found = cython.declare(Stretches)
        work: WorkRef = self.load(text)
        try:
            if not find_stretches(cython.address(self.model), work, cython.address(found)):
                raise MemoryError
            stretches: list[tuple[int, int, Result, bool]] = []
            start: int64_t = 0
            ends = [found.items[place].start for place in range(1, found.count)]
            for end in [*ends, work.length] if work.length else []:
                result = self.result(self.judge_part(work, start, end))
                is_joined = bool(stretches) and stretches[len(stretches) - 1][2][0] == result[0]
                stretches.append(
                    (stretches.pop()[0] if is_joined else start, end, result, is_joined)
                )
                start = end
            spans = []
            for start, end, result, is_joined in stretches:
                if is_joined:
                    whole = self.result(self.judge_part(work, start, end))
                    if whole[0] == result[0] or len(stretches) == 1:
                        result = whole
                spans.append(_new_tuple(Span, (start, end, result[0], result[1])))
        finally:
            free(found.items)
            return_work(work)
        return spans

    @cython.cfunc
    def load(self, text: object) -> WorkRef:
        """A workspace that holds the text, to be given to `return_work`."""
        if not isinstance(text, str):
            raise TypeError(f"text must be a str, not {type(text).__name__}")
        if not self.model.alphabet.characters:
            raise TypeError("this detector has no model")
        length: int64_t = PyUnicode_GetLength(text)
        data: Bytes = cython.cast(Bytes, PyUnicode_DATA(text))
        work: WorkRef = borrow_work()
        if not load_codes(
            cython.address(self.model.alphabet), work, data, PyUnicode_KIND(text), length
        ):
            free_work(work)
            raise MemoryError
        work.priors = cython.address(self.model.priors)
        return work

    @cython.cfunc
    @cython.exceptval(check=False)
    def judge_part(self, work: WorkRef, start: int64_t, end: int64_t) -> Verdict:
        model = cython.address(self.model)
        read_words(model, work, start, end)
        look_up(model, work)
        return judge(model, work)

    @cython.cfunc
    def result(self, verdict: Verdict) -> Result:
        if verdict.class_ == NO_CLASS:
            return NO_LANGUAGE
        return _shared_result(self, verdict)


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
def _fill_up(engine: Engine, ranked: list[Result], k: cython.Py_ssize_t) -> list[Result]:
    """Add candidates whose script is not in the text."""
    listed = {result[0] for result in ranked}
    for class_ in range(len(engine.varieties)):
        language, script = engine.varieties[class_]
        if engine.model.ceilings[class_] > 0 and language not in listed and language != "und":
            listed.add(language)
            ranked.append(Result(language, 0.0, script))
            if len(ranked) == k:
                break
    return ranked
