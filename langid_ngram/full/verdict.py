# cython: infer_types=True
"""Step 5: turn scores into a language and a confidence.

The confidence is a softmax whose temperature grows with the text, because words are not the
independent witnesses that adding their scores assumes. Languages that are not candidates take part
with a handicap: they cannot win, but they drain the confidence of a text that is plainly theirs.
"""

import cython
from cython.cimports.langid_ngram.full.layout import (
    BLOCK,
    CERTAIN,
    FULL_WEIGHT,
    LANES,
    NO_LANE,
    PER_NAT,
    ModelRef,
    Scores,
    ScriptRef,
    Verdict,
    VerdictRef,
    WorkRef,
)
from cython.cimports.libc.math import expf, powf
from cython.cimports.libc.stdint import int32_t, int64_t

_ABSENT = cython.declare(int32_t, -(1 << 30))
# A rival this many temperatures behind would take under half a thousandth, and is left out.
_HORIZON = cython.declare(cython.float, 7.6)
# An answer that is this surely wrong is worth less than `und`.
_LEAST_SHARE = cython.declare(cython.float, 0.01)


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
    return model.settings.outsider_word_handicap * work.weight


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
def totals(model: ModelRef, work: WorkRef, scores: Scores) -> cython.void:
    """Each lane's score with what its script has earned."""
    for lane in range(LANES):
        scores[lane] = work.scores[lane]
    for index in range(work.script_count):
        script: ScriptRef = _script(model, work, index)
        for lane in range(script.first_lane, script.first_lane + script.lane_count):
            scores[lane] += _presence(model, work, index)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _best_candidate_score(model: ModelRef, work: WorkRef) -> int32_t:
    best: int32_t = _ABSENT
    absent: int32_t = _ABSENT
    lane: cython.int
    for index in range(work.script_count):
        script: ScriptRef = _script(model, work, index)
        top: int32_t = absent
        for lane in range(script.first_lane, script.first_lane + script.lane_count):
            top = max(top, work.scores[lane] + (model.outsider[lane] & absent))
        if top > absent >> 1:
            best = max(best, top + _presence(model, work, index))
    return best


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def weigh(model: ModelRef, work: WorkRef) -> Verdict:
    """The verdict. Its lane is NO_LANE for no language, and while unspelled words could change it."""
    verdict = cython.declare(Verdict)
    verdict.lane = NO_LANE
    verdict.confidence = 0
    reach: int32_t = model.settings.spelled_cap
    if model.has_outsiders:
        reach += model.settings.outsider_reach
    horizon: int32_t = cython.cast(int32_t, _HORIZON * _temperature(model, work.weight))
    floor: int32_t = _best_candidate_score(model, work)
    if floor == _ABSENT:
        return verdict
    floor -= horizon + reach * work.unspelled_weight

    # The usual sentence has one lane in sight. This loop finds that out in vector instructions.
    handicap: int32_t = _handicap(model, work)
    in_sight: int32_t = 0
    lane_sum: int32_t = 0
    lane: cython.int
    for index in range(work.script_count):
        script: ScriptRef = _script(model, work, index)
        least: int32_t = floor - _presence(model, work, index)
        for lane in range(script.first_lane, script.first_lane + script.lane_count):
            seen: int32_t = work.scores[lane] - (model.outsider[lane] & handicap) >= least
            in_sight += seen
            lane_sum += lane & -seen
    if in_sight == 1 and not model.is_noise[lane_sum]:
        verdict.lane = lane_sum
        verdict.confidence = CERTAIN
    elif work.unspelled_weight == 0:
        rank(model, work, cython.address(verdict), 1)
    return verdict


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def rank(model: ModelRef, work: WorkRef, leaders: VerdictRef, count: cython.int) -> cython.int:
    """Fill in up to `count` candidates whose script is in the text, best first.

    Returns how many: none for a text that is no language, or none of the candidates.
    """
    lanes = cython.declare(cython.int[LANES])
    scores = cython.declare(int32_t[LANES])
    best: int32_t = _best_candidate_score(model, work)
    if best == _ABSENT:
        return 0
    heat: cython.float = _temperature(model, work.weight)
    floor: int32_t = best - cython.cast(int32_t, _HORIZON * heat)
    size: cython.int = _gather(model, work, floor, lanes, scores)
    mass: cython.float = 0
    index: cython.int
    for index in range(size):
        mass += expf(min((scores[index] - best) / heat, 20.0))
    if mass * _LEAST_SHARE > 1:
        return 0
    if count > 1:
        size = _gather(model, work, _ABSENT, lanes, scores)
    place: cython.int = 0
    while place < count:
        leader: cython.int = 0
        top: int32_t = _ABSENT
        for index in range(size):
            if scores[index] > top and not model.outsider[lanes[index]]:
                leader = index
                top = scores[index]
        if top == _ABSENT or (place == 0 and model.is_noise[lanes[leader]]):
            break
        # Rounding down keeps the sum of confidences within 1.
        share: cython.float = 1000 * expf((top - best) / heat) / mass
        leaders[place].lane = lanes[leader]
        leaders[place].confidence = min(cython.cast(cython.uint, share), CERTAIN)
        place += not model.is_noise[lanes[leader]]
        scores[leader] = _ABSENT
    return place


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _gather(
    model: ModelRef, work: WorkRef, floor: int32_t, lanes: cython.p_int, scores: Scores
) -> cython.int:
    """List the languages at or above `floor`, each by its best lane, and return their number."""
    places = cython.declare(cython.uchar[LANES])
    handicap: int32_t = _handicap(model, work)
    size: cython.int = 0
    lane: cython.int
    for index in range(work.script_count):
        script: ScriptRef = _script(model, work, index)
        presence: int32_t = _presence(model, work, index)
        for lane in range(script.first_lane, script.first_lane + script.lane_count):
            lanes[size] = lane
            scores[size] = work.scores[lane] + presence - (model.outsider[lane] & handicap)
            size += scores[size] >= floor
    for index in range(size):
        places[model.language[lanes[index]]] = NO_LANE
    languages: cython.int = 0
    for index in range(size):
        place: cython.int = places[model.language[lanes[index]]]
        if place == NO_LANE:
            place = places[model.language[lanes[index]]] = languages
            languages += 1
        elif scores[index] <= scores[place]:
            continue
        lanes[place] = lanes[index]
        scores[place] = scores[index]
    return languages
