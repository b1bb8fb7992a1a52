"""The n-gram weights against interpolated discounting, written out with dictionaries."""

import math
from collections import Counter, defaultdict
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from langid_ngram.full.kernels import layout
from langid_ngram.training.kernel import minor_slots, ngram_keys
from langid_ngram.training.ngrams import train_minor_table, train_ngrams

LETTERS = "abcé"
UNSEEN = -layout.UNSEEN_LETTER / layout.PER_NAT
UNPRUNED = 10**6

words = st.text(LETTERS, min_size=1, max_size=8)
corpora = st.dictionaries(words, st.integers(1, 200).map(lambda n: n / 4), min_size=1, max_size=30)


def longest_ngrams(word):
    edged = f" {word} "
    return [edged[max(end - layout.ORDER, 0) : end] for end in range(2, len(edged) + 1)]


class NaiveModel:
    def __init__(self, corpus):
        counts = Counter()
        for word, weight in corpus.items():
            for ngram in longest_ngrams(word):
                counts[ngram] += weight
        for length in range(layout.ORDER, 1, -1):
            for ngram, count in list(counts.items()):
                if len(ngram) == length:
                    counts[ngram[1:]] += math.ceil(64 * min(count, count**0.2)) / 64
        self.followers = defaultdict(dict)
        for ngram, count in counts.items():
            self.followers[ngram[:-1]][ngram[-1]] = count

    def probability(self, ngram):
        context, counts = ngram[:-1], self.followers[ngram[:-1]]
        total = sum(counts.values())
        own = {c: (n - 0.85 * min(n, n**0.55)) / total for c, n in counts.items()}
        if not context:
            return own.get(ngram, 0) + math.exp(UNSEEN)
        return own.get(ngram[-1], 0) + (1 - sum(own.values())) * self.probability(ngram[1:])


def trained(corpus, share=1.0, budget=UNPRUNED):
    codes = np.array([ord(char) for char in f" {' '.join(corpus)} "], np.uint32)
    return train_ngrams(codes, np.array(list(corpus.values())), layout.LATIN, share, budget)


def summed_weights(model, word):
    """The word's log probability as the kernel finds it, and the most that rounding can add."""
    weights = dict(zip(model.keys.tolist(), model.weights.tolist(), strict=True))
    ngrams = [ngram[start:] for ngram in longest_ngrams(word) for start in range(len(ngram))]
    keys = [ngram_keys(layout.LATIN, np.array([[*map(ord, g)]], np.uint32))[0] for g in ngrams]
    total = sum(weights.get(int(key), 0) for key in keys) / layout.PER_NAT
    return total + UNSEEN * (len(word) + 1), len(ngrams) / 2 / layout.PER_NAT


@given(corpora, st.lists(st.text(LETTERS + "z", min_size=1, max_size=8)), st.floats(0.05, 1))
def test_weights_sum_to_the_log_probability(corpus, others, share):
    model, naive = trained(corpus, share), NaiveModel(corpus)
    for word in (*corpus, *others):
        expected = sum(math.log(naive.probability(ngram)) for ngram in longest_ngrams(word))
        total, rounding = summed_weights(model, word)
        assert total == pytest.approx(expected + math.log(share), abs=rounding)


@pytest.mark.parametrize("budget", [20, UNPRUNED])
def test_the_probabilities_of_all_words_sum_to_one(budget):
    # So much text that the mass kept for letters never seen is small, and words are short.
    model = trained({"a": 9e5, "b": 5e5, "ab": 3e5, "ba": 2e5, "abb": 1e5}, budget=budget)
    every_word = ["".join(word) for n in range(10) for word in product("ab", repeat=n)]
    mass = sum(math.exp(summed_weights(model, word)[0]) for word in every_word)
    assert mass == pytest.approx(1, abs=0.05)


@given(corpora, st.integers(8, 60))
def test_pruning_keeps_the_budget(corpus, budget):
    assert 0 < len(trained(corpus, budget=budget).keys) <= budget


@given(corpora)
def test_a_roomy_minor_table_holds_the_same_weights(corpus):
    codes = np.array([ord(char) for char in f" {' '.join(corpus)} "], np.uint32)
    weights, size = np.array(list(corpus.values())), 1 << 18
    table = np.frombuffer(train_minor_table(codes, weights, layout.LATIN, 1.0, size), np.uint8)
    model = trained(corpus)
    buckets, fingerprints = minor_slots(model.keys, size)
    slots = table.reshape(size, 2, 2)[buckets]
    found = (slots[:, :, 1].view(np.int8) * (slots[:, :, 0] == fingerprints[:, None])).sum(axis=1)
    assert found.tolist() == model.weights.tolist()
