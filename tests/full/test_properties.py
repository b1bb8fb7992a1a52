"""What holds for every text."""

import unicodedata
from itertools import pairwise

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from langid_ngram import Result

from .texts import CASES, WORDS, any_text

# Small letters only: a capital's weight depends on the letter after it.
prose = st.lists(
    st.sampled_from([word for word in WORDS if word == word.lower()]), min_size=1, max_size=8
).map(" ".join)
FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)} | {0x20: 0x3000}


@given(st.lists(any_text, max_size=4))
def test_every_call_gives_the_same_verdict(any_detector, texts):
    verdicts = [any_detector.detect(text) for text in texts]
    assert [any_detector.rank(text)[0] for text in texts] == verdicts
    assert [any_detector.explain(text).result for text in texts] == verdicts
    assert any_detector.detect_many(texts) == verdicts


@pytest.mark.parametrize("copies", [1, 70])
def test_skipping_spellings_changes_no_verdict(any_detector, copies):
    for case in CASES:
        text = f"{case['text']}\n" * copies
        assert any_detector.detect(text) == any_detector.rank(text)[0], case


@given(any_text, st.integers(1, 300))
def test_rank(any_detector, text, k):
    ranked = any_detector.rank(text, k)
    if ranked[0].language == "und":
        assert ranked == [Result("und", 0.0, "Zyyy")]
        return
    languages, confidences, _ = zip(*ranked, strict=True)
    assert len(set(languages)) == len(languages) == min(k, len(any_detector.languages))
    assert set(languages) <= set(any_detector.languages)
    assert list(confidences) == sorted(confidences, reverse=True)
    assert 0 < confidences[0] <= 0.999
    assert sum(round(1000 * confidence) for confidence in confidences) <= 1000


@given(any_text)
def test_an_explanation_adds_up(any_detector, text):
    explanation = any_detector.explain(text)
    leaders = [result.language for result in any_detector.rank(text)]
    assert list(explanation.languages) == leaders[: len(explanation.languages)]
    assert bool(explanation.languages) == (explanation.result.language != "und")
    running, end = explanation.priors, 0
    for word in explanation.words:
        assert end <= word.start < word.end <= len(text)
        assert all(gain >= 0 for gain in word.evidence)
        assert word.source != "repeat" or not any(word.evidence)
        spelled = f"{word.word} " if word.source == "spelled" else ""
        assert "".join(each.letter for each in word.letters) == spelled
        for before, gain, after in zip(running, word.evidence, word.running, strict=True):
            assert abs(before + gain - after) < 1e-6
        running, end = word.running, word.end
    assert running == explanation.totals == tuple(sorted(running, reverse=True))


@given(any_text)
def test_spans_tile_the_text(any_detector, text):
    spans = any_detector.spans(text)
    assert [0, *(span.end for span in spans)] == [*(span.start for span in spans), len(text)]
    assert all(span.start < span.end for span in spans)
    assert all(first.language != second.language for first, second in pairwise(spans))
    assert {span.language for span in spans} <= {*any_detector.languages, "und"}


def test_spans_cut_between_sentences(detector):
    parts = {
        "en": "The children were playing in the garden all afternoon. ",
        "es": "¿Por qué no vienes mañana a cenar con nosotros? ",
        "ru": "Завтра утром мы встретимся на вокзале.",
    }
    text = "".join(parts.values())
    assert {s.language: text[s.start : s.end] for s in detector.spans(text)} == parts


@pytest.mark.parametrize(
    "retype",
    [
        pytest.param(lambda text: unicodedata.normalize("NFD", text), id="NFD"),
        pytest.param(lambda text: text.translate(FULL_WIDTH), id="full-width"),
        pytest.param(lambda text: f"{text}\n" * 100, id="repeated"),
        pytest.param("\xad".join, id="soft-hyphens"),
        pytest.param(lambda text: "\ufeff" + "\u200b".join(text), id="zero-width"),
        pytest.param(lambda text: f"@ann {text} 42 😀 www.example.com/the/end #tag", id="clutter"),
    ],
)
@given(text=prose)
@example(text="schöööön")
def test_how_a_text_is_typed_changes_nothing(detector, retype, text):
    assert detector.rank(retype(text)) == detector.rank(text)
