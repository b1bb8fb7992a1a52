# cython: infer_types=True
"""Step 4: find the leader and its rivals among the scores, and turn them into confidences.

The confidence is a softmax whose temperature grows with the text, because words are not the
independent witnesses that adding their scores assumes. Languages that are not candidates take part
with a handicap: they cannot win, but they drain the confidence of a text that is plainly theirs.
"""

import cython
from cython.cimports.langid_ngram.full.kernels.layout import (
    WORDS,
    ABSENT,
    CERTAIN,
    EVEN,
    FULL_WEIGHT,
    GROUP,
    GROUP_LIMITS,
    GROUPS,
    NO_CLASS,
    ODDS,
    ODDS_STEPS,
    PER_NAT,
    TEMPERATURES,
    Limits,
    ModelRef,
    Rival,
    RivalRef,
    Scores,
    ScriptRef,
    VerdictRef,
    WorkRef,
    trailing_zeros,
)
from cython.cimports.libc.math import exp, powf
from cython.cimports.libc.stdint import int16_t, int32_t, uint8_t, uint64_t
from cython.cimports.libc.string import memcpy

# A rival this many steps behind would take under half a percent, and is left out.
_HORIZON = cython.declare(cython.int, ODDS // 2)
# An answer with longer odds against it than this is worth less than `und`.
_LONGEST_ODDS = cython.declare(cython.int, 100)
_LOWEST = cython.declare(int16_t, -(1 << 15))
_EVERYTHING = cython.declare(int32_t, 1 << 28)  # A reach that takes in every class.
# Read from `GROUP - n`, these limits let the first n scores of a group through.
_LIMITS = cython.declare(int16_t[GROUP_LIMITS], [(1 << 15) - 1] * GROUP + [-(1 << 15)] * GROUP)
_ODDS = cython.declare(
    int32_t[ODDS], [round(EVEN * exp((_HORIZON - n) / ODDS_STEPS)) for n in map(float, range(ODDS))]
)
_STEPS_IN_A_PER_CENT = cython.declare(cython.float, ODDS_STEPS / (100.0 * PER_NAT * FULL_WEIGHT))
# Multiplying eight bytes of 0 or 1 by this gathers them as the bits of the highest byte.
_GATHER_BITS = cython.declare(uint64_t, 0x0102040810204080)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def temperature(model: ModelRef, weight: int32_t) -> cython.float:
    """In the units of scores."""
    words: cython.float = max(weight / cython.cast(cython.float, FULL_WEIGHT), 1.0)
    growth: cython.float = powf(words, model.settings.temperature_growth)
    return model.settings.temperature * growth * PER_NAT * FULL_WEIGHT


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _step(model: ModelRef, work: WorkRef) -> cython.float:
    """The lead that moves a rival's odds by one step."""
    is_short: cython.bint = work.weight < TEMPERATURES
    heat = model.temperatures[work.weight] if is_short else temperature(model, work.weight)
    return heat / ODDS_STEPS


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def rounded(thousandths: cython.int) -> cython.int:
    """CERTAIN, or hundredths: calibration is no finer. Rounding down keeps a sum within 1."""
    return CERTAIN if thousandths >= CERTAIN else thousandths // 10 * 10


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def survey(model: ModelRef, work: WorkRef, reach: int32_t) -> cython.void:
    """Find the best candidate, and the languages within `reach` of it or within the horizon.

    One pass over the scores finds each group's peak, and only groups in sight are read again.
    """
    peaks = cython.declare(int32_t[GROUPS])
    firsts = cython.declare(int32_t[GROUPS])
    sizes = cython.declare(int32_t[GROUPS])
    count: cython.int = 0
    best: int32_t = ABSENT
    work.best_minor = ABSENT
    for index in range(work.script_count):
        script: ScriptRef = model.alphabet.scripts + work.scripts_present[index]
        earned: int32_t = work.earned[work.scripts_present[index]]
        done: cython.int = 0
        while done < script.class_count:
            first: cython.int = script.first_class + done
            size: cython.int = min(script.class_count - done, GROUP)
            peak: int32_t = earned + _peak(work.scores + first, size)
            done += size
            if done > script.major_count:
                work.best_minor = max(work.best_minor, peak)
            if not model.has_non_candidates:
                best = max(best, peak)
            elif peak > best:
                own: int16_t = _peak_below(work.scores + first, model.ceilings + first, size)
                best = max(best, earned + own) if own > _LOWEST else best
            peaks[count], firsts[count], sizes[count] = peak, first, size
            count += 1
    work.rival_count = 0
    work.leader = Rival(total=ABSENT, class_=NO_CLASS)
    work.runner_up = ABSENT
    if best == ABSENT:
        return
    floor: int32_t = best - max(reach, cython.cast(int32_t, _HORIZON * _step(model, work)))
    for index in range(count):
        if peaks[index] >= floor:
            _gather(model, work, firsts[index], sizes[index], floor)
    for index in range(work.rival_count):
        rival: Rival = work.rivals[index]
        if rival.total == best and model.ceilings[rival.class_] > 0:
            if rival.class_ < work.leader.class_:
                rival, work.leader = work.leader, rival
        work.runner_up = max(work.runner_up, rival.total)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _peak(scores: Scores, size: cython.int) -> int16_t:
    """The best of the first `size` scores. Loops of a fixed length become plain vector code."""
    peak: int16_t = _LOWEST
    index: cython.Py_ssize_t
    if size == GROUP:
        for index in range(GROUP):
            peak = max(peak, scores[index])
    else:
        limits: Limits = _LIMITS + GROUP - size
        for index in range(GROUP):
            peak = max(peak, min(scores[index], limits[index]))
    return peak


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _peak_below(scores: Scores, ceilings: Limits, size: cython.int) -> int16_t:
    peak: int16_t = _LOWEST
    limits: Limits = _LIMITS + GROUP - size
    index: cython.Py_ssize_t
    for index in range(GROUP):
        peak = max(peak, min(scores[index], min(limits[index], ceilings[index])))
    return peak


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _gather(
    model: ModelRef, work: WorkRef, first: cython.int, size: cython.int, floor: int32_t
) -> cython.void:
    """Add a group's classes whose totals reach the floor to the rivals."""
    is_in_sight = cython.declare(uint8_t[GROUP])
    earned: int32_t = work.earned[model.script_of[first]]
    least: int16_t = max(floor - earned, _LOWEST)
    scores: Scores = work.scores + first
    eight: uint64_t = 0
    index: cython.Py_ssize_t
    for index in range(GROUP):
        is_in_sight[index] = scores[index] >= least
    for half in range(0, size, 64):
        bits: uint64_t = 0
        for index in range(0, 64, 8):
            memcpy(cython.address(eight), is_in_sight + half + index, 8)
            bits |= eight * _GATHER_BITS >> 56 << index
        if size - half < 64:
            bits &= (cython.cast(uint64_t, 1) << size - half) - 1
        while bits:
            index = half + trailing_zeros(bits)
            bits &= bits - 1
            _add_rival(model, work, first + index, earned + scores[index])


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _add_rival(model: ModelRef, work: WorkRef, class_: cython.int, total: int32_t) -> cython.void:
    """A language that has several classes counts once, by the best."""
    if model.ceilings[class_] < 0:
        total -= model.tuning.non_candidate_word_handicap * work.weight
    language: cython.int = model.language_of[class_]
    place: cython.int = work.places[language]
    if place >= work.rival_count or model.language_of[work.rivals[place].class_] != language:
        place = work.places[language] = work.rival_count
        work.rival_count += 1
    elif work.rivals[place].total >= total:
        return
    work.rivals[place] = Rival(total=total, class_=class_)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _steps_behind(
    model: ModelRef, work: WorkRef, rival: RivalRef, steps: cython.float
) -> cython.float:
    """Each point of deficit is so many `steps`. A less likely language is further behind still."""
    gap: int32_t = model.priors[WORDS][work.leader.class_] - model.priors[WORDS][rival.class_]
    gap = max(gap, 0) * (not model.is_noise[rival.class_]) * model.tuning.prior_in_confidence
    return (work.leader.total - rival.total) * steps + gap * _STEPS_IN_A_PER_CENT


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _odds(behind: cython.float) -> int32_t:
    if behind > _HORIZON:
        return 0
    return _ODDS[cython.cast(cython.int, max(behind + _HORIZON, 0) + cython.cast(cython.float, 0.5))]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def odds_of(model: ModelRef, work: WorkRef, rival: RivalRef) -> int32_t:
    """After a survey: against the leader."""
    return _odds(_steps_behind(model, work, rival, 1 / _step(model, work)))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def rank(model: ModelRef, work: WorkRef, leaders: VerdictRef, count: cython.int) -> cython.int:
    """After a survey: fill in up to `count` candidates whose script is in the text, best first.

    Returns how many: none for a text that is no language, or none of the candidates.
    """
    leader: Rival = work.leader
    if leader.class_ == NO_CLASS or model.is_noise[leader.class_]:
        return 0
    leaders[0].class_ = leader.class_
    whole: int32_t = work.fit.chance * 1000 // EVEN  # The rest is for languages that are not known.
    leaders[0].confidence = rounded(whole)
    if count == 1 and work.rival_count == 1:
        return 1
    steps: cython.float = 1 / _step(model, work)
    mass: int32_t = 0
    for index in range(work.rival_count):
        mass += _odds(_steps_behind(model, work, work.rivals + index, steps))
    if mass > EVEN * _LONGEST_ODDS:
        return 0
    leaders[0].confidence = rounded(EVEN * whole // mass)
    if count == 1:
        return 1
    reach: int32_t = cython.cast(int32_t, _HORIZON / steps) + 1
    while _candidates_in_sight(model, work) < count and reach < _EVERYTHING:
        reach = min(4 * reach, _EVERYTHING) if reach < 1 << 16 else _EVERYTHING
        survey(model, work, reach)
    count = min(count, _candidates_in_sight(model, work))
    for place in range(count):
        rival: RivalRef = _best_rival(model, work, steps)
        leaders[place].class_ = rival.class_
        leaders[place].confidence = rounded(
            _odds(_steps_behind(model, work, rival, steps)) * whole // mass
        )
        rival.total = ABSENT
    return count


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_answer(model: ModelRef, class_: cython.int) -> cython.bint:
    return model.ceilings[class_] > 0 and not model.is_noise[class_]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _candidates_in_sight(model: ModelRef, work: WorkRef) -> cython.int:
    count: cython.int = 0
    for index in range(work.rival_count):
        count += _is_answer(model, work.rivals[index].class_)
    return count


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _best_rival(model: ModelRef, work: WorkRef, steps: cython.float) -> RivalRef:
    """A tie goes to the first class, whatever the order of the rivals."""
    best: RivalRef = cython.NULL
    least: cython.float = 0
    for index in range(work.rival_count):
        rival: RivalRef = work.rivals + index
        if _is_answer(model, rival.class_):
            behind: cython.float = _steps_behind(model, work, rival, steps)
            if not best or behind < least or (behind == least and rival.class_ < best.class_):
                best, least = rival, behind
    return best
