# cython: infer_types=True
"""Choose what is read of a text: all of a short one, and evenly spaced samples of a long one."""

import cython
from cython.cimports.langid_ngram.full.kernels.layout import (
    EXPANDING,
    GLANCES,
    HAN,
    IGNORED,
    KIND_SHIFT,
    LETTER,
    MARGIN,
    MOST_GLANCED,
    MOST_READ,
    PROSE,
    STRIDE,
    Bytes,
    ModelRef,
    Units,
    WordRef,
    WorkRef,
    kind_of,
)
from cython.cimports.langid_ngram.full.kernels.markup.units import (
    is_break,
    is_sparse,
    may_be_sequence,
    next_suspect,
)
from cython.cimports.langid_ngram.full.kernels.passages import (
    count_characters,
    may_enclose,
    skip_characters,
)
from cython.cimports.langid_ngram.full.kernels.scanner import scan
from cython.cimports.langid_ngram.full.kernels.text import load_stride, load_units
from cython.cimports.libc.stdint import int32_t, int64_t
from cython.cimports.libc.string import memset

_MOST_SUSPECT = cython.declare(cython.int, 4)  # Of GLANCES, that are passed over in plain prose.
# In characters: a sample of a first glance, one of a stretch past MOST_READ, and the most that
# either may skip of a word that it cuts.
_GLANCE = cython.declare(cython.int, 32)
_SAMPLE = cython.declare(cython.int, 256)
_MOST_SKIPPED = cython.declare(cython.int, 16)
_HAN_IN_A_WORD = cython.declare(cython.int, 3)  # With its space, as wide as six letters or so.


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def glance(model: ModelRef, work: WorkRef) -> cython.void:
    """Scan the opened text, or a few short samples of one that is long."""
    if work.length > MOST_GLANCED and not work.is_loaded and _glance_at_prose(model, work):
        return
    load_units(cython.address(model.alphabet), work)
    _scan_samples(model, work, 0, work.length, MOST_GLANCED, GLANCES, _GLANCE)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def scan_stretch(model: ModelRef, work: WorkRef, start: int64_t, end: int64_t) -> cython.void:
    """All of it, or as much as one verdict rests on."""
    load_units(cython.address(model.alphabet), work)
    _scan_samples(model, work, start, end, MOST_READ, MOST_READ // _SAMPLE, _SAMPLE)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _scan_samples(
    model: ModelRef,
    work: WorkRef,
    start: int64_t,
    end: int64_t,
    longest: int64_t,
    samples: int64_t,
    width: int64_t,
) -> cython.void:
    """A stretch up to the `longest` is scanned whole."""
    work.word_count = 0
    work.is_sampled = end - start > longest
    if not work.is_sampled:
        scan(model, work, start, end)
        return
    at: int64_t = start
    for sample in range(samples):
        first: int64_t = start + (end - start) * sample // samples
        last: int64_t = start + (end - start) * (sample + 1) // samples
        at = _scan_sample(model, work, max(at, first), last, width)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _scan_sample(
    model: ModelRef, work: WorkRef, at: int64_t, last: int64_t, width: int64_t
) -> int64_t:
    most: int64_t = at + _MOST_SKIPPED
    while at < most and kind_of(work.units[at - 1]) >= IGNORED:
        at += 1  # Past the rest of a word,
    while at < last and kind_of(work.units[at]) < EXPANDING:
        at += 1  # and past blanked markup, which may be most of a page.
    if width == _GLANCE and kind_of(work.units[at]) == LETTER + HAN:
        width //= _HAN_IN_A_WORD
    return scan(model, work, at, min(at + width, last))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _glance_at_prose(model: ModelRef, work: WorkRef) -> cython.bint:
    """Load nothing but the samples. False if there may be markup that they would misread."""
    length: int64_t = count_characters(work.passage)
    if length <= MOST_GLANCED or may_enclose(work.passage):
        return False
    work.length, work.remains, work.word_count, work.is_sampled = length, PROSE, 0, True
    data: Bytes = work.passage.data
    first: int64_t = 0
    suspect: cython.int = 0
    for sample in range(GLANCES):
        step: int64_t = length * sample // GLANCES - first
        data, first = skip_characters(work.passage, data, step), first + step
        units: Units = work.units + first
        load_stride(cython.address(model.alphabet), work.passage, data, units)
        memset(units + STRIDE, 0, MARGIN * 4)
        if first:  # As if a word were cut here. Nothing looks back past a letter.
            for before in range(1, MARGIN):
                work.units[first - before] = EXPANDING << KIND_SHIFT
        if _is_plain(units):
            _scan_sample(model, work, first, first + _MOST_SKIPPED + _GLANCE, _GLANCE)
        else:
            suspect += 1
    return suspect <= _MOST_SUSPECT and work.word_count >= 2 * GLANCES


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_plain(stride: Units) -> cython.bint:
    at: int64_t = next_suspect(stride, 0, STRIDE)
    while at < STRIDE and is_break(stride[at]):
        at = next_suspect(stride, at + 1, STRIDE)
    return at >= STRIDE and not is_sparse(stride, STRIDE) and not may_be_sequence(stride, STRIDE)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def samples_dissent(model: ModelRef, work: WorkRef) -> cython.bint:
    """After a glance has been judged: whether its samples leave room for another language.

    They do if several are in one, or if so few have words that they show little.
    """
    samples: cython.int = 0
    dissenting: cython.int = 0
    regret: int32_t = 0
    for index in range(work.word_count):
        word: WordRef = work.words + index
        regret += work.evidence.regrets[index] if work.fit.regret else 0
        if index + 1 == work.word_count or word[1].start - word.end >= _MOST_SKIPPED:
            samples += 1
            dissenting += regret * model.encoding.gain_step >= model.tuning.sample_regret
            regret = 0
    return dissenting >= model.tuning.dissenting_samples or samples < GLANCES - _MOST_SUSPECT
