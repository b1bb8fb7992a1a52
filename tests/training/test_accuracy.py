"""The floors under the figures of docs/accuracy.md."""

import os
from functools import cache, partial

import pytest
from common import read_test_set
from measures import (
    ELDC_LANGUAGES,
    FLORES,
    LINGUA_SETS,
    Ours,
    calibration_error,
    failed_kinds,
    languages_of,
    mean_accuracy,
    only,
    span_figures,
    texts_of,
)

from langid_ngram.full.model import BUNDLED, FullModel


@pytest.fixture(scope="module")
def read(shared):
    return cache(partial(read_test_set, shared))


def on_each_set(*floors):
    return pytest.mark.parametrize(("name", "floor"), list(zip(LINGUA_SETS, floors, strict=True)))


def accuracy(examples, languages=None):
    return mean_accuracy(examples, Ours().detect(texts_of(examples), languages))


def test_the_model_is_broad_and_small():
    model = FullModel()
    assert len(model.languages) >= 180
    tags = {"-".join(variety) for variety in model.varieties}
    assert tags >= {"zh-Hans", "zh-Hant", "sr-Cyrl", "sr-Latn", "uz-Cyrl", "uz-Latn"}
    assert os.path.getsize(BUNDLED) <= 64_000_000


@on_each_set(82, 92.5, 97.3)
def test_among_lingua_s_languages(read, name, floor):
    assert accuracy(read(name), languages_of(read(name))) >= floor


@on_each_set(75, 89.5, 96.3)
def test_with_every_language_on(read, name, floor):
    assert accuracy(read(name)) >= floor


@on_each_set(82.4, 93.6, 99.0)
def test_above_eldc_among_its_own_languages(read, name, floor):
    examples = only(read(name), ELDC_LANGUAGES)
    assert len(languages_of(examples)) == 54
    assert accuracy(examples, ELDC_LANGUAGES) > floor


def test_flores_with_unsupported_languages_counted_wrong(read):
    assert len(languages_of(read(FLORES))) == 195
    assert accuracy(read(FLORES)) >= 74


def test_the_kinds_of_input_that_trouble_other_identifiers(shared):
    failed = [kind for kind, fails in failed_kinds(shared, Ours().detect).items() if fails]
    assert len(failed) <= 2, failed


@pytest.mark.parametrize("named", [True, False], ids=["among 75", "every language"])
@pytest.mark.parametrize("name", LINGUA_SETS)
def test_confidence_is_calibrated(read, name, named):
    examples = read(name)
    answers = Ours().detect(texts_of(examples), languages_of(examples) if named else None)
    assert calibration_error(examples, answers) <= 0.03


# Over all its languages, `detect` itself gets only about 94% of whole sentences right.
@pytest.mark.parametrize(("tested", "floor"), [("Lingua's", 95), ("all that it supports", 94)])
def test_spans_find_two_joined_sentences_and_leave_one_whole(read, tested, floor):
    ours = Ours()
    languages = languages_of(read(LINGUA_SETS[0])) if tested == "Lingua's" else ours.languages
    right, split = span_figures(only(read(FLORES), languages), ours.spans)
    assert right >= floor
    assert split <= 3


def test_the_measures_count_what_they_say(read):
    examples = [*only(read(FLORES), ["en"])[:10], *only(read(FLORES), ["fr"])]
    all_english = [("en", 0.9, "Latn")] * len(examples)
    assert mean_accuracy(examples, all_english) == 50
    assert calibration_error(examples, all_english) == pytest.approx(0.9 - 10 / len(examples))
    right, split = span_figures(examples, lambda texts: [[(0, 5, "en"), (5, 999, "de")]] * 2000)
    assert 0 < right < 2
    assert split == 100
