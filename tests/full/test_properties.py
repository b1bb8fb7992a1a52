"""What holds for every text."""

import re
import unicodedata
from itertools import pairwise

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from langid_ngram import Detector, Result
from langid_ngram.full.kernels.layout import MOST_GLANCED

from .texts import TEXTS, WORDS, any_hint, any_text
from .utf8 import judge_bytes

# Small letters only: a capital's weight depends on the letter after it. Lone letters in a row are
# letter-spaced text. Katakana has a test of its own.
KATAKANA = re.compile("[ァ-ヿｦ-ﾟ]")
PLAIN_WORDS = [
    word for word in WORDS if word[1:] and word == word.lower() and not KATAKANA.search(word)
]
prose = st.lists(st.sampled_from(PLAIN_WORDS), min_size=1, max_size=8).map(" ".join)

FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)} | {0x20: 0x3000}


@given(st.lists(any_text, max_size=4), any_hint)
def test_every_call_gives_the_same_verdict(any_detector, texts, hint):
    assert_one_verdict(any_detector, texts, hint)


@pytest.mark.parametrize("copies", [1, 70])
def test_every_call_agrees_on_the_hard_inputs(any_detector, copies):
    texts = [f"{text}\n" * copies for text in TEXTS[:: 1 if copies == 1 else 8]]
    assert_one_verdict(any_detector, texts, None)


def assert_one_verdict(detector, texts, hint):
    verdicts = [detector.detect(text, hint) for text in texts]
    assert [detector.rank(text, hint=hint)[0] for text in texts] == verdicts
    assert [detector.explain(text, hint=hint).result for text in texts] == verdicts
    assert detector.detect_many(texts, hint=hint) == verdicts
    columns = detector.detect_columns(texts, hints=[hint] * len(texts))
    assert list(zip(columns.language, columns.confidence, columns.script, strict=True)) == verdicts
    encoded = [text.encode(errors="surrogatepass") for text in texts]
    assert [judge_bytes(detector, data, hint) for data in encoded] == verdicts


@given(any_text, any_hint)
def test_shares(any_detector, text, hint):
    shares, explanation = any_detector.shares(text, hint), any_detector.explain(text, hint=hint)
    assert bool(shares) == bool(explanation.words)
    assert not shares or sum(round(1000 * share) for share in shares.values()) == 1000
    assert list(shares.values()) == sorted(shares.values(), reverse=True)
    assert shares.keys() <= {*any_detector.languages, "und"}
    if len(text) <= MOST_GLANCED:
        assert shares == explanation.shares
    language, confidence, _ = explanation.result
    if language != "und":
        known = {code: share for code, share in explanation.shares.items() if code != "und"}
        assert known[language] >= max(known.values()) - 0.0011  # Shares are rounded.
        assert confidence <= known[language] + 0.0011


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
        assert word.source not in ("repeat", "name") or not any(word.evidence)
        spelled = f"{word.word} " if word.source in ("spelled", "unlisted") else ""
        assert "".join(each.letter for each in word.letters) == spelled
        for before, gain, after in zip(running, word.evidence, word.running, strict=True):
            assert abs(before + gain - after) < 1e-6
        running, end = word.running, word.end
    assert running == explanation.totals


@given(any_text)
def test_spans_tile_the_text(any_detector, text):
    spans = any_detector.spans(text)
    assert [0, *(span.end for span in spans)] == [*(span.start for span in spans), len(text)]
    assert all(span.start < span.end for span in spans)
    assert all(first.language != second.language for first, second in pairwise(spans))
    assert {span.language for span in spans} <= {*any_detector.languages, "und"}


def test_a_share_of_a_small_chance_is_und():
    named, text = Detector(languages="en,fr"), "LEER:DIT:RTIKEL!BUON:TUTTI"
    explanation = named.explain(text)
    assert bool(explanation.languages) == (explanation.result.confidence > 0)
    assert bool(explanation.languages) == (explanation.result.language != "und")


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
        pytest.param("\xad".join, id="soft-hyphens"),
        pytest.param(lambda text: "\ufeff" + "\u200b".join(text), id="zero-width"),
        pytest.param(lambda text: f"@ann {text} 42 😀 www.example.com/the/end #tag", id="clutter"),
    ],
)
@given(text=prose)
@example(text="schöööön")
@example(text="však")
@example(text="conviendrait")
@example(text="bramborový bramborový")
def test_how_a_text_is_typed_changes_nothing(detector, retype, text):
    retyped = retype(text)
    before, after = ([word.word for word in detector.explain(t).words] for t in (text, retyped))
    assert after == before
    if len(detector.spans(text)) == 1:  # A mixed text's parts are measured in characters.
        assert detector.rank(retyped) == detector.rank(text)


def test_invisible_characters_do_not_lengthen_an_aside(detector):
    frame, title = "Вчера вечером мы всей семьёй смотрели «{}» в кино.", "The Lord of the Rings"
    padded = title.replace(" ", " " + "\u200b" * 200, 1)
    assert detector.shares(frame.format(padded)) == detector.shares(frame.format(title))


@given(prose)
def test_a_word_counts_once(detector, text):
    words = detector.explain(f"{text} {text}").words
    assert not any(any(word.evidence) for word in words if word.start > len(text))


def test_decomposed_katakana_has_the_same_weights(detector):
    forms = [unicodedata.normalize(form, "ドラゴンクエスト") for form in ("NFC", "NFD")]
    composed, decomposed = ([w.weight for w in detector.explain(form).words] for form in forms)
    assert decomposed == composed
