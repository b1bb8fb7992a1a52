"""Give each class a character model of the size that it earns, and lay the major ones together."""

from collections.abc import Sequence

import numpy as np

from langid_ngram.full.kernels import layout
from langid_ngram.training.arrays import run_starts
from langid_ngram.training.hashtables import Entries
from langid_ngram.training.kernel import Vocabulary
from langid_ngram.training.lexicon import Lexicon
from langid_ngram.training.ngrams import Ngrams, train_minor_table, train_ngrams
from langid_ngram.training.rows import Rows

_WIDELY_WRITTEN = -35
_PRIOR_IN_BUDGET = 0.3
_MINOR_BUCKETS = 14  # For each root of a minor class's number of words.


def major_ngrams(lexicon: Lexicon, prior: int, vocabulary: Vocabulary) -> Ngrams:
    budget = 115 * len(lexicon.words) ** 0.5 + 4000
    budget *= np.exp(_PRIOR_IN_BUDGET * min(prior - _WIDELY_WRITTEN, 0) / layout.PER_NAT)
    codes = vocabulary.code_points(lexicon.words)
    return train_ngrams(
        codes, lexicon.example_weights, lexicon.script, lexicon.unlisted_share, int(budget)
    )


def minor_table(lexicon: Lexicon, vocabulary: Vocabulary) -> bytes:
    buckets = int(_MINOR_BUCKETS * len(lexicon.words) ** 0.5) + 100
    codes = vocabulary.code_points(lexicon.words)
    return train_minor_table(
        codes, lexicon.example_weights, lexicon.script, lexicon.unlisted_share, buckets
    )


def ngram_entries(script: int, models: Sequence[Ngrams], first_column: int) -> Entries:
    """Each distinct n-gram of some adjacent major classes of one script."""
    keys = np.concatenate([model.keys for model in models])
    order = np.argsort(keys, kind="stable")
    starts = run_starts(keys[order])
    columns = np.arange(first_column, first_column + len(models), dtype=np.uint16)
    rows = Rows(
        np.diff(starts, append=len(keys)),
        np.full(len(starts), script, np.uint8),
        np.repeat(columns, [len(model.keys) for model in models])[order],
        np.concatenate([model.weights for model in models])[order].view(np.uint8),
    )
    worth = np.add.reduceat(np.concatenate([model.worth for model in models])[order], starts)
    return Entries(script, keys[order[starts]], rows, worth)
