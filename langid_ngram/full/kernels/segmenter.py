# cython: infer_types=True
"""Find where a text changes language: Viterbi's algorithm with one cost for any switch.

Gains are never negative, so a word touches only the classes in its row. A class that fell behind is
caught up when it is next touched, to the best score at which its script could have been entered.
"""

import cython
from cython.cimports.cpython.mem import PyMem_Free, PyMem_Malloc
from cython.cimports.langid_ngram.full.kernels.layout import (
    CLASSES,
    EXPANDING,
    FULL_STOP,
    LINE_BREAK,
    PUNCTUATION,
    SCRIPTS,
    SPELLED,
    Bytes,
    ModelRef,
    Path,
    PathRef,
    ScriptRef,
    Units,
    WordRef,
    WorkRef,
    kind_of,
)
from cython.cimports.langid_ngram.full.kernels.scorer import begin, look_up, next_block
from cython.cimports.langid_ngram.full.kernels.speller import spelled_gains
from cython.cimports.libc.stdint import int32_t, int64_t

_NEVER = cython.declare(int64_t, -(1 << 40))


@cython.cfunc
def find_switches(model: ModelRef, work: WorkRef) -> list[int64_t]:
    """The offsets at which the loaded text's stretches end."""
    # At each word's offset: where the stretch before it starts, if a new one starts there.
    earlier: cython.p_longlong = cython.cast(cython.p_longlong, PyMem_Malloc(8 * work.length + 8))
    if not earlier:
        raise MemoryError
    try:
        start: int64_t = _best_path(model, work, earlier)
        switches = [work.length] if work.length else []
        while start:
            switches.append(_boundary(work.units, start))
            start = earlier[start]
        switches.reverse()
        return switches
    finally:
        PyMem_Free(earlier)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _best_path(model: ModelRef, work: WorkRef, earlier: cython.p_longlong) -> int64_t:
    """Returns the start of the last stretch. Scores leave out what the script has earned."""
    classes = cython.declare(Path[CLASSES])
    entries = cython.declare(Path[SCRIPTS])
    leaders = cython.declare(Path[SCRIPTS])
    earned = cython.declare(int64_t[SCRIPTS])
    gains = cython.declare(int32_t[CLASSES])
    best = cython.declare(Path)
    best.score = _NEVER
    best.start = 0
    for class_ in range(CLASSES):
        classes[class_] = best
    best.score = 0
    for number in range(SCRIPTS):
        entries[number] = best
        leaders[number].score = _NEVER
        earned[number] = 0
    begin(model, work, 0, work.length)
    while True:
        look_up(model, work, False)
        for index in range(work.word_count):
            word: WordRef = work.words + index
            script: ScriptRef = model.alphabet.scripts + word.script
            entry: PathRef = entries + word.script
            leader: PathRef = leaders + word.script
            cost: int32_t = model.settings.switch_cost
            if word.opens_sentence:
                cost = model.settings.sentence_switch_cost
            elif kind_of(work.units[word.start - 2]) == PUNCTUATION:  # After a comma, say.
                cost = (cost + model.settings.sentence_switch_cost) // 2
            earlier[word.start] = best.start
            if best.score - cost - earned[word.script] > entry.score:
                entry.score = best.score - cost - earned[word.script]
                entry.start = word.start
            earned[word.script] += script.presence * word.weight
            if word.source == SPELLED:
                spelled_gains(model, work, word, gains)
                for class_ in range(script.first_class, script.first_class + script.class_count):
                    if gains[class_]:
                        _advance(model, classes, class_, gains[class_] * word.weight, entry, leader)
            row: Bytes = work.rows[index]
            for pair in range(row[0]):
                gain: int32_t = row[2 * pair + 3] * word.weight
                _advance(model, classes, row[2 * pair + 2], gain, entry, leader)
            if script.class_count == 1:
                _advance(model, classes, script.first_class, 0, entry, leader)
            if leader.score + earned[word.script] > best.score:
                best.score = leader.score + earned[word.script]
                best.start = leader.start
        if not next_block(model, work):
            return best.start


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _advance(
    model: ModelRef,
    classes: PathRef,
    class_: cython.int,
    gain: int32_t,
    entry: PathRef,
    leader: PathRef,
) -> cython.void:
    entered: int64_t = entry.score + model.priors[class_]
    classes[class_].start = (
        entry.start if entered > classes[class_].score else classes[class_].start
    )
    classes[class_].score = max(entered, classes[class_].score) + gain
    if classes[class_].score > leader.score:
        leader[0] = classes[class_]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _boundary(units: Units, start: int64_t) -> int64_t:
    """Move a switch from a word back to the start of its sentence or its opening punctuation."""
    after_space: int64_t = 0
    at: int64_t = start
    while at > 0 and kind_of(units[at - 1]) < EXPANDING:
        follows_space: cython.bint = kind_of(units[at - 1]) <= LINE_BREAK < kind_of(units[at])
        if follows_space and (not after_space or kind_of(units[at - 2]) == FULL_STOP):
            after_space = at
        at -= 1
    return after_space or start
