# cython: infer_types=True
"""Ask how well the leader explains the text, which no comparison with its rivals can tell.

A text in a language that the model lacks has a leader too. But fewer of its words are that
language's own, and those that are listed give it less than its own texts' words do.
"""

import cython
from cython.cimports.langid_ngram.full.kernels.layout import (
    EVEN,
    FULL_WEIGHT,
    HEAD,
    COMPARED_HALVES,
    Limits,
    first_only,
    NO_CLASS,
    PER_NAT,
    Halves,
    ModelRef,
    ProfileRef,
    ScriptRef,
    WordRef,
    WorkRef,
    gain_in,
    gain_of,
    pairs_of,
)
from cython.cimports.libc.math import expf
from cython.cimports.libc.stdint import int32_t, uint16_t

_MOST_GAIN = cython.declare(cython.float, 1.2)  # Of the usual. More says no more.
_MOST_COVERAGE = cython.declare(cython.float, 1.2)
_SURE = cython.declare(cython.float, 5.3)  # Log odds that leave under half a percent of doubt.


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def measure_fit(model: ModelRef, work: WorkRef) -> cython.void:
    """After the last survey: set `work.fit`. Every word counts here, even a repeated one."""
    work.fit.chance = EVEN
    work.fit.regret = work.fit.words = 0
    leader: cython.int = work.leader
    if leader == NO_CLASS or work.word_count < 2:
        return
    script: cython.int = model.script_of[leader]
    own: ScriptRef = model.alphabet.scripts + script
    is_minor: cython.bint = leader >= own.first_class + own.major_count
    reach: int32_t = model.tuning.covered_reach
    slack: int32_t = model.tuning.regret_slack
    weight: int32_t = 0
    listed: int32_t = 0
    gained: int32_t = 0
    covered: int32_t = 0
    run: int32_t = 0
    regret: int32_t = 0
    for index in range(work.word_count):
        word: WordRef = work.words + index
        is_plain: int32_t = word.weight == FULL_WEIGHT
        best: int32_t = gain_of(model, pairs_of(word.row)[0]) if word.row[0] else 0
        if word.script != script:
            run += (best + model.tuning.spelled_cap) * word.weight // FULL_WEIGHT
        else:
            is_in_head: cython.bint = not is_minor and model.has_minors
            gain = (
                _gain_in_head(model, word, leader)
                if is_in_head
                else gain_in(model, word.row, leader)
            )
            say: int32_t = word.weight * word.weight  # A probable name says little of fit.
            weight += say
            say &= -(word.row[0] != 0)
            listed += say
            gained += say * gain
            covered += say * min(max(reach - best + gain, 0), reach)
            # The run of words that another language explains best (Kadane's algorithm).
            run = max(run + (best - gain - slack & -is_plain & -(say != 0)), 0)
        regret = max(regret, run)
    work.fit.regret = regret
    profile: ProfileRef = model.profiles + leader
    if profile.usual_coverage > 0 and profile.usual_gain > 0 and weight:
        words: cython.float = weight / cython.cast(cython.float, FULL_WEIGHT * FULL_WEIGHT)
        work.fit.words = words
        work.fit.gain = min(
            gained / (max(listed, 1) * cython.cast(cython.float, profile.usual_gain)), _MOST_GAIN
        )
        coverage: cython.float = covered / (cython.cast(cython.float, weight) * reach)
        work.fit.coverage = min(coverage * 1000 / profile.usual_coverage, _MOST_COVERAGE)
        _set_chance(model, work, profile)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _gain_in_head(model: ModelRef, word: WordRef, class_: uint16_t) -> int32_t:
    """As `gain_in`, for a class that no tail holds. A fixed length makes it three vectors."""
    pairs: Halves = pairs_of(word.row)
    class_mask: uint16_t = (1 << model.encoding.class_bits) - 1
    limits: Limits = first_only(model, min(word.row[0], HEAD))
    found: uint16_t = 0
    index: cython.Py_ssize_t
    for index in range(COMPARED_HALVES):
        found |= pairs[index] & -(limits[index] > 0) & -(pairs[index] & class_mask == class_)
    return gain_of(model, found)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _set_chance(model: ModelRef, work: WorkRef, profile: ProfileRef) -> cython.void:
    # A language that the user has named is expected, however few people write it.
    standing: int32_t = max(profile.standing, 0) if model.has_non_candidates else profile.standing
    odds: cython.float = (
        model.settings.fit_bias
        + model.tuning.fit_brevity / work.fit.words
        + model.settings.fit_gain * work.fit.gain
        + model.settings.fit_coverage * work.fit.coverage
        + standing / cython.cast(cython.float, PER_NAT)
    )
    if odds < _SURE:
        work.fit.chance = cython.cast(int32_t, EVEN / (1 + expf(-odds)))
