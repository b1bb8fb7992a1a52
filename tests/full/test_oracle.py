"""The kernel against the naive model in oracle.py."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from langid_ngram import Detector
from langid_ngram.full.model import BUNDLED

from .oracle import Oracle
from .texts import WORDS
from .tiny import SYLLABLES, made_up_text

# Nothing here can look like markup: there is no digit or sign, and a space precedes a capital.
PIECES = [
    *" \n,!abeinoßéяіоαςअि्中国のー한กเبَשָᚠﬃ𝐚😀\xad\u200b\u0336\ud800",
    *("ce\u0301", "ce\u0323\u0301", "ci\u0307", "cq\u0301\u0301", "лу\u0301", " \u0301"),
    *(" A", " İ", " Ж", " THE ", ". ", "ooo", "abcdefghijklmnopqrstuvwxyz"),
]
plain_text = st.one_of(
    st.lists(st.sampled_from(PIECES), max_size=30).map("".join),
    st.lists(st.sampled_from([w for w in WORDS if w[1:].islower()]), max_size=6).map(" ".join),
)


def assert_agree(detector, oracle, text):
    expected, explanation = oracle.rank(text), detector.explain(text, k=5)
    assert explanation.totals == pytest.approx(
        [dict(entry[:2] for entry in expected)[language] for language in explanation.languages]
    )
    assert explanation.totals == pytest.approx([score for _, score, _ in expected[:5]])
    # The kernel rounds down, approximates exp, and may differ on a rival right at the horizon.
    confidences = [result.confidence for result in detector.rank(text, 5)][: len(expected) or 1]
    assert confidences == pytest.approx([p for _, _, p in expected[:5]] or [0], abs=0.02)


@pytest.fixture(scope="module")
def oracle():
    return Oracle(BUNDLED)


@pytest.fixture(scope="module", params=[None, ("en", "fr"), ("ru", "sr", "zh")], ids=str)
def rivals(request):
    return Detector(languages=request.param), Oracle(BUNDLED, request.param)


@settings(max_examples=500)
@given(plain_text)
def test_scanner(detector, oracle, text):
    found = [(w.start, w.end, w.word, 2 * w.weight) for w in detector.explain(text).words]
    assert found == [(w.start, w.end, w.form, w.weight) for w in oracle.words(text)]


@given(st.text("abcdefghijklmnopqrstuvwxyzéøł", min_size=9, max_size=32))
@example("ałøbsa")  # By chance, one of its n-grams has matched a row of another script.
def test_spelling(detector, oracle, text):
    explanation = detector.explain(text)
    for word, scanned in zip(explanation.words, oracle.words(text), strict=True):
        if word.source == "spelled":
            spelled = {oracle.varieties[n][0]: s / 10 for n, s in oracle.spell(scanned).items()}
            sums = [sum(each) for each in zip(*(x.scores for x in word.letters), strict=True)]
            assert sums == pytest.approx([spelled[code] for code in explanation.languages])


@settings(max_examples=200)
@given(plain_text)
def test_scores_and_confidences(rivals, text):
    assert_agree(*rivals, text)


def test_a_text_of_several_blocks(rivals):
    words = [word for word in WORDS if word.islower()][::4]
    assert_agree(*rivals, " ".join(f"{word}. {word.title()} Again" for word in words))


@pytest.mark.parametrize("tag", SYLLABLES)
def test_a_trained_model(tiny_model, tag):
    detector, oracle = Detector(model=tiny_model), Oracle(tiny_model)
    for word in made_up_text(tag, 3, seed=1).split():
        assert_agree(detector, oracle, word)
