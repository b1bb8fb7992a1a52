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
    LANES,
    LONGEST_NAME,
    NO_CLASS,
    PER_NAT,
    WIDE_BITS,
    Bytes,
    EvidenceRef,
    Halves,
    ModelRef,
    ProfileRef,
    Scores,
    ScriptRef,
    Sums,
    WordRef,
    WorkRef,
    gain_in,
    in_vectors,
    pairs_of,
)
from cython.cimports.libc.math import expf
from cython.cimports.libc.stdint import int16_t, int32_t, int64_t, uint16_t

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
        _note_gains(model, work, True)
    else:
        _note_gains(model, work, False)
    sums: Sums = _sum_words(model, work)
    work.fit.regret = _worst_run(work.evidence.regrets, work.word_count) * model.encoding.gain_step
    profile: ProfileRef = model.profiles + leader
    if profile.usual_coverage > 0 and profile.usual_gain > 0 and sums.weight:
        step: int32_t = model.encoding.gain_step
        reach: int32_t = model.tuning.covered_reach // step
        whole: cython.float = sums.weight
        work.fit.words = whole / (FULL_WEIGHT * FULL_WEIGHT)
        # A model of few languages lists few of a stranger's words, and those gain in full.
        fewest: cython.float = whole * profile.usual_coverage * _FEWEST_LISTED
        usual: cython.float = max(sums.listed, fewest) * profile.usual_gain
        work.fit.gain = min(sums.gained * step / usual, _MOST_GAIN)
        coverage: cython.float = (sums.listed * reach - sums.missed) / (whole * reach)
        work.fit.coverage = min(coverage * 1000 / profile.usual_coverage, _MOST_COVERAGE)
        _set_chance(model, work, profile)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _note_gains(model: ModelRef, work: WorkRef, is_in_heads: cython.bint) -> cython.void:
    """Lay the words out in columns, for vectors. `is_in_heads` is a constant in each copy."""
    evidence: EvidenceRef = cython.address(work.evidence)
    leader: uint16_t = work.leader
    bits: cython.int = WIDE_BITS if is_in_heads else model.encoding.class_bits
    count: cython.Py_ssize_t = work.word_count
    index: cython.Py_ssize_t
    for index in range(count):
        word: WordRef = work.words + index
        row: Bytes = word.row
        evidence.lengths[index] = row[0]
        evidence.bests[index] = pairs_of(row)[0] >> bits
        evidence.gains[index] = (
            _gain_in_head(row, leader)
            if is_in_heads
            else gain_in(model, row, leader) // model.encoding.gain_step
        )
        evidence.scripts[index] = word.script
        evidence.weights[index] = word.weight
        evidence.name_parts[index] = word.name_parts
    for index in range(LANES):
        evidence.weights[count + index] = 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _sum_words(model: ModelRef, work: WorkRef) -> Sums:
    """It also notes what the leader loses on each word, if that may be another language's."""
    evidence: EvidenceRef = cython.address(work.evidence)
    script: int16_t = model.script_of[work.leader]
    reach: int16_t = model.tuning.covered_reach // model.encoding.gain_step
    slack: int16_t = model.tuning.regret_slack // model.encoding.gain_step
    foreign: int16_t = model.tuning.foreign_regret // FULL_WEIGHT // model.encoding.gain_step
    nothing: int16_t = 0
    sums: Sums = Sums(weight=0, listed=0, gained=0, missed=0)
    index: cython.Py_ssize_t
    for index in range(in_vectors(work.word_count)):
        weight: int16_t = evidence.weights[index]
        is_own: int16_t = -(evidence.scripts[index] == script)
        is_listed: int16_t = is_own & -(evidence.lengths[index] != 0)
        loss: int16_t = evidence.bests[index] - evidence.gains[index]
        say: int16_t = weight * weight & is_own  # A probable name says little of fit.
        sums.weight += say
        say &= is_listed
        sums.listed += say
        sums.gained += say * evidence.gains[index]
        sums.missed += say * cython.cast(int16_t, min(max(loss, nothing), reach))
        is_plain: int16_t = -((weight == FULL_WEIGHT) | (evidence.name_parts[index] > LONGEST_NAME))
        evidence.regrets[index] = loss - slack & is_listed & is_plain | foreign * weight & ~is_own
    return sums


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _worst_run(regrets: Scores, count: cython.Py_ssize_t) -> int32_t:
    """The greatest sum of neighbours (Kadane's algorithm)."""
    total: int64_t = 0
    least: int64_t = 0
    worst: int64_t = 0
    for index in range(count):
        total += regrets[index]
        least = min(least, total)
        worst = max(worst, total - least)
    return worst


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
