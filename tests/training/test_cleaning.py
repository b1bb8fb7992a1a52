"""Leaks planted in made-up languages are taken out, and what relatives share is not."""

from collections import Counter

import numpy as np
import pytest

from langid_ngram.full.kernels import layout
from langid_ngram.full.results import Variety
from langid_ngram.training.cleaning import cleaned
from langid_ngram.training.counting import Counts
from langid_ngram.training.kernel import Vocabulary
from langid_ngram.training.sections import empty_sections, engine_for

from .languages import invented


def frequencies(tag, seed=0):
    counts = Counter(" ".join(invented(tag, 3000, seed, words=1000)).split())
    return {word: count / counts.total() for word, count in counts.items()}


LARGE, SMALL = frequencies("qaa"), frequencies("qab")


def with_leak(share):
    own = {word: (1 - share) * each for word, each in SMALL.items()}
    return own | {word: share * each for word, each in frequencies("qaa", seed=1).items()}


def clean(*sources, priors=(0, -3), mixed=()):
    """Clean sources of `qab` beside one of `qaa`, and return the first of them."""
    vocabulary, scanner, counts = Vocabulary(), engine_for(empty_sections()), []
    for number, source in enumerate([*sources, LARGE]):
        words = vocabulary.add(scanner, "\n".join(source))[0]
        order, shares = np.argsort(words), np.array(list(source.values()))
        variety = Variety("qaa" if source is LARGE else "qab", "Latn")
        shares = shares[order] / shares.sum()
        counts.append(Counts(str(number), variety, layout.LATIN, words[order], shares, []))
    prior = dict(zip(("qaa", "qab"), priors, strict=True))
    results = cleaned(counts, lambda variety: prior[variety.language], mixed, vocabulary)
    [first] = [each for each in results if each.name == "0"]
    return dict(zip(vocabulary.spellings(first.words), first.shares.tolist(), strict=True))


def foreign_share(source):
    return sum(share for word, share in source.items() if word not in SMALL)


def test_a_small_leak_from_a_larger_language_is_removed():
    result = clean(with_leak(0.03))
    assert foreign_share(result) < 0.001
    assert result.keys() >= SMALL.keys()


def test_a_small_leak_is_not_blamed_on_a_smaller_language():
    assert clean(with_leak(0.03), priors=(-3, 0)) == pytest.approx(with_leak(0.03))


def test_a_large_leak_is_removed_if_no_other_source_confirms_it():
    result = clean(with_leak(0.6), frequencies("qab", seed=1), priors=(0, 0))
    assert foreign_share(result) < 0.001
    assert result.keys() >= SMALL.keys()


def test_words_that_every_source_shares_with_a_relative_are_kept():
    assert clean(with_leak(0.5), with_leak(0.4)) == pytest.approx(with_leak(0.5))


def test_kinship_brings_some_words_at_their_full_rate_and_they_are_kept():
    kin = SMALL | dict(list(LARGE.items())[::3])
    assert clean(kin) == pytest.approx({word: n / sum(kin.values()) for word, n in kin.items()})


def test_favourite_foreign_words_go_only_from_sources_that_mix_languages():
    favourite = max(LARGE, key=LARGE.get)
    source = with_leak(0.01) | {favourite: LARGE[favourite] / 2}
    assert favourite in clean(source)
    assert favourite not in clean(source, mixed=["0"])
