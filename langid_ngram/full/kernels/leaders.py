# cython: infer_types=True
"""Find the leader among the *contenders*: the major classes, and the few minor ones in `work`.

The loops here have no branch on a score, so that compilers make vectors of them.
"""

import cython
from cython.cimports.langid_ngram.full.kernels.layout import (
    ABSENT,
    GROUP,
    LOWEST,
    MOST_MINORS,
    NO_CLASS,
    WIDEST,
    Limits,
    ModelRef,
    Scores,
    ScriptRef,
    WorkRef,
    first_only,
    in_vectors,
    total_of,
    trailing_zeros,
)
from cython.cimports.libc.stdint import int16_t, int32_t, uint8_t, uint64_t
from cython.cimports.libc.string import memcpy

_COUNTDOWN = cython.declare(int16_t[WIDEST], list(range(WIDEST, 0, -1)))
# Multiplying eight bytes of 0 or 1 by this gathers them as the bits of the highest byte.
_GATHER_BITS = cython.declare(uint64_t, 0x0102040810204080)
_AS_CANDIDATE = cython.declare(int32_t, 1 << 20)  # Puts a candidate before any other class.


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def find_leader(model: ModelRef, work: WorkRef) -> cython.void:
    """Set the best candidate, and the best total of any other class. A tie goes to the first."""
    work.leader, work.lead, work.runner_up = NO_CLASS, ABSENT, ABSENT
    for index in range(work.script_count):
        _survey_majors(model, work, work.scripts_present[index])
    for index in range(work.minor_count):
        class_: cython.int = work.minors[index]
        if model.ceilings[class_] > 0:
            _offer(work, class_, total_of(model, work, class_))
        else:
            work.runner_up = max(work.runner_up, total_of(model, work, class_))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _offer(work: WorkRef, class_: cython.int, total: int32_t) -> cython.void:
    work.runner_up = max(work.runner_up, min(total, work.lead))
    if total > work.lead or (total == work.lead and class_ < work.leader):
        work.leader, work.lead = class_, total


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _survey_majors(model: ModelRef, work: WorkRef, number: cython.int) -> cython.void:
    script: ScriptRef = model.alphabet.scripts + number
    scores: Scores = work.scores + script.first_class
    ceilings: Limits = model.ceilings + script.first_class
    limits: Limits = first_only(model, script.major_count)
    width: cython.Py_ssize_t = in_vectors(script.major_count)
    lowest: int16_t = LOWEST
    peak: int16_t = lowest
    index: cython.Py_ssize_t
    for index in range(width):
        peak = max(peak, min(scores[index], min(limits[index], ceilings[index])))
    wanted: int16_t = max(peak, cython.cast(int16_t, lowest + 1))
    second: int16_t = lowest
    first: int16_t = 0
    ties: int16_t = 0
    for index in range(width):
        score: int16_t = min(scores[index], limits[index])
        is_peak: int16_t = -(min(score, ceilings[index]) == wanted)
        first = max(first, cython.cast(int16_t, _COUNTDOWN[index] & is_peak))
        second = max(second, cython.cast(int16_t, score & ~is_peak | lowest & is_peak))
        ties -= is_peak
    if ties:
        _offer(work, script.first_class + WIDEST - first, work.earned[number] + peak)
    second = max(second, peak) if ties > 1 else second
    if second > lowest:
        work.runner_up = max(work.runner_up, work.earned[number] + second)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def best_minor(model: ModelRef, work: WorkRef) -> int32_t:
    """The best total of any minor class. It notes each group's, for `choose_minors`."""
    best: int32_t = ABSENT
    group: cython.int = 0
    for index in range(work.script_count):
        script: ScriptRef = model.alphabet.scripts + work.scripts_present[index]
        done: cython.int = script.major_count
        while done < script.class_count:
            peak = _peak(model, work.scores + script.first_class + done, script.class_count - done)
            best = max(best, work.earned[work.scripts_present[index]] + peak)
            work.minor_peaks[group] = peak
            group += 1
            done += GROUP
    return best


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _peak(model: ModelRef, scores: Scores, size: cython.int) -> int16_t:
    """The best of a group's first `size` scores. A loop of fixed length is unrolled."""
    peak: int16_t = LOWEST
    index: cython.Py_ssize_t
    if size >= GROUP:
        for index in range(GROUP):
            peak = max(peak, scores[index])
    else:
        limits: Limits = first_only(model, size)
        for index in range(GROUP):
            peak = max(peak, min(scores[index], limits[index]))
    return peak


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def choose_minors(model: ModelRef, work: WorkRef, floor: int32_t) -> cython.void:
    """After `best_minor`: make contenders of the best minor classes whose totals reach the floor.

    Something must have spoken for a class: a word, or the user.
    """
    claims = cython.declare(cython.int[MOST_MINORS])
    bar: int32_t = LOWEST + 1 if work.is_rebased else model.tuning.minor_bar
    group: cython.int = 0
    for index in range(work.script_count):
        script: ScriptRef = model.alphabet.scripts + work.scripts_present[index]
        least: int32_t = max(floor - work.earned[work.scripts_present[index]], bar)
        done: cython.int = script.major_count
        while done < script.class_count:
            if work.minor_peaks[group] >= least:
                size: cython.int = min(script.class_count - done, GROUP)
                _gather(model, work, script.first_class + done, size, least, claims)
            group += 1
            done += GROUP


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _gather(
    model: ModelRef,
    work: WorkRef,
    first: cython.int,
    size: cython.int,
    least: int16_t,
    claims: cython.p_int,
) -> cython.void:
    is_in_sight = cython.declare(uint8_t[GROUP])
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
            _admit(model, work, first + half + trailing_zeros(bits), claims)
            bits &= bits - 1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _admit(model: ModelRef, work: WorkRef, class_: cython.int, claims: cython.p_int) -> cython.void:
    """Put a class in its place in `work.minors`, which is in order of `claims`."""
    claim: int32_t = total_of(model, work, class_) + _AS_CANDIDATE * (model.ceilings[class_] > 0)
    place: cython.int = work.minor_count
    if place < model.tuning.most_minors:
        work.minor_count += 1
    elif claim > claims[place - 1]:
        place -= 1
    else:
        return
    while place and claim > claims[place - 1]:
        claims[place], work.minors[place] = claims[place - 1], work.minors[place - 1]
        place -= 1
    claims[place], work.minors[place] = claim, class_
