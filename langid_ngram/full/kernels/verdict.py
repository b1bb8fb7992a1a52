# cython: infer_types=True
"""Step 5: turn scores into a language and a confidence.

The confidence is a softmax whose temperature grows with the text, because words are not the
independent witnesses that adding their scores assumes. Languages that are not candidates take part
with a handicap: they cannot win, but they drain the confidence of a text that is plainly theirs.
"""

import cython
from cython.cimports.langid_ngram.full.kernels.layout import (
    ABSENT,
    BLOCK,
    CERTAIN,
    CLASSES,
    FULL_WEIGHT,
    NO_CLASS,
    PADDED_CLASSES,
    PER_NAT,
    RANKED_GROUP,
    ModelRef,
    Scores,
    ScriptRef,
    Verdict,
    VerdictRef,
    WorkRef,
)
from cython.cimports.libc.math import powf
from cython.cimports.libc.stdint import int32_t, int64_t

# A rival this many temperatures behind would take under half a percent, and is left out.
_HORIZON = cython.declare(cython.float, 5.3)
# An answer with longer odds against it than this is worth less than `und`.
_LONGEST_ODDS = cython.declare(cython.int, 100)
_EVEN = cython.declare(cython.int, 1 << 15)  # Odds count in these parts.


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def temperature(model: ModelRef, weight: int64_t) -> cython.float:
    """In the units of scores."""
    words: cython.float = max(weight / cython.cast(cython.float, FULL_WEIGHT), 1.0)
    growth: cython.float = powf(words, model.settings.temperature_growth)
    return model.settings.temperature * growth * PER_NAT * FULL_WEIGHT


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _temperature(model: ModelRef, weight: int64_t) -> cython.float:
    return model.temperatures[weight] if weight < BLOCK else temperature(model, weight)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _handicap(model: ModelRef, work: WorkRef) -> int32_t:
    return model.settings.non_candidate_word_handicap * work.weight


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _script(model: ModelRef, work: WorkRef, index: cython.int) -> ScriptRef:
    return model.alphabet.scripts + work.scripts_present[index]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _presence(model: ModelRef, work: WorkRef, index: cython.int) -> int32_t:
    return _script(model, work, index).presence * work.script_weights[work.scripts_present[index]]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def rounded(thousandths: cython.int) -> cython.int:
    """CERTAIN, or hundredths: calibration is no finer. Rounding down keeps a sum within 1."""
    return CERTAIN if thousandths >= CERTAIN else thousandths // 10 * 10


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def totals(model: ModelRef, work: WorkRef, scores: Scores) -> cython.void:
    """Each class's score with what its script has earned."""
    for class_ in range(CLASSES):
        scores[class_] = work.scores[class_]
    for index in range(work.script_count):
        script: ScriptRef = _script(model, work, index)
        for class_ in range(script.first_class, script.first_class + script.class_count):
            scores[class_] += _presence(model, work, index)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def weigh(model: ModelRef, work: WorkRef) -> Verdict:
    """The verdict. Its class is NO_CLASS for `und`, and while unspelled words could change it."""
    verdict = cython.declare(Verdict)
    verdict.class_ = NO_CLASS
    verdict.confidence = 0
    if work.script_count == 1 and _script(model, work, 0).class_count == 1:
        work.favourite = _script(model, work, 0).first_class
    elif work.unspelled_weight and (work.script_count > 1 or model.non_candidate[work.favourite]):
        # The guess knows nothing of scripts or candidates, and a wrong one would cost spelling.
        scores = cython.declare(int32_t[PADDED_CLASSES])
        _scores_by_language(model, work, scores)
        work.favourite = _best_candidate(model, scores, 0, CLASSES)
    if _is_alone_in_sight(model, work, work.favourite):
        verdict.class_ = work.favourite
        verdict.confidence = CERTAIN
    elif work.unspelled_weight == 0:
        rank(model, work, cython.address(verdict), 1)
    return verdict


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_alone_in_sight(model: ModelRef, work: WorkRef, leader: cython.int) -> cython.bint:
    """Whether every other class is past the horizon, even if all unspelled words go its way."""
    own: cython.int = model.script_of[leader]
    if model.non_candidate[leader] or model.is_noise[leader] or not work.script_weights[own]:
        return False
    reach: int32_t = model.settings.spelled_cap
    if model.has_non_candidates:
        reach += model.settings.non_candidate_reach
    floor: int32_t = work.scores[leader] - reach * work.unspelled_weight
    floor += model.alphabet.scripts[own].presence * work.script_weights[own]
    floor -= cython.cast(int32_t, _HORIZON * _temperature(model, work.weight))
    handicap: int32_t = _handicap(model, work)
    in_sight: int32_t = 0
    class_: cython.Py_ssize_t
    for index in range(work.script_count):
        script: ScriptRef = _script(model, work, index)
        least: int32_t = floor - _presence(model, work, index)
        for class_ in range(script.first_class, script.first_class + script.class_count):
            in_sight += work.scores[class_] - (model.non_candidate[class_] & handicap) >= least
    return in_sight == 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def rank(model: ModelRef, work: WorkRef, leaders: VerdictRef, count: cython.int) -> cython.int:
    """Fill in up to `count` candidates whose script is in the text, best first.

    Returns how many: none for a text that is no language, or none of the candidates.
    """
    scores = cython.declare(int32_t[PADDED_CLASSES])
    first: cython.int = CLASSES
    end: cython.int = 0
    for index in range(work.script_count):
        script: ScriptRef = _script(model, work, index)
        first = min(first, script.first_class)
        end = max(end, script.first_class + script.class_count)
    _scores_by_language(model, work, scores)
    class_: cython.int = _best_candidate(model, scores, first, end)
    if class_ == NO_CLASS or model.is_noise[class_]:
        return 0
    best: int32_t = scores[class_]
    heat: cython.float = _temperature(model, work.weight)
    horizon: int32_t = cython.cast(int32_t, _HORIZON * heat)
    coolness: cython.float = 1 / (256 * heat)
    mass: int32_t = 0
    for index in range(first, end):
        mass += _odds(scores[index] - best, horizon, coolness)
    if mass > _EVEN * _LONGEST_ODDS:
        return 0
    place: cython.int = 0
    while True:
        odds: int32_t = _odds(scores[class_] - best, horizon, coolness)
        leaders[place].class_ = class_
        leaders[place].confidence = rounded(odds * 1000 // mass)
        place += not model.is_noise[class_]
        if place == count:
            return place
        scores[class_] = ABSENT
        class_ = _best_candidate(model, scores, first, end)
        if class_ == NO_CLASS:
            return place


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _scores_by_language(model: ModelRef, work: WorkRef, scores: Scores) -> cython.void:
    """ABSENT where the text lacks the class's script, and for all but a language's best class."""
    handicap: int32_t = _handicap(model, work)
    class_: cython.Py_ssize_t
    for class_ in range(CLASSES + RANKED_GROUP):
        scores[class_] = ABSENT
    for index in range(work.script_count):
        script: ScriptRef = _script(model, work, index)
        presence: int32_t = _presence(model, work, index)
        for class_ in range(script.first_class, script.first_class + script.class_count):
            scores[class_] = (
                work.scores[class_] + presence - (model.non_candidate[class_] & handicap)
            )
    for index in range(model.twinned_count):
        class_ = model.twinned[index]
        twin: cython.int = model.twins[class_]
        while twin != class_:
            # Where a tag names one script of a language, the other must not hide it.
            if (
                model.non_candidate[twin] == model.non_candidate[class_]
                and scores[twin] <= scores[class_]
            ):
                scores[twin] = ABSENT
            twin = model.twins[twin]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _best_candidate(
    model: ModelRef, scores: Scores, first: cython.int, end: cython.int
) -> cython.int:
    """The first class with the best score, or NO_CLASS."""
    best: int32_t = ABSENT
    class_: cython.int
    # Each vector maximum waits for the last one, so four classes are compared first.
    quarter: cython.int = (end - first + RANKED_GROUP - 1) // RANKED_GROUP * (RANKED_GROUP // 4)
    for class_ in range(first, first + quarter):
        low = max(_own(model, scores, class_), _own(model, scores, class_ + quarter))
        high = max(
            _own(model, scores, class_ + 2 * quarter), _own(model, scores, class_ + 3 * quarter)
        )
        best = max(best, max(low, high))
    if best <= ABSENT // 2:
        return NO_CLASS
    found: cython.short = NO_CLASS
    for class_ in range(first, end):
        hit: int32_t = -(_own(model, scores, class_) == best)
        found = min(found, cython.cast(cython.short, class_ | ~hit & NO_CLASS))
    return found


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _own(model: ModelRef, scores: Scores, class_: cython.int) -> int32_t:
    """A candidate's score, and next to nothing for a non-candidate."""
    return scores[class_] + (model.non_candidate[class_] & ABSENT)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _odds(lead: int32_t, horizon: int32_t, coolness: cython.float) -> int32_t:
    """_EVEN * exp(256 x) for x = lead * coolness, as (1 + x) ** 256, which can be vectorised."""
    in_sight: int32_t = -(lead >= -horizon)
    odds: cython.float = min(lead & in_sight, horizon) * coolness + cython.cast(cython.float, 1)
    for _ in range(8):
        odds *= odds
    return cython.cast(int32_t, odds * _EVEN) & in_sight
