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
from langid_ngram.training.arrays import Array, run_starts
from langid_ngram.training.hashtables import Rows
from langid_ngram.training.kernel import Vocabulary
from langid_ngram.training.lexicon import Lexicon
from langid_ngram.training.loans import find_loans

_CHUNK = 4096  # Words at a time, so that their scores stay in the cache.
_NEVER = -10_000

# For rare, middling and common words:
_BAND_EDGES = np.log([2e-6, 4e-5]) * layout.PER_NAT
_ROW_LENGTHS = np.array([3, 7, layout.WORD_ROW])
_LEAST_GAINS = np.array([15, 5, 0])
_COST_STEPS = np.array([16, 8, 1])
# Few distinct distances make many rows equal, and equal rows are stored once.
_DISTANCES = np.array([0, 1, 5, 10, 16, 23, 31, 40, 50, 60, 72, 85, 100, 120, 140])
_ROUNDED = _DISTANCES[np.abs(np.arange(_DISTANCES[-1] + 1)[:, None] - _DISTANCES).argmin(axis=1)]

# The most that one word can put a language ahead. A rare word may be a name or a loan, so its cap
# is lower than that of a function word, which is seldom either.
_RARE_CAP, _COMMON_CAP, _HAN_CAP = 100, 140, 85
_REST_BEHIND = 15  # How far most languages outside a row are behind the best of them.


class ScoredWords(NamedTuple):
    keys: Array
    rows: Rows
    worth: Array


def listed_scores(lexicon: Lexicon) -> Array:
    scores: Array = np.log(lexicon.probabilities * (1 - lexicon.unlisted_share)) * layout.PER_NAT
    return scores.astype(np.float32)


def add_logs(first: Array, second: Array) -> Array:
    total: Array = np.logaddexp(first / layout.PER_NAT, second / layout.PER_NAT) * layout.PER_NAT
    return np.rint(total).astype(np.int32)


def score_words(
    lexicons: Sequence[Lexicon],
    first_class: int,
    priors: Array,
    vocabulary: Vocabulary,
    speller: Engine,
    advance: Callable[[int], None],
) -> ScoredWords:
    """For the lexicons of one script, which are in class order."""
    script = lexicons[0].script
    words = np.concatenate([lexicon.words for lexicon in lexicons])
    order = np.argsort(words, kind="stable")
    words = words[order]
    columns = np.repeat(np.arange(len(lexicons)), [len(each.words) for each in lexicons])[order]
    listed = np.concatenate([listed_scores(lexicon) for lexicon in lexicons])[order]
    starts = np.append(run_starts(words), len(words))
    loans = find_loans(lexicons, vocabulary.size)
    # However well a word is spelled, it is rarer than those that the language's list does have.
    ceilings = np.log([lexicon.rarity() / 4 for lexicon in lexicons]) * layout.PER_NAT
    rows, worth = [], []
    for first in range(0, len(starts) - 1, _CHUNK):
        bounds = starts[first : first + _CHUNK + 1]
        postings = slice(bounds[0], bounds[-1])
        spelled = vocabulary.spelled_scores(speller, script, words[bounds[:-1]])
        scores = np.minimum(spelled, ceilings.astype(np.int32))
        cells = np.repeat(np.arange(len(scores)), np.diff(bounds)), columns[postings]
        scores[cells] = add_logs(scores[cells], listed[postings])
        by_class, spelled_by_class = scores.T.copy(), spelled.T.copy()
        for loan in loans:
            misfit = np.minimum(spelled_by_class[loan.borrower] - spelled_by_class[loan.donor], 0)
            lent = loan.scores(by_class[loan.donor]) + 0.4 * misfit
            by_class[loan.borrower] = np.maximum(by_class[loan.borrower], lent)
        scores = by_class.T.copy()
        rows.append(rows_for(scores, priors, first_class, script))
        worth.append(_worth(scores + priors, spelled + priors))
        advance(bounds[-1] - bounds[0])
    return ScoredWords(vocabulary.keys[words[starts[:-1]]], Rows.join(rows), np.concatenate(worth))


def rows_for(scores: Array, priors: Array, first_class: int, script: int) -> Rows:
    """From each word's score in each class of its script."""
    # With the whole prior, small languages would drop out of their own commonest words' rows.
    is_common = scores.max(axis=1) > _BAND_EDGES[-1]
    favoured = scores + np.where(is_common[:, None], priors // 3, priors)
    # Sorting scores with their classes in the low byte is much quicker than argsort.
    ranking = favoured << 8 | 255 - np.arange(scores.shape[1], dtype=np.int32)
    ranking.sort(axis=1)
    leaders = 255 - (ranking[:, : -layout.WORD_ROW - 2 : -1] & 255)
    top = np.take_along_axis(scores, leaders, axis=1)
    best = top.max(axis=1)
    band = np.searchsorted(_BAND_EDGES, best)
    inside = np.arange(top.shape[1]) < _ROW_LENGTHS[band, None]
    cap = lead_caps(best, script)
    rest = np.where(inside, _NEVER, top).max(axis=1) - _REST_BEHIND
    floor = np.minimum(np.maximum(best - cap, rest), top[:, 0] - _REST_BEHIND - 5)
    lead = np.minimum(_ROUNDED.take(best - floor, mode="clip"), cap)
    gains = lead[:, None] - _ROUNDED.take(best[:, None] - top, mode="clip")
    inside &= gains > _LEAST_GAINS[band, None]
    steps = _COST_STEPS[band]
    costs = np.rint(-best * layout.COSTS_PER_NAT / layout.PER_NAT / steps) * steps
    return Rows(
        inside.sum(axis=1).astype(np.uint8),
        np.clip(costs, 0, 255).astype(np.uint8),
        (leaders[inside] + first_class).astype(np.uint8),
        gains[inside].astype(np.uint8),
    )


def lead_caps(best: Array, script: int) -> Array:
    """The most that each word can put a language ahead, given its best score."""
    if script == layout.HAN:
        return np.full(len(best), _HAN_CAP)
    caps: Array = np.interp(best, [-130, -70], [_RARE_CAP, _COMMON_CAP]).astype(int) // 10 * 10
    return caps


def scores_of(rows: Rows) -> tuple[Array, Array]:
    """Undo `rows_for`: the score of each pair, and of the classes that each row leaves out."""
    owners = rows.owners
    leads = np.zeros(len(rows.counts), np.int32)
    np.maximum.at(leads, owners, rows.values.astype(np.int32))
    floors = -rows.notes.astype(np.int32) * layout.PER_NAT // layout.COSTS_PER_NAT - leads
    return floors[owners] + rows.values, floors


def _worth(scores: Array, spelled: Array) -> Array:
    """A row is worth keeping if its word is common, and more so if spelling would misjudge it."""
    leaders = np.arange(len(scores)), scores.argmax(axis=1)
    own = spelled[leaders]
    spelled[leaders] = _NEVER
    margin = (own - spelled.max(axis=1)) / layout.PER_NAT
    doubt = 1 / (1 + np.exp(np.clip((margin - 1) / 1.5, -20, 20)))
    worth: Array = scores[leaders] / layout.PER_NAT + 2 * np.log(doubt + 0.1)
    if scores.shape[1] == 1:
        worth -= 3  # It is looked up only if `extend` brings a second language in its script.
    return worth.astype(np.float32)
