# cython: infer_types=True
"""What `rank` and `shares` make of a concluded text, for one call and for a batch alike.

`least` has the confidence, in thousandths, that each class needs to be answered.
"""

import cython
from cython.cimports.cpython.mem import PyMem_Free, PyMem_Malloc
from cython.cimports.langid_ngram.full.kernels.answer_layout import Share, ShareRef, if_sure
from cython.cimports.langid_ngram.full.kernels.layout import (
    CLASSES,
    Halves,
    ModelRef,
    Verdict,
    VerdictRef,
    WorkRef,
    is_answer,
    language_in,
)
from cython.cimports.langid_ngram.full.kernels.mixture import rank_parts
from cython.cimports.libc.stdint import int64_t
from cython.cimports.libc.string import memset

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

_WHOLE = cython.declare(cython.int, 1000)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def rank_answers(
    model: ModelRef, work: WorkRef, least: Halves, leaders: VerdictRef, count: cython.int
) -> cython.int:
    """Up to `count` languages of a text that is not `und`, best first. Returns how many."""
    found: cython.int = rank_parts(model, work, leaders, count)
    if found < count:
        found = _fill_up(model, least, leaders, found, count)
    kept: cython.int = 0
    for place in range(found):
        leaders[kept] = leaders[place]
        kept += leaders[place].confidence >= least[leaders[place].class_]
    return kept


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _fill_up(
    model: ModelRef, least: Halves, leaders: VerdictRef, found: cython.int, count: cython.int
) -> cython.int:
    """Add candidates whose script is not in the text."""
    is_listed = cython.declare(cython.char[CLASSES])
    memset(is_listed, 0, CLASSES)
    for place in range(found):
        is_listed[language_in(model, leaders[place].class_)] = True
    for class_ in range(model.class_count):
        language: cython.int = language_in(model, class_)
        if is_answer(model, class_) and not is_listed[language] and not least[class_]:
            is_listed[language] = True
            leaders[found] = Verdict(class_=class_, confidence=0)
            found += 1
            if found == count:
                break
    return found


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def share_out(model: ModelRef, work: WorkRef, least: Halves, shares: ShareRef) -> cython.int:
    """Each language's share of the characters, in room for MOST_PARTS. Returns how many."""
    count: cython.int = 0
    for number in range(work.part_count if work.word_count else 0):
        class_: cython.int = if_sure(least, work.parts[number].verdict).class_
        language: cython.int = language_in(model, class_)
        place: cython.int = 0
        while place < count and language_in(model, shares[place].class_) != language:
            place += 1
        if place == count:
            shares[place] = Share(size=0, class_=class_, thousandths=0)
            count += 1
        shares[place].size += work.parts[number].size
    return _apportion(shares, count)


def shares_by_size(sizes: "Mapping[str, int]") -> dict[str, float]:
    """The shares of languages whose characters were added up over several texts."""
    languages = list(sizes)
    shares = cython.cast(ShareRef, PyMem_Malloc(len(languages) * cython.sizeof(Share) + 1))
    if not shares:
        raise MemoryError
    try:
        for place in range(len(languages)):
            shares[place] = Share(size=sizes[languages[place]], class_=place, thousandths=0)
        count = _apportion(shares, len(languages))
        return {languages[shares[at].class_]: shares[at].thousandths / 1e3 for at in range(count)}
    finally:
        PyMem_Free(shares)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _apportion(shares: ShareRef, count: cython.int) -> cython.int:
    """Largest first, in thousandths that sum to 1: the largest remainders are rounded up.

    Returns how many have a thousandth.
    """
    size: int64_t = 0
    for index in range(count):
        share: Share = shares[index]
        size += share.size
        place: cython.int = index
        while place and shares[place - 1].size < share.size:
            shares[place] = shares[place - 1]
            place -= 1
        shares[place] = share
    if size == 0:
        return 0
    left: cython.int = _WHOLE
    for index in range(count):
        shares[index].thousandths = _WHOLE * shares[index].size // size
        left -= shares[index].thousandths
    for index in range(count if left else 0):
        remainder: int64_t = _WHOLE * shares[index].size % size
        ahead: cython.int = 0
        for other in range(count):
            ahead += _WHOLE * shares[other].size % size + (other < index) > remainder
        shares[index].thousandths += ahead < left
    while shares[count - 1].thousandths == 0:
        count -= 1
    return count
