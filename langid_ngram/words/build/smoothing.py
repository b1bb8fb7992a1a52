"""The smoothings, as defined by Chen and Goodman, "An Empirical Study of Smoothing Techniques
for Language Modeling" (1998). Below, c is an n-gram's count and N is its context's.
"""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from langid_ngram.words.build.corpus import Numbers
from langid_ngram.words.build.counts import NOWHERE, Counts, tally
from langid_ngram.words.build.estimation import Block, Floats, Rule, blocks, leftover_weights
from langid_ngram.words.symbols import START

_KATZ_LIMIT = 5
# What KenLM's --discount_fallback takes when a corpus is too small to give its own.
_FALLBACK_DISCOUNTS = (0, 0.5, 1, 1.5)
_EM_ROUNDS = 40


def maximum_likelihood(levels: Sequence[Counts]) -> list[Rule]:
    """c / N, in the longest context that was seen."""

    def rule(block: Block, counts: Numbers, lower: Floats) -> tuple[Floats, Floats]:
        return counts / block.spread(block.total(counts)), np.zeros(len(block.contexts))

    return [rule] * len(levels)


def add_k(levels: Sequence[Counts], k: float) -> list[Rule]:
    """(c + k) / (N + kV). Shorter contexts count for nothing, unless the sentence starts there."""
    for level, opening in zip(levels[:-1], _openings(levels), strict=False):
        level.counts[: opening.start] = level.counts[opening.stop :] = 0
    added = k * (len(levels[0].counts) - 1)

    def rule(block: Block, counts: Numbers, uniform: Floats) -> tuple[Floats, Floats]:
        totals = block.total(counts) + added
        return (counts + added * uniform) / block.spread(totals), added / totals

    return [rule] * len(levels)


def kneser_ney(levels: Sequence[Counts]) -> list[Rule]:
    """Interpolated, with three discounts for each order, as KenLM estimates it.

    Below the highest order, an n-gram counts the different words that precede it.
    """
    for level, longer, opening in zip(levels, levels[1:], _openings(levels), strict=False):
        unpreceded = level.counts[opening].copy()
        level.counts = tally(longer.suffixes, len(level.counts))
        level.counts[opening] = unpreceded

    def rule(
        discounts: Floats, block: Block, counts: Numbers, lower: Floats
    ) -> tuple[Floats, Floats]:
        taken = discounts.take(counts, mode="clip")
        totals = block.total(counts)
        freed = block.total(taken)
        return (counts - taken + block.spread(freed) * lower) / block.spread(totals), freed / totals

    return [partial(rule, _kneser_ney_discounts(level.counts)) for level in levels]


def katz(levels: Sequence[Counts]) -> list[Rule]:
    """Good-Turing estimates for the seen words; the rest back off."""
    predictable = len(levels[0].counts) - 1

    def rule(ratios: Floats, block: Block, counts: Numbers, lower: Floats) -> tuple[Floats, Floats]:
        kept = counts * ratios.take(counts, mode="clip")
        totals = block.total(counts)
        # Where no count is small enough to discount, one imagined word leaves room for the unseen.
        totals += block.total(kept) >= totals
        is_complete = block.total(counts > 0) == predictable
        seen = kept / block.spread(np.where(is_complete, block.total(kept), totals))
        weights = np.where(is_complete, 1, leftover_weights(block, seen, lower * (counts > 0)))
        return np.where(counts > 0, seen, block.spread(weights) * lower), weights

    return [partial(rule, good_turing_ratios(level.counts)) for level in levels]


def interpolation(levels: Sequence[Counts], *, good_turing: bool) -> list[Rule]:
    """Jelinek-Mercer: λ c / N + (1 - λ) P(lower), with a λ for each order.

    With `good_turing`, c is discounted first, and what that frees also goes to the lower order.
    """
    ratios = [good_turing_ratios(level.counts) if good_turing else np.ones(1) for level in levels]

    def rule(
        weight: float, ratios: Floats, block: Block, counts: Numbers, lower: Floats
    ) -> tuple[Floats, Floats]:
        own = weight * counts * ratios.take(counts, mode="clip") / block.spread(block.total(counts))
        rest = 1 - block.total(own)
        return own + block.spread(rest) * lower, rest

    weights = _fit_weights(levels, ratios)
    return [partial(rule, *setting) for setting in zip(weights, ratios, strict=True)]


def good_turing_ratios(counts: Numbers) -> Floats:
    """Katz's discount ratio for each count from 0 to 6, which stands for all larger ones."""
    observed = _counts_of_counts(counts, 100)[1:-1]
    sizes = np.arange(1, _KATZ_LIMIT + 2)
    candidates = []
    if len(present := np.flatnonzero(observed)) >= 2:
        # Gale and Sampson's averaging: a lone count stands for the gap around it.
        edges = np.concatenate([[-1], present, [2 * present[-1] - present[-2]]])
        densities = observed[present] / ((edges[2:] - edges[:-2]) / 2)
        slope, intercept = np.polyfit(np.log(present + 1), np.log(densities), 1)
        line = np.exp(intercept) * sizes**slope
        candidates = [np.where(observed[: len(sizes)] > 0, observed[: len(sizes)], line), line]
    for frequencies in candidates:
        masses = sizes * frequencies
        undiscounted = masses[-1] / masses[0]
        if undiscounted < 1:
            ratios = (masses[1:] / masses[:-1] - undiscounted) / (1 - undiscounted)
            if np.all((ratios > 0) & (ratios <= 1)):
                return np.concatenate([[1], ratios, [1]])
    # A corpus too small or too repetitive for Good-Turing: take a half from each small count.
    return np.concatenate([[1], 1 - 0.5 / sizes[:-1], [1]])


def _openings(levels: Sequence[Counts]) -> Iterator[slice]:
    """For each order, the n-grams that start a sentence. START alone is not counted."""
    yield slice(0, 0)
    low, high = START, START + 1
    for level in levels[1:]:
        low, high = int(level.bounds[low]), int(level.bounds[high])
        yield slice(low, high)


def _counts_of_counts(counts: Numbers, limit: int) -> Floats:
    """How many n-grams have each count from 0 to `limit`, which stands for all larger ones."""
    found = np.zeros(limit + 1)
    for start in range(0, len(counts), 1 << 16):
        found += np.bincount(np.minimum(counts[start : start + (1 << 16)], limit), None, limit + 1)
    return found


def _kneser_ney_discounts(counts: Numbers) -> Floats:
    """Equation 26: D(c) = c - (c + 1) Y n(c + 1) / n(c), where Y = n(1) / (n(1) + 2 n(2))."""
    n = _counts_of_counts(counts, 5)
    if n[1:4].all():
        sizes = np.arange(1, 4)
        discounts = sizes - (sizes + 1) * n[1] / (n[1] + 2 * n[2]) * n[2:5] / n[1:4]
        if np.all(discounts > 0):
            return np.concatenate([[0], discounts])
    return np.array(_FALLBACK_DISCOUNTS)


def _fit_weights(levels: Sequence[Counts], ratios: Sequence[Floats]) -> list[float]:
    """Expectation-maximisation on the watched sentences, whose own counts are set aside."""
    targets = np.flatnonzero(levels[0].watched != START)
    evidence = [_held_out(levels, n, ratios[n], targets) for n in range(len(levels))]
    weights = np.full(len(levels), 0.5)
    for _ in range(_EM_ROUNDS):
        mixed = [np.full(len(targets), 1 / (len(levels[0].counts) - 1))]
        for weight, (own, kept) in zip(weights, evidence, strict=True):
            mixed.append(weight * own + (1 - weight * kept) * mixed[-1])
        reach = 1 / mixed[-1]
        for n, (own, kept) in reversed(list(enumerate(evidence))):
            weight, is_seen = weights[n], kept > 0
            if is_seen.any():
                stopped = (reach * weight * (own + (1 - kept) * mixed[n]))[is_seen].sum()
                weights[n] = np.clip(stopped / (reach * mixed[n + 1])[is_seen].sum(), 0.01, 0.99)
            reach = reach * (1 - weight * kept)
    return [float(weight) for weight in weights]


def _held_out(
    levels: Sequence[Counts], n: int, ratios: Floats, targets: np.typing.NDArray[np.intp]
) -> tuple[Floats, Floats]:
    """For each target: its estimate at order n + 1, and the sum of those in the same context."""
    level = levels[n]
    ngrams = np.where(targets >= n, level.watched[np.maximum(targets - n, 0)], NOWHERE)
    exists = ngrams != NOWHERE
    ngrams = ngrams[exists]
    own, kept = np.zeros(len(targets)), np.zeros(len(targets))
    own_found, kept_found = own[exists], kept[exists]
    np.subtract.at(level.counts, ngrams, np.uint32(1))
    for block in blocks(level.bounds):
        counts = level.counts[block.ngrams]
        shares = counts * ratios.take(counts, mode="clip")
        shares /= block.spread(np.maximum(block.total(counts), 1))
        inside = (ngrams >= block.ngrams.start) & (ngrams < block.ngrams.stop)
        places = ngrams[inside] - block.ngrams.start
        own_found[inside] = shares[places]
        kept_found[inside] = block.spread(block.total(shares))[places]
    np.add.at(level.counts, ngrams, np.uint32(1))
    own[exists], kept[exists] = own_found, kept_found
    return own, kept
