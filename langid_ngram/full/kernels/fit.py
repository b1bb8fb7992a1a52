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
    HEAD_MASKS,
    LONGEST_NAME,
    NO_CLASS,
    PER_NAT,
    WIDE_BITS,
    Bytes,
    Halves,
    ModelRef,
    ProfileRef,
    ScriptRef,
    WordRef,
    WorkRef,
    gain_in,
    pairs_of,
)
from cython.cimports.libc.math import expf
from cython.cimports.libc.stdint import int32_t, uint8_t, uint16_t

# Read from `HEAD - n`, these masks cover what follows the first n pairs.
_OUTSIDE = cython.declare(uint16_t[HEAD_MASKS], [0] * HEAD + [0xFFFF] * HEAD)
_MOST_GAIN = cython.declare(cython.float, 1.2)  # Of the usual. More says no more.
_FEWEST_LISTED = cython.declare(cython.float, 0.0006)  # For each thousandth of usual coverage.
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
    own: ScriptRef = model.alphabet.scripts + model.script_of[leader]
    is_major: cython.bint = leader < own.first_class + own.major_count
    if is_major and model.has_minors and model.encoding.class_bits == WIDE_BITS:
        _sum_words(model, work, True)
    else:
        _sum_words(model, work, False)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _sum_words(model: ModelRef, work: WorkRef, is_in_heads: cython.bint) -> cython.void:
    """`is_in_heads` is a constant in each copy of this. Gains count in the model's steps here."""
    leader: uint16_t = work.leader
    script: uint8_t = model.script_of[leader]
    bits: cython.int = WIDE_BITS if is_in_heads else model.encoding.class_bits
    step: int32_t = model.encoding.gain_step
    reach: int32_t = model.tuning.covered_reach // step
    slack: int32_t = model.tuning.regret_slack // step
    weight: int32_t = 0
    listed: int32_t = 0
    gained: int32_t = 0
    missed: int32_t = 0
    run: int32_t = 0
    regret: int32_t = 0
    for index in range(work.word_count):
        word: WordRef = work.words + index
        has_row: int32_t = -(word.row[0] != 0)
        best: int32_t = pairs_of(word.row)[0] >> bits & has_row
        if word.script != script:
            run += (best + model.tuning.spelled_cap // step) * word.weight // FULL_WEIGHT
        else:
            gain: int32_t = (
                _gain_in_head(word.row, leader)
                if is_in_heads
                else gain_in(model, word.row, leader) // step
            )
            say: int32_t = word.weight * word.weight  # A probable name says little of fit.
            weight += say
            say &= has_row
            listed += say
            gained += say * gain
            missed += say * min(max(best - gain, 0), reach)
            # The run of words that other classes explain best (Kadane's algorithm).
            is_plain: int32_t = (word.weight == FULL_WEIGHT) | (word.name_parts > LONGEST_NAME)
            run = max(run + (best - gain - slack & has_row) * is_plain, 0)
        regret = max(regret, run)
    work.fit.regret = regret * step
    profile: ProfileRef = model.profiles + leader
    if profile.usual_coverage > 0 and profile.usual_gain > 0 and weight:
        whole: cython.float = weight
        work.fit.words = whole / (FULL_WEIGHT * FULL_WEIGHT)
        # A model of few languages lists few of a stranger's words, and those gain in full.
        fewest: cython.float = whole * profile.usual_coverage * _FEWEST_LISTED
        usual: cython.float = max(listed, fewest) * profile.usual_gain
        work.fit.gain = min(gained * step / usual, _MOST_GAIN)
        coverage: cython.float = (listed * reach - missed) / (whole * reach)
        work.fit.coverage = min(coverage * 1000 / profile.usual_coverage, _MOST_COVERAGE)
        _set_chance(model, work, profile)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _gain_in_head(row: Bytes, class_: uint16_t) -> int32_t:
    """In steps, for a class that no tail holds. A fixed length makes this a few vectors."""
    outside: Halves = _OUTSIDE + HEAD - min(row[0], HEAD)
    least: uint16_t = 0xFFFF
    index: cython.Py_ssize_t
    for index in range(HEAD):
        # With the classes' difference above the gain, the class's own pair is the least.
        pair: uint16_t = pairs_of(row)[index] ^ class_ | outside[index]
        turned: uint16_t = cython.cast(uint16_t, pair << 16 - WIDE_BITS) + (pair >> WIDE_BITS)
        least = min(least, turned)
    return least & -(least < 1 << 16 - WIDE_BITS)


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
