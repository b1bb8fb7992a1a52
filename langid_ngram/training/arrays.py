"""Grouping and gathering, which NumPy leaves to its users."""

from typing import Any

import numpy as np

Array = np.ndarray[Any, np.dtype[Any]]


def run_starts(sorted_keys: Array) -> Array:
    """Where each run of equal keys starts."""
    return np.flatnonzero(np.append(len(sorted_keys) > 0, sorted_keys[1:] != sorted_keys[:-1]))


def sum_by(keys: Array, counts: Array) -> tuple[Array, Array]:
    """The distinct keys in order, and their whole-number counts summed."""
    order = np.argsort(keys)
    keys = keys[order]
    starts = run_starts(keys)
    return keys[starts], np.add.reduceat(counts[order], starts)


def tally(keys: Array, weights: Array) -> tuple[Array, Array]:
    """The distinct keys and their weights, summed in the order given so that rounding is too."""
    distinct, places = np.unique(keys, return_inverse=True)
    return distinct, np.bincount(places, weights)


def ranges(starts: Array, lengths: Array) -> Array:
    """The indices of several ranges, end to end."""
    ends = np.cumsum(lengths, dtype=np.int64)
    indices: Array = np.repeat(starts - ends + lengths, lengths) + np.arange(lengths.sum(dtype=int))
    return indices


def places_in_runs(sorted_keys: Array) -> Array:
    """Of each key among its equals, from 0."""
    starts = run_starts(sorted_keys)
    return ranges(np.zeros_like(starts), np.diff(starts, append=len(sorted_keys)))


def look_up(sorted_keys: Array, values: Array, wanted: Array) -> Array:
    """The value of each wanted key, or 0."""
    if not len(sorted_keys):
        return np.zeros(len(wanted), values.dtype)
    places = np.minimum(np.searchsorted(sorted_keys, wanted), len(sorted_keys) - 1)
    return np.where(sorted_keys[places] == wanted, values[places], 0)
