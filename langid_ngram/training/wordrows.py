"""Score every listed word once, for all languages, so that detection only has to look it up.

    P(word | L) = (1 - unlisted) P_list(word | L) + unlisted P_spelling(word | L)

A row keeps the leading languages' gains over the rest, and a commoner word gets a longer row.
Scores here are in tenths of a nat.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from langid_ngram.full.kernels import layout
from langid_ngram.full.kernels.engine import Engine
from langid_ngram.training.arrays import Array, places_in_runs, run_starts
from langid_ngram.training.hashtables import Entries
from langid_ngram.training.kernel import Vocabulary
from langid_ngram.training.lexicon import Lexicon
from langid_ngram.training.loans import Loan
from langid_ngram.training.rows import Rows

_CHUNK = 4096  # Words at a time, so that their scores stay in the cache.
_NEVER = -10_000

# For rare, middling and common words:
_BAND_EDGES = np.log([1e-5, 6e-5]) * layout.PER_NAT
_MOST_MAJORS = np.array([3, 6, layout.HEAD - 1])
_LEAST_GAINS = np.array([15, 5, 0])
_LEAST_MINOR_GAIN = 10
_COST_STEPS = np.array([16, 8, 1])
# Few distinct distances make many rows equal, and equal rows are stored once.
_DISTANCES = np.array([0, 5, 10, 15, 20, 30, 40, 50, 60, 70, 85, 100, 120, 140])
_ROUNDED = _DISTANCES[np.abs(np.arange(_DISTANCES[-1] + 1)[:, None] - _DISTANCES).argmin(axis=1)]
_HIGHEST_GAIN = 155

# The most that one word can put a language ahead. A rare word may be a name or a loan, so its cap
# is lower than that of a function word, which is seldom either.
_RARE_CAP, _COMMON_CAP, _HAN_CAP = 100, 140, 85
_REST_BEHIND = 15  # How far most languages outside a row are behind the best of them.
_WIDELY_WRITTEN, _VERY_WIDELY_WRITTEN = -15, -5
_SAFE_LEAD = 10
_TWIN_OVERLAP, _TWIN_REACHES = 0.5, (20, 10)  # For common words, and for the rest.
_SPELLED_REACH = 20  # How near a minor class's own word a major class must spell it to be listed.
_PRIOR_IN_WORTH = 0.9
_STRAY, _STRAY_SIGHTINGS, _WORST_MISFIT = 0.25, 40, 100
_SURE_WORTH = 0.04
_MINOR_WORTH = -1.0


class Postings(NamedTuple):
    """Words by their places, in order, with the classes that list them and at what score."""

    owners: Array
    classes: Array
    scores: Array


NO_POSTINGS = Postings(*np.zeros((3, 0), np.int32))


def listed_scores(lexicon: Lexicon) -> Array:
    scores: Array = np.log(lexicon.probabilities * (1 - lexicon.unlisted_share)) * layout.PER_NAT
    return scores.astype(np.float32)


def add_logs(first: Array, second: Array) -> Array:
    total: Array = np.logaddexp(first / layout.PER_NAT, second / layout.PER_NAT) * layout.PER_NAT
    return np.rint(total).astype(np.int32)


def standings(priors: Array) -> Array:
    """Priors for choosing what to keep. Users may name any widely written language as an equal."""
    levelled: Array = np.minimum(priors, _WIDELY_WRITTEN)
    return levelled


def commonness(lexicon: Lexicon, prior: int) -> Array:
    """Roughly what each word's row is worth, before its spelling is known."""
    common: Array = listed_scores(lexicon) + np.float32(_PRIOR_IN_WORTH * prior)
    return common


def score_words(
    lexicons: Sequence[Lexicon],
    first_class: int,
    major_count: int,
    priors: Array,
    loans: Sequence[Loan],
    is_wanted: Array,
    vocabulary: Vocabulary,
    speller: Engine,
    advance: Callable[[int], None],
) -> Entries:
    """For the wanted words of one script's lexicons, which are in class order."""
    script, majors = lexicons[0].script, lexicons[:major_count]
    words = np.concatenate([lexicon.words for lexicon in lexicons])
    order = np.flatnonzero(is_wanted[words])
    order = order[np.argsort(words[order], kind="stable")]
    words = words[order]
    sizes = [len(lexicon.words) for lexicon in lexicons]
    columns = np.repeat(np.arange(len(lexicons), dtype=np.int32), sizes)[order]
    listed = np.concatenate([listed_scores(lexicon) for lexicon in lexicons])[order]
    starts = np.append(run_starts(words), len(words))
    # However well a word is spelled, it is rarer than those that the language's list does have.
    ceilings = np.log([lexicon.rarity() / 4 for lexicon in majors]) * layout.PER_NAT
    major_loans = [loan for loan in loans if loan.borrower < major_count]
    twins = [(x.borrower, x.donor) for x in major_loans if x.overlap >= _TWIN_OVERLAP]
    rows, worth = [], []
    for first in range(0, max(len(starts) - 1, 1), _CHUNK):
        bounds = starts[first : first + _CHUNK + 1]
        chunk = slice(bounds[0], bounds[-1])
        owners = np.repeat(np.arange(len(bounds) - 1), np.diff(bounds))
        postings = Postings(owners, columns[chunk], listed[chunk])
        is_major = postings.classes < major_count
        spelled = vocabulary.spelled_scores(speller, script, words[bounds[:-1]])
        scores = np.minimum(spelled, ceilings.astype(np.int32))
        cells = owners[is_major], postings.classes[is_major]
        scores[cells] = add_logs(scores[cells], postings.scores[is_major])
        # A word that a list barely has, and that its language would not spell so, is a stray.
        misfits = np.maximum(spelled[cells] - spelled.max(axis=1)[cells[0]], -_WORST_MISFIT)
        sightings = np.exp((postings.scores[is_major] - ceilings[cells[1]]) / layout.PER_NAT)
        scores[cells] += np.rint(_STRAY * misfits / (1 + sightings / _STRAY_SIGHTINGS)).astype(
            np.int32
        )
        by_class, spelled_by_class = scores.T.copy(), spelled.T.copy()
        for loan in major_loans:
            misfit = np.minimum(spelled_by_class[loan.borrower] - spelled_by_class[loan.donor], 0)
            lent = loan.scores(by_class[loan.donor]) + 0.4 * misfit
            by_class[loan.borrower] = np.maximum(by_class[loan.borrower], lent)
        scores = by_class.T.copy()
        minors = Postings(*(np.rint(column[~is_major]).astype(np.int32) for column in postings))
        has_major = np.bincount(cells[0], minlength=len(scores)) > 0
        rows.append(rows_for(scores, minors, has_major, priors, first_class, script, twins))
        worth.append(_worth(scores, spelled, minors, priors))
        advance(len(scores))
    keys = vocabulary.keys[words[starts[:-1]]]
    return Entries(script, keys, Rows.join(rows), np.concatenate(worth))


def rows_for(
    scores: Array,
    minors: Postings,
    has_major: Array,
    priors: Array,
    first_class: int,
    script: int,
    twins: Sequence[tuple[int, int]] = (),
) -> Rows:
    """From each word's score in each major class, and in the minor classes that list it.

    A row starts with its likeliest class. The major ones come next, and so are all in its head.
    """
    words, major_count = scores.shape
    whole_priors, priors = priors, standings(priors)
    # With the whole prior, small languages would drop out of their own commonest words' rows.
    is_common = scores.max(axis=1) > _BAND_EDGES[-1]
    # The very largest are asked about most, so they keep their places in those words' rows too.
    in_common = priors // 3 + np.maximum(whole_priors - _VERY_WIDELY_WRITTEN, 0) // 2
    favoured = scores + np.where(is_common[:, None], in_common[:major_count], priors[:major_count])
    favoured = _with_twins(favoured, scores, twins, np.where(is_common, *_TWIN_REACHES))
    # Sorting scores with their classes in the low byte is much quicker than argsort.
    ranking = favoured << 8 | 255 - np.arange(major_count, dtype=np.int32)
    ranking.sort(axis=1)
    ranking = ranking[:, : -layout.HEAD - 1 : -1]
    leaders, favoured = 255 - (ranking & 255), ranking >> 8
    top = np.take_along_axis(scores, leaders, axis=1)
    best = top.max(axis=1)
    band = np.searchsorted(_BAND_EDGES, best)

    minor_priors = priors[minors.classes]
    minor_favoured = minors.scores + np.where(
        is_common[minors.owners], minor_priors // 2, minor_priors
    )
    order = np.lexsort((-minor_favoured, minors.owners))
    minors, minor_favoured = Postings(*(column[order] for column in minors)), minor_favoured[order]
    firsts = run_starts(minors.owners)
    rival = np.full(words, _NEVER)
    rival[minors.owners[firsts]] = minor_favoured[firsts]
    leading = firsts[minor_favoured[firsts] > favoured[minors.owners[firsts], 0]]
    first_scores, first_classes = top[:, 0].copy(), leaders[:, 0].copy()
    first_classes[minors.owners[leading]] = minors.classes[leading]
    first_scores[minors.owners[leading]] = minors.scores[leading]
    best = np.maximum(best, first_scores)

    inside = np.arange(top.shape[1]) < _MOST_MAJORS[band, None]
    inside &= has_major[:, None] | (favoured >= rival[:, None] - _SPELLED_REACH)
    cap = lead_caps(best, script)
    rest = np.where(inside, _NEVER, top).max(axis=1) - _REST_BEHIND
    floor = np.minimum(np.maximum(best - cap, rest), first_scores - _REST_BEHIND - 5)
    # The likeliest class outside the row must not win the word by its prior alone.
    is_outside = np.ones(scores.shape, bool)
    np.put_along_axis(is_outside, leaders, ~inside, axis=1)
    outside_prior = np.where(is_outside, whole_priors[:major_count], _NEVER).max(axis=1)
    head_start = outside_prior - whole_priors[first_classes]
    floor = np.minimum(floor, first_scores - head_start - _SAFE_LEAD)
    lead = np.minimum(_ROUNDED.take(best - floor, mode="clip"), cap)
    behind = best[:, None] - top
    gains = lead[:, None] - np.where(
        is_common[:, None], (behind + 2) // 5 * 5, _ROUNDED.take(behind, mode="clip")
    )
    inside &= gains > _LEAST_GAINS[band, None]
    behind = best[minors.owners] - minors.scores
    minor_gains = lead[minors.owners] - np.sign(behind) * _ROUNDED.take(abs(behind), mode="clip")
    places = places_in_runs(minors.owners)
    kept = (minor_gains > _LEAST_MINOR_GAIN) & (places < layout.LONGEST_ROW - layout.HEAD)
    tiers = np.full(len(kept), 2)
    tiers[leading] = 0

    owners = np.append(np.nonzero(inside)[0], minors.owners[kept])
    order = np.argsort(
        3 * owners + np.append(np.ones(inside.sum(), int), tiers[kept]), kind="stable"
    )
    classes = np.append(leaders[inside], minors.classes[kept])[order] + first_class
    values = np.minimum(np.append(gains[inside], minor_gains[kept]), _HIGHEST_GAIN)[order]
    steps = _COST_STEPS[np.searchsorted(_BAND_EDGES, first_scores)]
    costs = np.rint(-first_scores * layout.COSTS_PER_NAT / layout.PER_NAT / steps) * steps
    return Rows(
        np.bincount(owners, minlength=words).astype(np.uint8),
        np.clip(costs, 0, 255).astype(np.uint8),
        classes.astype(np.uint16),
        values.astype(np.uint8),
    )


def _with_twins(
    favoured: Array, scores: Array, twins: Sequence[tuple[int, int]], reaches: Array
) -> Array:
    """Close relatives enter a row together, or one would lose by a word that both have."""
    raised = favoured.copy()
    for one, other in {*twins, *(pair[::-1] for pair in twins)}:
        is_near = scores[:, one] >= scores[:, other] - reaches
        raised[:, one] = np.maximum(
            raised[:, one], np.where(is_near, favoured[:, other] - 1, _NEVER)
        )
    return raised


def lead_caps(best: Array, script: int) -> Array:
    """The most that each word can put a language ahead, given its best score."""
    if script == layout.HAN:
        return np.full(len(best), _HAN_CAP)
    caps: Array = np.interp(best, [-130, -70], [_RARE_CAP, _COMMON_CAP]).astype(int) // 10 * 10
    return caps


def scores_of(rows: Rows) -> tuple[Array, Array]:
    """Undo `rows_for`: the score of each pair, and of the classes that each row leaves out."""
    leads = np.where(rows.counts, np.append(rows.values, 0)[rows.starts], 0).astype(np.int32)
    floors = -rows.notes.astype(np.int32) * layout.PER_NAT // layout.COSTS_PER_NAT - leads
    return floors[rows.owners] + rows.values, floors


def _worth(scores: Array, spelled: Array, minors: Postings, priors: Array) -> Array:
    """A row is worth keeping if its word is common, and more so if spelling would misjudge it."""
    major_priors = priors[: scores.shape[1]]
    leaders = np.arange(len(scores)), (scores + major_priors).argmax(axis=1)
    spelled = spelled + major_priors
    own = spelled[leaders]
    spelled[leaders] = _NEVER
    margin = (own - spelled.max(axis=1)) / layout.PER_NAT
    doubt = 1 / (1 + np.exp(np.clip((margin - 1) / 1.5, -20, 20)))
    common = scores[leaders] + _PRIOR_IN_WORTH * major_priors[leaders[1]]
    worth: Array = common / layout.PER_NAT + 2 * np.log(doubt + _SURE_WORTH)
    minor_common = minors.scores + _PRIOR_IN_WORTH * priors[minors.classes]
    np.maximum.at(worth, minors.owners, minor_common / layout.PER_NAT + _MINOR_WORTH)
    return worth.astype(np.float32)
