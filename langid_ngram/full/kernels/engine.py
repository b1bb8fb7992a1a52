# cython: infer_types=True
"""The kernel's face to Python: a checked view of a model's sections, and the calls on one text."""

import cython
from cython.cimports.cpython.unicode import PyUnicode_DATA, PyUnicode_GetLength, PyUnicode_KIND
from cython.cimports.langid_ngram.buffers import Buffers
from cython.cimports.langid_ngram.full.kernels.layout import (
    BLOCK,
    BUCKET_BYTES,
    CHARACTERS,
    CLASSES,
    FULL_WEIGHT,
    LONGEST_WORD,
    NO_CLASS,
    PLANES,
    ROW_PADDING,
    SCRIPTS,
    Bytes,
    Fields,
    Model,
    Records,
    Script,
    Settings,
    Table,
    Verdict,
    WorkRef,
)
from cython.cimports.langid_ngram.full.kernels.scorer import begin, judge, look_up, score_all
from cython.cimports.langid_ngram.full.kernels.segmenter import find_switches
from cython.cimports.langid_ngram.full.kernels.text import free_work, load_codes, new_work
from cython.cimports.langid_ngram.full.kernels.verdict import rank, temperature
from cython.cimports.libc.stdint import int64_t
from cython.cimports.libc.string import memcpy

from langid_ngram.full.results import NO_LANGUAGE, Result, Span, Variety

TYPE_CHECKING = False
if TYPE_CHECKING:
    from builtins import str as Text  # Cython would take `str` to rule out its subclasses.
    from collections.abc import Collection, Mapping

# From this many characters on, other threads may run meanwhile, and the workspace is not kept.
_LONG_TEXT = cython.declare(cython.int, 1 << 16)
_CONFIDENCES = cython.declare(cython.int, 101)  # The hundredths below 1, and CERTAIN.
_HALF = cython.declare(cython.int, 7)  # ln 2, in tenths of a nat.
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
        self, sections: "Mapping[str, memoryview]", candidates: "Collection[Variety] | None" = None
    ) -> None:
        if self._buffers is not None:
            raise TypeError("a detector cannot be changed: make a new one")
        self._buffers = Buffers()
        self.varieties: tuple[Variety, ...] = read_varieties(sections)
        self._results: list[Result | None] = [None] * (len(self.varieties) * _CONFIDENCES)
        model = cython.address(self.model)
        model.words = _table(self, sections["full.words"], sections["full.word-rows"])
        model.ngrams = _table(self, sections["full.ngrams"], sections["full.ngram-rows"])
        model.alphabet.expansions = _records(self, sections["full.expansions"], 4)
        model.alphabet.compositions = _records(self, sections["full.compositions"], 4)
        model.alphabet.entities = _records(self, sections["full.entities"], 2)
        settings = _exactly(self, sections["full.settings"], cython.sizeof(Settings))
        memcpy(cython.address(model.settings), settings, cython.sizeof(Settings))
        scripts = _exactly(self, sections["full.scripts"], SCRIPTS * cython.sizeof(Script))
        memcpy(model.alphabet.scripts, scripts, SCRIPTS * cython.sizeof(Script))
        priors = _exactly(self, sections["full.priors"], 4 * len(self.varieties))
        memcpy(model.priors, priors, 4 * len(self.varieties))
        _check_ranges(self)
        _choose_candidates(self, candidates)
        for weight in range(BLOCK):
            model.temperatures[weight] = temperature(model, weight)
        # Last, because `load` takes it as the sign that all is well.
        characters = _exactly(self, sections["full.characters"], 4 * (CHARACTERS + PLANES))
        model.alphabet.characters = cython.cast(Fields, characters)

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
        begin(model, work, 0, work.length)
        score_all(model, work)
        count: cython.int = rank(model, work, leaders, min(k, CLASSES))
        return_work(work)
        if count == 0:
            return [NO_LANGUAGE]
        ranked = [_shared_result(self, leaders[place]) for place in range(count)]
        return _fill_up(self, ranked, k) if count < k else ranked

    def spans(self, text: "Text") -> list[Span]:
        """The stretches of each language, which together cover the text."""
        work: WorkRef = self.load(text)
        try:
            stretches: list[tuple[int, int, Result, bool]] = []
            start: int64_t = 0
            for end in find_switches(cython.address(self.model), work):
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
        return work

    @cython.cfunc
    @cython.exceptval(check=False)
    def judge_part(self, work: WorkRef, start: int64_t, end: int64_t) -> Verdict:
        model = cython.address(self.model)
        begin(model, work, start, end)
        look_up(model, work, True)
        if end - start < _LONG_TEXT:
            return judge(model, work)
        with cython.nogil:
            verdict: Verdict = judge(model, work)
        return verdict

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
    return tuple([Variety(*pair) for pair in pairs])


@cython.cfunc
def _shared_result(engine: Engine, verdict: Verdict) -> Result:
    """Results are immutable and few, so equal ones are one object, and answering allocates none."""
    place: cython.Py_ssize_t = verdict.class_ * _CONFIDENCES + (verdict.confidence + 1) // 10
    result = engine._results[place]
    if result is None:
        language, script = engine.varieties[verdict.class_]
        result = engine._results[place] = Result(language, verdict.confidence / 1000.0, script)
    return result


@cython.cfunc
def _fill_up(engine: Engine, ranked: list[Result], k: cython.Py_ssize_t) -> list[Result]:
    """Add candidates whose script is not in the text."""
    listed = {result[0] for result in ranked}
    for class_ in range(len(engine.varieties)):
        language, script = engine.varieties[class_]
        if not engine.model.non_candidate[class_] and language not in listed and language != "und":
            listed.add(language)
            ranked.append(Result(language, 0.0, script))
            if len(ranked) == k:
                break
    return ranked


@cython.cfunc
def _choose_candidates(engine: Engine, candidates: "Collection[Variety] | None") -> cython.void:
    """Named candidates are equally likely; otherwise the model's priors hold."""
    model = cython.address(engine.model)
    model.has_non_candidates = False
    model.twinned_count = 0
    first_classes: dict[str, int] = {}
    for class_ in range(CLASSES):
        model.non_candidate[class_] = -1
        model.twins[class_] = class_
    for class_, variety in enumerate(engine.varieties):
        first = first_classes.setdefault(variety.language, class_)
        if first != class_ and variety.language != "und":
            model.twins[class_] = model.twins[first]
            model.twins[first] = class_
        model.non_candidate[class_] = 0
        if variety.language == "und":
            model.is_noise[class_] = True
        elif candidates is not None and variety in candidates:
            model.priors[class_] = 0
        elif candidates is not None:
            model.priors[class_] = (
                min(model.priors[class_], 0) - model.settings.non_candidate_handicap
            )
            model.non_candidate[class_] = -1
            model.has_non_candidates = True
    for class_ in range(CLASSES):
        model.twinned[model.twinned_count] = class_
        model.twinned_count += model.twins[class_] != class_
    for number in range(SCRIPTS):
        script = model.alphabet.scripts[number]
        for class_ in range(script.first_class, script.first_class + script.class_count):
            model.script_of[class_] = number
    for class_ in range(CLASSES):
        twin = model.twins[class_]
        # A language in two scripts is no more likely than another, so each has half its chances.
        if model.script_of[twin] != model.script_of[class_] and not model.non_candidate[twin]:
            model.priors[class_] -= _HALF
        model.priors[class_] *= FULL_WEIGHT


@cython.cfunc
def _check_ranges(engine: Engine) -> cython.void:
    model = cython.address(engine.model)
    classes: cython.int = len(engine.varieties)
    for script in model.alphabet.scripts[:SCRIPTS]:
        if not (
            0 <= script.first_class <= classes
            and 0 <= script.class_count <= classes - script.first_class
            and 1 <= script.longest_word <= LONGEST_WORD
            and 0 <= script.presence < 256
        ):
            raise ValueError("its table of scripts is out of range")
    costs = [*[model.priors[class_] for class_ in range(classes)], *dict(model.settings).values()]
    if max(map(abs, costs)) >= 1000 or not (
        0.1 < model.settings.temperature < 10 and 0 <= model.settings.temperature_growth < 0.9
    ):
        raise ValueError("its settings are out of range")


@cython.cfunc
def _exactly(engine: Engine, section: memoryview, size: int64_t) -> Bytes:
    """The address of a section, which the engine keeps alive."""
    items = engine._buffers.u8(section)
    if items.count != size or size == 0:
        raise ValueError("a section has the wrong size")
    return items.at


@cython.cfunc
def _records(engine: Engine, section: memoryview, width: cython.int) -> Records:
    records = cython.declare(Records)
    records.count = min(len(section) // (4 * width), 1 << 20)
    records.fields = cython.cast(Fields, _exactly(engine, section, 4 * width * records.count))
    return records


@cython.cfunc
def _table(engine: Engine, buckets: memoryview, rows: memoryview) -> Table:
    table = cython.declare(Table)
    table.bucket_count = min(len(buckets) // BUCKET_BYTES, 1 << 31)
    table.buckets = _exactly(engine, buckets, table.bucket_count * BUCKET_BYTES)
    table.rows = _exactly(engine, rows, max(len(rows), ROW_PADDING))
    table.last_row = min((len(rows) - ROW_PADDING) // 2, 0xFFFFFF)
    return table
