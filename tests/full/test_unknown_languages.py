"""A user's own small model doubts the languages that it lacks, and not its own."""

import random

import pytest

from langid_ngram import Detector
from langid_ngram.training.train import train

from ..training.languages import corpus, write_folder

DOZEN = ["cs", "de", "en", "es", "fi", "fr", "it", "nl", "pl", "pt", "sv", "tr"]
UNRELATED = ["eu", "hu", "id", "lt", "vi"]
TRAINED, HELD_OUT = 3000, 200


def lines_of(shared, language):
    lines = sorted({*corpus(shared, "tatoeba", language)})
    random.Random(1).shuffle(lines)
    return lines


def held_out(shared, language):
    """Whole sentences, since a few words are given the benefit of the doubt."""
    lines = lines_of(shared, language)[TRAINED if language in DOZEN else 0 :]
    sentences = [line for line in lines if len(line.split()) >= 8]
    assert len(sentences) >= HELD_OUT
    return sentences[:HELD_OUT]


@pytest.fixture(scope="module", params=[["de", "en"], DOZEN], ids=["two", "dozen"])
def own(request, shared, tmp_path_factory):
    texts = {language: lines_of(shared, language)[:TRAINED] for language in request.param}
    folder = write_folder(tmp_path_factory.mktemp("own"), texts)
    train(folder, folder.with_suffix(".model"))
    return Detector(model=folder.with_suffix(".model"))


def test_its_own_languages_are_trusted(own, shared):
    for language in own.languages:
        lines = held_out(shared, language)
        results = own.detect_many(lines)
        trusted = sum(each.language == language and each.confidence >= 0.9 for each in results)
        assert trusted >= 0.8 * len(lines), language
        page = own.detect(" ".join(lines[:10]))
        assert page.language == language and page.confidence >= 0.9


@pytest.mark.parametrize("language", UNRELATED)
def test_a_page_of_an_unrelated_language_is_not(own, shared, language):
    assert own.detect(" ".join(held_out(shared, language)[:10])).confidence < 0.9


@pytest.mark.parametrize("language", UNRELATED)
def test_nor_are_its_sentences(own, shared, language):
    lines = held_out(shared, language)
    trusted = sum(result.confidence >= 0.9 for result in own.detect_many(lines))
    assert trusted <= 0.1 * len(lines)
