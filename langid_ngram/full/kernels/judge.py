# cython: infer_types=True
"""Reach a verdict on a stretch of text, from as little of its evidence as will settle it.

The heads of the listed words' rows settle most texts. If a rival is close after them, the rest is
added in order of cost: the rows' tails, the spelling of the minor classes in sight, and then each
unlisted word's spelling until the lead is safe. How safe is a matter of statistics, not a bound,
so these rules are part of the model: `rank` and `explain` report the very tally that they leave.
"""

import cython
from cython.cimports.langid_ngram.full.kernels.fit import measure_fit
from cython.cimports.langid_ngram.full.kernels.layout import (
    ABSENT,
    EVEN,
    EXPANDING,
    FEW_LETTERS,
    FEW_WORDS,
    HEAD,
    IGNORED,
    LATIN,
    MOSTLY_CODE,
    NO_CLASS,
    PROSE,
    WORDS,
    Bytes,
    ModelRef,
    Scores,
    ScriptRef,
    Verdict,
    WordRef,
    WorkRef,
    is_unlisted,
    kind_of,
    prefetch,
)
from cython.cimports.langid_ngram.full.kernels.leaders import best_minor, choose_minors, find_leader
from cython.cimports.langid_ngram.full.kernels.lookup import look_up
from cython.cimports.langid_ngram.full.kernels.samples import scan_stretch
from cython.cimports.langid_ngram.full.kernels.scorer import (
    add_heads,
    add_spelling,
    add_tail,
    add_unlisted_minors,
    clear,
)
from cython.cimports.langid_ngram.full.kernels.unspaced import split_unspaced
from cython.cimports.langid_ngram.full.kernels.verdict import verdict_of
from cython.cimports.libc.stdint import int32_t, int64_t
from cython.cimports.libc.string import memcpy

_LONG_WORDS = cython.declare(cython.int, 9)  # Characters to a word, from which spaces may be lost.


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def start_scores(model: ModelRef, work: WorkRef, scores: Scores) -> cython.void:
    _start_scores(model, work, scores)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _start_scores(model: ModelRef, work: WorkRef, scores: Scores) -> cython.void:
    """The priors for a text of this length, with its hint and its signs of code."""
    length: cython.int = WORDS if work.word_count > model.tuning.few_words else FEW_WORDS
    if work.word_count <= model.tuning.brief_letters and _is_brief(model, work):
        length = FEW_LETTERS
    memcpy(scores, model.priors[length], 2 * model.class_count)
    for index in range(work.passage.hint.count):
        scores[work.passage.hint.classes[index]] = work.passage.hint.priors[length][index]
    if work.remains != PROSE:
        expect_code(model, scores)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def expect_code(model: ModelRef, scores: Scores) -> cython.void:
    """Raise the starting scores of noise, which a model keeps low for the sake of plain prose."""
    latin: ScriptRef = model.alphabet.scripts + LATIN
    for class_ in range(latin.first_class, latin.first_class + latin.major_count):
        if model.is_noise[class_]:
            scores[class_] = max(scores[class_], model.tuning.code_prior)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_brief(model: ModelRef, work: WorkRef) -> cython.bint:
    """Loose accents and invisible characters do not lengthen a text."""
    left: cython.int = model.tuning.brief_letters
    at: int64_t = work.words[0].start
    end: int64_t = at + _span(work)
    while left >= 0 and at < end:
        left -= not IGNORED <= kind_of(work.units[at]) < EXPANDING
        at += 1
    return left >= 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _span(work: WorkRef) -> int64_t:
    """From the first word to the last, but for the gaps between samples."""
    if work.is_sampled:
        span: int64_t = 0
        for index in range(work.word_count):
            span += work.words[index].end - work.words[index].start + 1
        return span
    return work.words[work.word_count - 1].end - work.words[0].start if work.word_count else 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def judge_stretch(model: ModelRef, work: WorkRef, start: int64_t, end: int64_t) -> Verdict:
    """Read a stretch of the loaded text, or windows of one that is very long, and judge it."""
    scan_stretch(model, work, start, end)
    look_up(model, work)
    return judge(model, work)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def judge(model: ModelRef, work: WorkRef) -> Verdict:
    """After a scan and `look_up`. The class is NO_CLASS for `und`."""
    if _span(work) >= _LONG_WORDS * work.word_count + _LONG_WORDS:
        split_unspaced(model, work)
    _start_scores(model, work, work.scores)
    clear(work)
    work.minor_count = 0
    work.has_tails_added = work.has_minors_spelled = False
    add_heads(model, work, work.words, work.words + work.word_count)
    if not model.has_minors:
        _add_tails(model, work)
    find_leader(model, work)
    if model.has_minors:
        _weigh_minors(model, work)
    word: WordRef = work.words
    while (
        work.unspelled_weight
        and work.leader != NO_CLASS
        and not _leads_by(work, _safe_lead(model, work))
    ):
        while not (word.counted and is_unlisted(model, word)):
            word += 1
        add_spelling(model, work, word)
        find_leader(model, work)
        word += 1
    measure_fit(model, work)
    if work.remains == MOSTLY_CODE:
        work.fit.chance = min(work.fit.chance, EVEN * model.tuning.scraps_chance // 100)
    return verdict_of(model, work)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _safe_lead(model: ModelRef, work: WorkRef) -> int32_t:
    return model.tuning.settling_lead + model.tuning.unspelled_lead * work.unspelled_weight


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _leads_by(work: WorkRef, margin: int32_t) -> cython.bint:
    return work.lead - work.runner_up >= margin


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _add_tails(model: ModelRef, work: WorkRef) -> cython.void:
    count: cython.int = work.word_count if work.tailed_weight else 0
    for index in range(count):
        row: Bytes = work.words[index].row
        for quarter in range(1, 5):  # A tail seldom has more cache lines.
            prefetch(row + quarter * row[0] // 2)
    for index in range(count):
        word: WordRef = work.words + index
        if word.counted and word.row[0] > HEAD:
            add_tail(model, work, word)
    work.has_tails_added = True


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _weigh_minors(model: ModelRef, work: WorkRef) -> cython.void:
    """If a minor class is near, give the minor classes the evidence that heads leave out."""
    best: int32_t = best_minor(model, work)
    hope: int32_t = _safe_lead(model, work) + model.tuning.tail_lead * work.tailed_weight
    if best == ABSENT or work.lead - best >= hope:
        return
    if work.tailed_weight:
        _add_tails(model, work)
        best = best_minor(model, work)
    reach: int32_t = model.tuning.minor_reach + model.tuning.unspelled_lead * work.unspelled_weight
    gainable: int32_t = model.tuning.least_minor_reach + model.tuning.minor_word_reach * work.weight
    reach = min(reach, gainable)
    choose_minors(model, work, max(work.lead, best) - reach)
    if work.minor_count == 0:
        return
    find_leader(model, work)
    if not _leads_by(work, reach):
        for index in range(work.word_count):
            word: WordRef = work.words + index
            if word.counted and word.row != model.no_row:
                add_unlisted_minors(model, work, word)
        work.has_minors_spelled = True
        find_leader(model, work)
