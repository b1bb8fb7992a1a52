"""A long text is judged by samples, which must not change what is said of it."""

import random

import pytest

from langid_ngram.full.kernels.layout import MOST_GLANCED, MOST_READ

from .texts import PAGES
from .utf8 import judge_bytes


def long_page(language, length):
    sentences = PAGES[language].split(". ")[:-1]
    return ". ".join(random.Random(length).choices(sentences, k=length // 40))[:length]


@pytest.mark.parametrize("length", [MOST_GLANCED, MOST_GLANCED + 1, MOST_READ + 1, 100_000])
def test_samples_change_no_verdict(detector, length):
    for language in PAGES:
        page = long_page(language, length)
        explanation = detector.explain(page)
        assert explanation.is_sampled == (length > MOST_GLANCED)
        assert explanation.result.language == language and explanation.result.confidence > 0.95
        assert detector.shares(page) == {language: 1}
        assert [span.language for span in detector.spans(page)] == [language]


def test_samples_are_whole_words_from_all_over_the_text(detector):
    page = long_page("de", 50_000)
    words = detector.explain(page).words
    assert {10 * word.start // len(page) for word in words} == set(range(10))
    assert not any(page[word.start - 1].isalpha() or page[word.end].isalpha() for word in words[1:])


@pytest.mark.parametrize("length", [3000, 30_000])
@pytest.mark.parametrize("other", ["de", "ru"])
def test_a_long_opening_in_another_language_does_not_win(detector, length, other):
    text = f"{long_page(other, length)}. {long_page('en', 2 * length)}"
    assert detector.detect(text)[:2] == ("en", pytest.approx(2 / 3, abs=0.04))


def test_shares_find_what_samples_miss(detector):
    text = f"{long_page('en', 20_500)}. {PAGES['fr']}{long_page('en', 20_000)}"
    assert detector.shares(text)["fr"] == pytest.approx(len(PAGES["fr"]) / len(text), abs=0.002)


@pytest.mark.parametrize("length", [MOST_GLANCED + 1, 3000])
def test_a_file_is_sampled_where_a_string_is(detector, length):
    pages = [long_page(language, length) for language in PAGES]
    texts = [
        f"{ending} {page[: len(page) * 9 // 10]} {other[: len(other) // 10]}{ending}"
        for page in pages
        for other in pages
        for ending in ("", "😀")
    ]
    for text in texts:
        assert judge_bytes(detector, text.encode()) == detector.detect(text)


@pytest.mark.parametrize("enclosed", ["<!-- {} -->", "<script>{}</script>", "> {}", "```\n{}\n```"])
def test_samples_do_not_read_what_markup_encloses(detector, enclosed):
    text = f"{long_page('fr', 300)}.\n{enclosed.format(long_page('en', 6000))}\n"
    assert detector.detect(text).language == "fr"


def test_samples_of_a_long_log_do_not_hide_its_question(detector):
    log = "2026-03-01 12:00:31 INFO the request was sent to the server and has been accepted\n"
    assert detector.detect(f"{long_page('de', 200)}.\n{log * 100}").language == "de"


def test_an_earlier_text_leaves_no_trace_between_the_samples(detector):
    page = long_page("de", 5000)
    explanations = set()
    for earlier in ("<" + ". " * 3000, "<" + "ab" * 3000, "<" + "中" * 6000):
        detector.spans(earlier)
        explanations.add(detector.explain(page).words)
    assert len(explanations) == 1
