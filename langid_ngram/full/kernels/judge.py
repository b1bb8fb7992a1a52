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
    EXPANDING,
    FEW_LETTERS,
    HEAD,
    IGNORED,
    LONGEST_WORD,
    MOST_READ,
    NO_CLASS,
    FEW_WORDS,
    STRIDE,
    WORDS,
    ModelRef,
    RivalRef,
    Scores,
    ScriptRef,
    Verdict,
    WordRef,
    WorkRef,
    is_unlisted,
    kind_of,
)
from cython.cimports.langid_ngram.full.kernels.scanner import scan
from cython.cimports.langid_ngram.full.kernels.scorer import (
    add_heads,
    add_spelling,
    add_tail,
    add_unlisted_minors,
    clear,
)
from cython.cimports.langid_ngram.full.kernels.unspaced import split_unspaced
from cython.cimports.langid_ngram.full.kernels.verdict import rank, survey
from cython.cimports.libc.stdint import int32_t, int64_t
from cython.cimports.libc.string import memcpy

_LONG_WORDS = cython.declare(cython.int, 9)  # Characters to a word, from which spaces may be lost.


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def read_words(model: ModelRef, work: WorkRef, start: int64_t, end: int64_t) -> cython.void:
    """Scan a stretch of the loaded text, or evenly spaced windows of one that is very long."""
    work.word_count = 0
    if end - start <= MOST_READ:
        scan(model, work, start, end)
        return
    windows: int64_t = MOST_READ // STRIDE
    at: int64_t = start
    for window in range(windows):
        first: int64_t = start + (end - start) * window // windows
        last: int64_t = start + (end - start) * (window + 1) // windows
        at = max(at, first)
        while start < at < first + LONGEST_WORD and kind_of(work.units[at - 1]) >= IGNORED:
            at += 1  # Past the rest of a word,
        while at < last and kind_of(work.units[at]) < EXPANDING:
            at += 1  # and past blanked markup, which may be most of a page.
        at = scan(model, work, at, min(at + STRIDE, last))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def start_scores(model: ModelRef, work: WorkRef, scores: Scores) -> cython.void:
    """The priors for a text of this length, with its hint."""
    length: cython.int = WORDS if work.word_count > model.tuning.few_words else FEW_WORDS
    if _span(work) <= model.tuning.brief_letters:
        length = FEW_LETTERS
    memcpy(scores, model.priors[length], 2 * model.class_count)
    for index in range(work.hint.count):
        scores[work.hint.classes[index]] = work.hint.priors[length][index]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _span(work: WorkRef) -> int64_t:
    return work.words[work.word_count - 1].end - work.words[0].start if work.word_count else 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def judge(model: ModelRef, work: WorkRef) -> Verdict:
    """After `read_words` and `look_up`. The class is NO_CLASS for `und`."""
    verdict = cython.declare(Verdict)
    if _span(work) >= _LONG_WORDS * work.word_count + _LONG_WORDS:
        split_unspaced(model, work)
    start_scores(model, work, work.scores)
    clear(work)
    work.minor_count = 0
    work.has_tails_added = False
    add_heads(model, work, work.words, work.words + work.word_count)
    if work.tailed_weight and not model.has_minors:
        _add_tails(model, work)
    is_settled: cython.bint = _survey(model, work)
    minor_reach: int32_t = _safe_lead(model, work) + model.tuning.tail_lead * work.tailed_weight
    if work.leader.total - work.best_minor < minor_reach:
        is_settled = _weigh_minors(model, work)
    word: WordRef = work.words
    while work.unspelled_weight and not is_settled:
        if word.counted and is_unlisted(model, word):
            add_spelling(model, work, word)
            is_settled = _survey(model, work)
        word += 1
    measure_fit(model, work)
    if rank(model, work, cython.address(verdict), 1) == 0:
        verdict.class_ = NO_CLASS
        verdict.confidence = 0
    return verdict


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
def _survey(model: ModelRef, work: WorkRef) -> cython.bint:
    """Find the leader and its rivals, and return whether its lead is safe."""
    lead: int32_t = _safe_lead(model, work)
    survey(model, work, lead if work.unspelled_weight else 0)
    return work.leader.total - work.runner_up >= lead or work.leader.total == ABSENT


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _add_tails(model: ModelRef, work: WorkRef) -> cython.void:
    for index in range(work.word_count):
        word: WordRef = work.words + index
        if word.counted and word.row[0] > HEAD:
            add_tail(model, work, word)
    work.has_tails_added = True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _weigh_minors(model: ModelRef, work: WorkRef) -> cython.bint:
    """Give the minor classes the evidence that heads leave out. Returns as `_survey` does."""
    if work.tailed_weight:
        _add_tails(model, work)
    reach: int32_t = model.tuning.minor_reach + model.tuning.unspelled_lead * work.unspelled_weight
    survey(model, work, reach)
    _choose_minors(model, work, work.leader.total - reach)
    if work.minor_count and work.leader.total - work.runner_up < reach:
        for index in range(work.word_count):
            word: WordRef = work.words + index
            if word.counted and word.row != model.no_row:
                add_unlisted_minors(model, work, word)
    else:
        work.minor_count = 0
    return _survey(model, work)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _choose_minors(model: ModelRef, work: WorkRef, floor: int32_t) -> cython.void:
    """The best of the minor classes in sight that something has spoken for: a word, or the user."""
    while work.minor_count < model.tuning.most_minors:
        best: RivalRef = cython.NULL
        for index in range(work.rival_count):
            rival: RivalRef = work.rivals + index
            if rival.total >= (best.total + 1 if best else floor):
                best = rival if _is_favoured_minor(model, work, rival.class_) else best
        if not best:
            return
        work.minors[work.minor_count] = best.class_
        work.minor_count += 1
        best.total = ABSENT


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_favoured_minor(model: ModelRef, work: WorkRef, class_: cython.int) -> cython.bint:
    script: ScriptRef = model.alphabet.scripts + model.script_of[class_]
    is_minor: cython.bint = class_ >= script.first_class + script.major_count
    return is_minor and (work.is_rebased or work.scores[class_] >= model.tuning.minor_bar)
