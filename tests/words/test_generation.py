"""Sampling gives each word the probability that the model gives it."""

from collections import Counter
from itertools import islice

import pytest

from langid_ngram.words import Smoothing, Tokenizer, WordModel
from langid_ngram.words.reports.generation import generate
from langid_ngram.words.reports.sampling import Sampler
from langid_ngram.words.symbols import END, FIRST_WORD, IMPOSSIBLE

DRAWS = 5000


@pytest.mark.parametrize("smoothing", [Smoothing.KNESER_NEY, Smoothing.KATZ, "mle"])
@pytest.mark.parametrize("temperature", [0.01, 0.5, 1, 100])
def test_draws_follow_the_tempered_distribution(trained, smoothing, temperature):
    tables = trained("a b c\na b d\na b c e\nb e\nb c\nf a\nc b f", smoothing=smoothing).tables
    history, barred = tables.encode(["a", "b"]), tables.vocabulary.find("f")
    sampler = Sampler(tables.trie, temperature, seed=1)

    def is_allowed(word):
        return word >= FIRST_WORD and word != barred

    drawn = Counter(sampler.draw(history, is_allowed, may_end=True) for _ in range(DRAWS))
    weights = {
        word: 10 ** (score / temperature)
        for word, score in enumerate(tables.trie.distribution(history))
        if score > IMPOSSIBLE and (is_allowed(word) or word == END)
    }
    assert drawn.keys() <= weights.keys()
    for word, weight in weights.items():
        assert drawn[word] / DRAWS == pytest.approx(weight / sum(weights.values()), abs=0.025)


def test_a_word_is_found_though_a_barred_one_is_far_likelier(trained):
    model = trained("oh shit\n" * 500 + "oh dear", smoothing="mle")
    assert set(islice(generate(model, "oh", seed=1), 20)) == {"oh dear"}


def test_sentences_are_written_as_text(trained):
    text = "Il dit qu'il voit Paris (enfin), et l'eau."
    model = trained(text, order=4, smoothing="mle", tokenizer=Tokenizer(language="fr"))
    assert next(generate(model)) == next(generate(model, "Il dit qu'")) == text
    for sentence in islice(generate(WordModel.load("es"), seed=1), 200):
        assert sentence
        assert "¿ " not in sentence
        assert not sentence[0].islower()
