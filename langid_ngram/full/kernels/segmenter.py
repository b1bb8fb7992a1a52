# cython: infer_types=True
"""Find where a text changes language: Viterbi's algorithm with one cost for any switch.

Gains are never negative, so a word touches only the classes in its row. A class that fell behind is
caught up when it is next touched, to the best score at which its script could have been entered.
"""

import cython
from cython.cimports.langid_ngram.full.kernels.judge import expect_code
from cython.cimports.langid_ngram.full.kernels.layout import (
    CLASSES,
    COLUMNS,
    EXPANDING,
    FULL_STOP,
    LINE_BREAK,
    PROSE,
    PUNCTUATION,
    SCRIPTS,
    WORDS,
    Halves,
    ModelRef,
    Path,
    PathRef,
    ScriptRef,
    Stretch,
    StretchesRef,
    StretchRef,
    Track,
    TrackRef,
    Units,
    Verdict,
    WordRef,
    WorkRef,
    class_of,
    follows_quote,
    gain_of,
    is_unlisted,
    kind_of,
    opens_sentence,
    pairs_of,
)
from cython.cimports.langid_ngram.full.kernels.lookup import look_up
from cython.cimports.langid_ngram.full.kernels.scanner import scan
from cython.cimports.langid_ngram.full.kernels.scorer import spelled_gains
from cython.cimports.libc.stdint import int16_t, int32_t, int64_t
from cython.cimports.libc.stdlib import realloc
from cython.cimports.libc.string import memcpy, memset

_NEVER = cython.declare(int64_t, -(1 << 40))
_BLOCK = cython.declare(cython.int, 2048)  # The characters that are scanned at a time.


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def find_stretches(
    model: ModelRef,
    work: WorkRef,
    start: int64_t,
    end: int64_t,
    switch_cost: int32_t,
    found: StretchesRef,
) -> cython.bint:
    """List the stretches of a part of the loaded text in order. The caller frees `found.items`.

    `switch_cost` is for a change between candidates inside a sentence. False means out of memory.
    """
    found.items = cython.NULL
    found.count = found.room = 0
    if not add_stretch(found, _opening(start, -1)):
        return False
    if not _follow_paths(model, work, end, switch_cost, found):
        return False
    # Each stretch points at the one before. Turn the best path round, then pack it at the front.
    place: int64_t = found.count - 1
    after: int64_t = -1
    while place >= 0:
        before: int64_t = found.items[place].end
        found.items[place].end = after
        after = place
        place = before
    found.count = 0
    while after >= 0:
        stretch: Stretch = found.items[after]
        after = stretch.end
        stretch.start = _boundary(work.units, stretch.start) if found.count else start
        stretch.end = end
        if found.count:
            found.items[found.count - 1].end = stretch.start
        found.items[found.count] = stretch
        found.count += 1
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _opening(start: int64_t, before: int64_t) -> Stretch:
    return Stretch(start=start, end=before, part=0, verdict=Verdict(class_=0, confidence=0))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def add_stretch(found: StretchesRef, stretch: Stretch) -> cython.bint:
    if found.count == found.room:
        found.room = 2 * found.room + 16
        items = cython.cast(StretchRef, realloc(found.items, found.room * cython.sizeof(Stretch)))
        if not items:
            return False
        found.items = items
    found.items[found.count] = stretch
    found.count += 1
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _follow_paths(
    model: ModelRef, work: WorkRef, end: int64_t, switch_cost: int32_t, found: StretchesRef
) -> cython.bint:
    """Note the best path's last stretch whenever it changes. Scores leave out what is earned."""
    paths = cython.declare(Path[CLASSES])
    is_started = cython.declare(cython.char[SCRIPTS])
    major_tracks = cython.declare(Track[SCRIPTS])
    minor_tracks = cython.declare(Track[SCRIPTS])
    best: Path = Path(score=0, last=found.items[0])
    unstarted: Track = Track(entry=best, leader=Path(score=_NEVER, last=best.last), earned=0)
    memset(is_started, 0, SCRIPTS)
    work.minor_count = 0
    memcpy(work.scores, model.priors[WORDS], 2 * model.class_count)  # What entering a class earns.
    if work.remains != PROSE:
        expect_code(model, work.scores)
    if switch_cost < model.tuning.switch_cost:
        for class_ in range(model.class_count):
            if model.ceilings[class_] < 0 or model.is_noise[class_]:
                work.scores[class_] -= model.tuning.switch_cost - switch_cost
    at: int64_t = found.items[0].start
    while at < end:
        work.word_count = 0
        at = scan(model, work, at, min(at + _BLOCK, end))
        look_up(model, work)
        for index in range(work.word_count):
            word: WordRef = work.words + index
            majors: TrackRef = major_tracks + word.script
            minors: TrackRef = minor_tracks + word.script
            if not is_started[word.script]:  # Most texts have one script of the hundred.
                is_started[word.script] = True
                majors[0] = minors[0] = unstarted
                script: ScriptRef = model.alphabet.scripts + word.script
                for class_ in range(script.first_class, script.first_class + script.class_count):
                    paths[class_].score = _NEVER
            switch: Path = Path(
                score=best.score - _switch_cost(model, work.units, word.start, switch_cost),
                last=_opening(word.start, found.count - 1),
            )
            _enter(majors, switch)
            _enter(minors, switch)
            _add_word(model, work, word, paths, majors, minors)
            start: int64_t = best.last.start
            _lead(majors, cython.address(best))
            _lead(minors, cython.address(best))
            if best.last.start != start and not add_stretch(found, best.last):
                return False
    return True


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _switch_cost(model: ModelRef, units: Units, at: int64_t, inside: int32_t) -> int32_t:
    between: int32_t = min(model.tuning.sentence_switch_cost, inside)
    if follows_quote(units, at):
        return min(model.tuning.quote_switch_cost, inside)
    if opens_sentence(units, at):
        return between
    if kind_of(units[at - 2]) == PUNCTUATION:  # After a comma, say.
        return (inside + between) // 2
    return inside


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _enter(track: TrackRef, switch: Path) -> cython.void:
    switch.score -= track.earned
    if switch.score > track.entry.score:
        track.entry = switch


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _lead(track: TrackRef, best: PathRef) -> cython.void:
    if track.leader.score + track.earned > best.score:
        best.score = track.leader.score + track.earned
        best.last = track.leader.last


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _add_word(
    model: ModelRef,
    work: WorkRef,
    word: WordRef,
    paths: PathRef,
    majors: TrackRef,
    minors: TrackRef,
) -> cython.void:
    gains = cython.declare(int16_t[COLUMNS])
    script: ScriptRef = model.alphabet.scripts + word.script
    first: cython.int = script.first_class
    majors.earned += script.presence * word.weight
    minors.earned += script.presence * word.weight
    if script.class_count == 1:
        _advance(work, paths, first, 0, majors)
    elif is_unlisted(model, word):
        minors.earned += model.tuning.unspelled_credit * word.weight
        spelled_gains(model, work, word, gains, gains)
        for column in range(script.major_count):
            if gains[column]:
                _advance(work, paths, first + column, gains[column] * word.weight, majors)
    pairs: Halves = pairs_of(word.row)
    for index in range(word.row[0]):
        class_: cython.int = class_of(model, pairs[index])
        if first <= class_ < first + script.class_count:  # A fingerprint can match by chance.
            track: TrackRef = majors if class_ < first + script.major_count else minors
            _advance(work, paths, class_, gain_of(model, pairs[index]) * word.weight, track)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _advance(
    work: WorkRef, paths: PathRef, class_: cython.int, gain: int32_t, track: TrackRef
) -> cython.void:
    path: PathRef = paths + class_
    entered: int64_t = track.entry.score + work.scores[class_]
    if entered > path.score:
        path.score = entered
        path.last = track.entry.last
    path.score += gain
    if path.score > track.leader.score:
        track.leader = path[0]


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
