# cython: infer_types=True
"""Step 5: answer for a whole text, which may be in several languages.

Most texts are judged once. If some run of words suits another language much better than the leader,
the text is cut into stretches, these are sorted into *parts* of one language each, and the largest
part gives the answer. Its confidence is its own times its share of the text.
"""

import cython
from cython.cimports.langid_ngram.full.kernels.asides import mark_asides
from cython.cimports.langid_ngram.full.kernels.judge import judge, judge_stretch
from cython.cimports.langid_ngram.full.kernels.layout import (
    ABSENT,
    ASIDE,
    FULL_WEIGHT,
    IGNORED,
    MOST_NOISE,
    MOST_PARTS,
    MOST_READ,
    NO_CLASS,
    ModelRef,
    Part,
    PartRef,
    Stretches,
    StretchesRef,
    StretchRef,
    Units,
    Verdict,
    VerdictRef,
    WorkRef,
    follows_quote,
    kind_of,
    language_in,
    opens_sentence,
    total_of,
)
from cython.cimports.langid_ngram.full.kernels.lookup import look_up
from cython.cimports.langid_ngram.full.kernels.samples import samples_dissent
from cython.cimports.langid_ngram.full.kernels.scanner import scan
from cython.cimports.langid_ngram.full.kernels.segmenter import find_stretches
from cython.cimports.langid_ngram.full.kernels.text import load_units
from cython.cimports.langid_ngram.full.kernels.verdict import rank, rounded
from cython.cimports.libc.stdint import int32_t, int64_t
from cython.cimports.libc.stdlib import free
from cython.cimports.libc.string import memmove


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def conclude(model: ModelRef, work: WorkRef, reads_all: cython.bint) -> Verdict:
    """After `glance` and `look_up`. Sets `work.parts`, and leaves the answer's tally.

    `reads_all` looks for other languages even where the samples of a long text show none.
    """
    verdict: Verdict = judge(model, work)
    may_be_mixed: cython.bint
    if not work.is_sampled:
        may_be_mixed = _may_be_mixed(model, work)
    else:
        may_be_mixed = reads_all or samples_dissent(model, work)
        is_close: cython.bint = work.lead - work.runner_up < model.tuning.glance_lead
        if is_close or verdict.confidence < model.tuning.glance_confidence:
            load_units(cython.address(model.alphabet), work)  # Broken UTF-8 may change its length.
            verdict = judge_stretch(model, work, 0, work.length)
            may_be_mixed |= work.fit.regret >= model.tuning.page_regret
    work.parts[0] = Part(size=1, verdict=verdict)
    work.part_count = work.size = 1
    if may_be_mixed:
        verdict = _look_closer(model, work)
    if verdict.confidence == 0:
        return Verdict(class_=NO_CLASS, confidence=0)
    return verdict


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _may_be_mixed(model: ModelRef, work: WorkRef) -> cython.bint:
    """If the text has sentences or quotations, and a rival is close, less regret is a sign."""
    if work.fit.regret >= model.tuning.mixed_regret:
        return True
    lead: int32_t = (work.lead - work.runner_up) // FULL_WEIGHT
    if work.fit.regret < max(lead // 2, model.tuning.least_regret):
        return False
    for index in range(1, work.word_count):
        start: int64_t = work.words[index].start
        if opens_sentence(work.units, start) or follows_quote(work.units, start):
            return True
    return False


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def rank_parts(
    model: ModelRef, work: WorkRef, leaders: VerdictRef, count: cython.int
) -> cython.int:
    """After `conclude`, as `rank`: the parts' languages, then the runners-up of the first part."""
    found: cython.int = rank(model, work, leaders, count)
    if work.part_count == 1 or found == 0:
        return found
    for place in range(found):
        leaders[place].confidence = _share_of(work, work.parts[0].size, leaders[place].confidence)
    listed: cython.int = 1
    for number in range(1, work.part_count):
        part: Part = work.parts[number]
        if part.verdict.class_ == NO_CLASS or listed == count:
            continue
        place = listed
        language: cython.int = language_in(model, part.verdict.class_)
        while place < found and language_in(model, leaders[place].class_) != language:
            place += 1
        found = min(found + (place == found), count)
        memmove(
            leaders + listed + 1,
            leaders + listed,
            (min(place, count - 1) - listed) * cython.sizeof(Verdict),
        )
        leaders[listed].class_ = part.verdict.class_
        leaders[listed].confidence = _share_of(work, part.size, part.verdict.confidence)
        listed += 1
    for place in range(1, found):
        leaders[place].confidence = min(leaders[place].confidence, leaders[place - 1].confidence)
    return found


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _share_of(work: WorkRef, size: int64_t, confidence: cython.int) -> cython.int:
    return rounded(confidence * size // work.size)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _look_closer(model: ModelRef, work: WorkRef) -> Verdict:
    found = cython.declare(Stretches)
    stretches: StretchesRef = cython.address(found)
    load_units(cython.address(model.alphabet), work)
    work.parts[0].verdict.class_ = work.leader
    cost: int32_t = model.tuning.switch_cost
    work.is_out_of_memory = not find_stretches(model, work, 0, work.length, cost, stretches)
    if not work.is_out_of_memory:
        mark_asides(model, work, stretches)
        _sort_into_parts(model, work, stretches)
        _judge_parts(model, work, stretches)
    free(found.items)
    verdict: Verdict = work.parts[0].verdict
    verdict.confidence = _share_of(work, work.parts[0].size, verdict.confidence)
    return verdict


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _sort_into_parts(model: ModelRef, work: WorkRef, found: StretchesRef) -> cython.void:
    """A stretch joins an earlier part unless it is plainly unlike. The first is the leader's."""
    work.parts[0].size = 0
    count: int64_t = 0
    for index in range(found.count):
        count += found.items[index].part != ASIDE
    for index in range(found.count):
        stretch: StretchRef = found.items + index
        if stretch.part == ASIDE:
            continue
        if count > 1:
            judge_stretch(model, work, stretch.start, stretch.end)
            stretch.part = _part_for_tally(model, work)
        if stretch.part != ASIDE:
            work.parts[stretch.part].size += _characters(work.units, stretch.start, stretch.end)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _part_for_tally(model: ModelRef, work: WorkRef) -> cython.int:
    nearest: cython.int = ASIDE
    best: int32_t = ABSENT
    for part in range(work.part_count):
        total: int32_t = _total(model, work, work.parts[part].verdict.class_)
        if total > best:
            nearest, best = part, total
    # Where the leader is no candidate, the stretch is still not in an earlier part's language.
    leader: cython.int = work.leader
    top: int32_t = work.lead
    if work.runner_up > top:
        leader, top = NO_CLASS, work.runner_up
    margin: int32_t = model.tuning.part_lead + model.tuning.part_word_lead * work.weight
    if (best != ABSENT and top - best < margin) or work.part_count == MOST_PARTS:
        return nearest
    for part in range(work.part_count):
        if language_in(model, work.parts[part].verdict.class_) == language_in(model, leader):
            return part
    work.parts[work.part_count] = Part(size=0, verdict=Verdict(class_=leader, confidence=0))
    work.part_count += 1
    return work.part_count - 1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _total(model: ModelRef, work: WorkRef, class_: cython.int) -> int32_t:
    if class_ == NO_CLASS or not work.script_weights[model.script_of[class_]]:
        return ABSENT
    return total_of(model, work, class_)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _characters(units: Units, start: int64_t, end: int64_t) -> int64_t:
    """Those of words, and two at most after each: markup, numbers and indents are no language."""
    count: int64_t = 0
    at: int64_t
    for at in range(start, end):
        count += max(kind_of(units[at]), kind_of(units[at - 1]), kind_of(units[at - 2])) >= IGNORED
    return count


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _judge_parts(model: ModelRef, work: WorkRef, found: StretchesRef) -> cython.void:
    """Judge each part as one text, join those that get one answer, and put the largest first."""
    numbers = cython.declare(cython.int[MOST_PARTS])  # What each part's stretches call it.
    count: cython.int = 0
    judged: cython.int = -1
    work.size = 0
    for number in range(work.part_count):
        part: Part = work.parts[number]
        if part.size == 0:
            continue
        work.size += part.size
        part.verdict, judged = _judge_part(model, work, found, number), number
        place: cython.int = 0
        language: cython.int = language_in(model, part.verdict.class_)
        while place < count and language_in(model, work.parts[place].verdict.class_) != language:
            place += 1
        if place < count:
            for index in range(found.count):
                if found.items[index].part == number:
                    found.items[index].part = numbers[place]
            part.size += work.parts[place].size
            part.verdict, judged = _judge_part(model, work, found, numbers[place]), numbers[place]
        work.parts[place], numbers[place] = part, judged
        count += place == count
    if count == 0:  # Nothing but asides.
        work.parts[0] = Part(size=1, verdict=judge_stretch(model, work, 0, work.length))
        work.part_count = work.size = 1
        return
    work.part_count = count
    for place in range(count):
        for other in range(place + 1, count):
            if _claim(work.parts + other) > _claim(work.parts + place):
                work.parts[place], work.parts[other] = work.parts[other], work.parts[place]
                numbers[place], numbers[other] = numbers[other], numbers[place]
    if numbers[0] != judged:
        _judge_part(model, work, found, numbers[0])


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _claim(part: PartRef) -> int64_t:
    return part.size * (1 if part.verdict.class_ == NO_CLASS else MOST_NOISE)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _judge_part(model: ModelRef, work: WorkRef, found: StretchesRef, part: cython.int) -> Verdict:
    """As many of its words as fit. Asides are read too, with no weight, for `explain` to show."""
    work.word_count = 0
    work.is_sampled = work.length > MOST_READ
    room: int64_t = MOST_READ
    for index in range(found.count):
        stretch: StretchRef = found.items + index
        if stretch.part == part or (stretch.part == ASIDE and work.length <= MOST_READ):
            first: cython.int = work.word_count
            at: int64_t = stretch.start
            while room and at < stretch.end:  # Blanked markup takes no room: it may fill a page.
                end: int64_t = min(stretch.end, at + room)
                room -= _characters(work.units, at, end)
                at = scan(model, work, at, end)
            if stretch.part == ASIDE:
                for place in range(first, work.word_count):
                    work.words[place].weight = 0
    look_up(model, work)
    return judge(model, work)
