"""Each smoothing against its definition, written naively."""

import math
import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from langid_ngram.words import Smoothing
from langid_ngram.words.build.smoothing import good_turing_ratios
from langid_ngram.words.reports.arpa import write_arpa
from langid_ngram.words.symbols import FIRST_WORD, START

words = st.sampled_from(["a", "b", "c", "d", "é", "<unk>"])
corpora = st.lists(st.lists(words, min_size=1, max_size=7), min_size=1, max_size=25).filter(
    lambda corpus: any(word != "<unk>" for sentence in corpus for word in sentence)
)
histories = st.lists(words | st.just("unseen"), max_size=4).flatmap(
    lambda history: st.sampled_from([history, ["<s>", *history]])
)
orders = st.integers(1, 5)


def text_of(corpus):
    return "\n".join(map(" ".join, corpus))


def distribution(model, history):
    scores = model.tables.trie.distribution(model.tables.encode(history))
    pairs = zip(model.tables.all_words(), scores, strict=True)
    return {word: 10**score for word, score in pairs if word != "<s>"}


def ngram_counts(corpus, order):
    padded = [("<s>", *sentence, "</s>") for sentence in corpus]
    counts = Counter(
        sentence[start : start + n]
        for sentence in padded
        for n in range(1, order + 1)
        for start in range(len(sentence) - n + 1)
    )
    del counts["<s>",]
    return counts


def following(counts, context):
    return {ngram[-1]: count for ngram, count in counts.items() if ngram[:-1] == tuple(context)}


def context_of(model, history):
    known = model.tables.all_words()
    history = [word if word in known else "<unk>" for word in history]
    return history[max(0, len(history) - model.order + 1) :]


@pytest.fixture(scope="module")
def zipf():
    chance = random.Random(1)
    vocabulary, weights = [f"w{n}" for n in range(3000)], [n**-1.1 for n in range(1, 3001)]
    return [chance.choices(vocabulary, weights, k=chance.randint(2, 9)) for _ in range(1200)]


@pytest.mark.parametrize("smoothing", Smoothing)
@settings(max_examples=40)
@given(corpus=corpora, order=orders, asked=st.lists(histories, min_size=3, max_size=6))
def test_every_distribution_sums_to_one(trained, smoothing, corpus, order, asked):
    model = trained(text_of(corpus), order=order, smoothing=smoothing)
    for history in [*asked, *(["<s>", *corpus[0][:size]] for size in range(5))]:
        chances = distribution(model, history).values()
        assert sum(chances) == pytest.approx(1, abs=1e-4)
        assert smoothing == "mle" or min(chances) > 1e-30


@pytest.mark.parametrize("smoothing", Smoothing)
def test_distributions_of_a_realistic_corpus_sum_to_one(trained, zipf, smoothing):
    model = trained(text_of(zipf), order=4, smoothing=smoothing)
    for sentence in zipf[:30]:
        for history in (sentence[:3], ["<s>", *sentence[:2]], sentence[::-1]):
            assert sum(distribution(model, history).values()) == pytest.approx(1, abs=1e-5)


@settings(max_examples=50)
@given(corpora, orders, histories)
def test_maximum_likelihood_uses_the_longest_seen_context(trained, corpus, order, history):
    model = trained(text_of(corpus), order=order, smoothing="mle")
    counts, context = ngram_counts(corpus, order), context_of(model, history)
    while not (seen := following(counts, context)):
        context = context[1:]
    for word, chance in distribution(model, history).items():
        assert chance == pytest.approx(seen.get(word, 0) / sum(seen.values()), abs=1e-5)


@settings(max_examples=50)
@given(corpora, orders, st.lists(words, max_size=4), st.sampled_from([1, 0.01, 3.5]))
def test_add_k(trained, corpus, order, opening, k):
    model = trained(text_of(corpus), order=order, smoothing="add-k", k=k)
    history = ["<s>", *opening]
    seen = following(ngram_counts(corpus, order), context_of(model, history))
    chances = distribution(model, history)
    for word, chance in chances.items():
        expected = (seen.get(word, 0) + k) / (sum(seen.values()) + k * len(chances))
        assert chance == pytest.approx(expected, rel=1e-4)


def test_kneser_ney(trained, zipf):
    model, raw = trained(text_of(zipf), order=3), ngram_counts(zipf, 3)
    counts = Counter(ngram[1:] for ngram in raw if len(ngram) > 1)
    counts.update({ngram: c for ngram, c in raw.items() if len(ngram) == 3 or ngram[0] == "<s>"})
    for history in (["<s>"], ["<s>", "w0"], ["w0", "w1"], ["w9", "w2"], ["unseen", "w3"]):
        found = distribution(model, history)
        expected = dict.fromkeys(found, 1 / len(found))
        for size in range(len(history) + 1):
            n = Counter(count for ngram, count in counts.items() if len(ngram) == size + 1)
            y = n[1] / (n[1] + 2 * n[2])
            discount = [0, *(c - (c + 1) * y * n[c + 1] / n[c] for c in (1, 2, 3))]
            if seen := following(counts, history[len(history) - size :]):
                kept = {word: count - discount[min(count, 3)] for word, count in seen.items()}
                total = sum(seen.values())
                rest = 1 - sum(kept.values()) / total
                expected = {w: kept.get(w, 0) / total + rest * p for w, p in expected.items()}
        assert found == pytest.approx(expected, rel=1e-4)


def test_katz(trained, zipf):
    model, counts = trained(text_of(zipf), order=2, smoothing="katz"), ngram_counts(zipf, 2)
    n = Counter(count for ngram, count in counts.items() if len(ngram) == 2)
    large = 6 * n[6] / n[1]
    ratio = {c: ((c + 1) * n[c + 1] / n[c] / c - large) / (1 - large) for c in range(1, 6)}
    seen, unigrams = following(counts, ["w0"]), distribution(model, [])
    kept = {word: ratio.get(c, 1) * c / sum(seen.values()) for word, c in seen.items()}
    alpha = (1 - sum(kept.values())) / (1 - sum(unigrams[word] for word in seen))
    expected = {word: kept.get(word, alpha * chance) for word, chance in unigrams.items()}
    assert distribution(model, ["w0"]) == pytest.approx(expected, rel=1e-4)


def test_a_missing_count_of_counts_is_filled_from_the_line():
    def ratios(sizes):
        return good_turing_ratios(np.repeat(sizes, 200_000 // sizes**3).astype(np.uint32))

    sizes = np.arange(1, 13)
    assert ratios(sizes[sizes != 4]) == pytest.approx(ratios(sizes), abs=0.07)
    assert ratios(sizes)[1] == pytest.approx((1 / 4 - 1 / 36) / (1 - 1 / 36), abs=1e-3)


@pytest.mark.parametrize("smoothing", ["interpolation", "good-turing-interpolation"])
def test_interpolation_fits_its_weights_on_held_out_text(trained, smoothing):
    chance = random.Random(2)
    noise = [[f"w{chance.randrange(80)}" for _ in range(8)] for _ in range(400)]
    rule = [[f"w{(start + n) % 80}" for n in range(8)] for start in range(400)]

    def lower_weight(corpus):
        model = trained(text_of(corpus), order=2, smoothing=smoothing)
        return distribution(model, ["w1"])["<unk>"] / distribution(model, [])["<unk>"]

    # Fitted on the training text itself, the bigrams of noise would look trustworthy too.
    assert lower_weight(noise) > 0.8
    assert lower_weight(rule) < 0.15


@settings(max_examples=60)
@given(corpora, orders, st.sampled_from(Smoothing), histories, st.integers(1, 4))
def test_the_best_words_are_those_of_the_distribution(
    trained, corpus, order, smoothing, history, k
):
    tables = trained(text_of(corpus), order=order, smoothing=smoothing).tables
    scores = tables.trie.distribution(encoded := tables.encode(history))
    best = tables.trie.best(encoded, FIRST_WORD, len(scores), k)
    assert [score for score, _ in best] == pytest.approx(sorted(scores[FIRST_WORD:])[::-1][:k])
    assert [score for score, _ in best] == pytest.approx([scores[word] for _, word in best])
    assert START not in [word for _, word in best]


@settings(max_examples=40)
@given(corpora, orders, st.sampled_from(Smoothing), st.lists(words, max_size=9), st.integers(1, 20))
def test_arpa_gives_the_models_scores(trained, corpus, order, smoothing, sentence, repeats):
    model = trained(text_of(corpus), order=order, smoothing=smoothing)
    write_arpa(model, path := model.tables.file.path + ".arpa")
    with open(path, encoding="utf-8") as arpa:
        rows = [line.rstrip("\n").split("\t") for line in arpa]
    table = {
        tuple(row[1].split()): [float(row[0]), *map(float, row[2:])] for row in rows if row[1:]
    }
    declared = [int(row[0].partition("=")[2]) for row in rows if row[0].startswith("ngram ")]
    assert sum(declared) == len(table)

    def score(ngram):
        return (
            table[ngram][0]
            if ngram in table
            else table.get(ngram[:-1], [0, 0])[1] + score(ngram[1:])
        )

    padded = (
        "<s>",
        *(word if (word,) in table else "<unk>" for word in sentence * repeats),
        "</s>",
    )
    terms = [score(padded[max(0, end - order) : end]) for end in range(2, len(padded) + 1)]
    expected = sum(terms) if min(terms) > -90 else -math.inf
    assert model.score(" ".join(sentence * repeats)) == pytest.approx(expected, abs=1e-3)
