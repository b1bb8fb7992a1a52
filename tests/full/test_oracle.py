"""The kernel against the naive model in oracle.py."""

import random
import re

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from langid_ngram import Detector

from .oracle import LEAST_CHANCE, NAT, SURE, Oracle
from .texts import PAGES, SMALL_LANGUAGES, WORDS
from .tiny import SYLLABLES, made_up_text

# Nothing here can look like markup: there is no digit or sign, and a space precedes a capital.
PIECES = [
    *" \n,!abeinoßéяіоαςअि्中国のーカ한กเبَשָᚠﬃ𝐚😀\xad\u200b\u0336\ud800",
    *("ce\u0301", "ce\u0323\u0301", "ci\u0307", "cq\u0301\u0301", "лу\u0301", " \u0301"),
    *(" A", " İ", " Ж", " THE ", ". ", "ooo", "abcdefghijklmnopq", "ドラゴン"),
]
SENTENCES = [
    sentence.split()
    for text in (*PAGES.values(), *SMALL_LANGUAGES.values())
    for sentence in text.split(". ")
]
odd_text = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)
plain_text = st.one_of(
    odd_text,
    st.lists(st.sampled_from([w for w in WORDS if w[1:].islower()]), max_size=3).map(" ".join),
    st.builds(
        lambda words, start, count: " ".join(words[start : start + count]),
        st.sampled_from(SENTENCES),
        st.integers(0, 5),
        st.integers(1, 20),
    ),
)
# The kernel rounds down to hundredths, and its `exp` is right to within 6%.
TOLERANCE = 0.03
OPTIONS = [
    {},
    {"languages": "en,fr"},
    {"languages": "ru,sr,zh"},
    {"languages": "de"},
    {"languages": ",".join(["es", *SMALL_LANGUAGES])},
    {"priors": {"nl": 9, "sr": 1}},
    {"languages": "pt,es,it", "priors": {"it": 1, "pt": 3}},
]


def is_in_scope(tally):
    return not tally.may_lack_spaces() and not tally.may_be_mixed()


def assert_agree(detector, tally, text, hint=None):
    explanation, chances = detector.explain(text, 5, hint), tally.chances()
    spelled = [word.start for word in explanation.words if word.source == "spelled"]
    assert spelled == [word.start for word in tally.spelled]
    best = next(iter(chances.values()), 0)
    if explanation.result.language == "und":
        assert best < 1.2 * LEAST_CHANCE
        return
    languages = tally.oracle.languages
    assert explanation.result.language == languages[tally.leader]
    assert explanation.totals[0] == pytest.approx(tally.total(tally.leader) / NAT)
    for language, total in zip(explanation.languages, explanation.totals, strict=True):
        classes = [n for n in tally.oracle.answers if languages[n] == language]
        assert round(total * NAT) in map(tally.total, classes)
    if abs(tally.lead) / tally.temperature == pytest.approx(SURE, rel=0.03):
        return  # The kernel's temperature is rounded, so it may fall on the other side.
    ranked = detector.rank(text, 5, hint)
    confidences = [result.confidence for result in ranked]
    own = [min(chances[result.language], best) for result in ranked]
    highest = sorted([min(chance, best) for chance in chances.values()] + [0] * 5, reverse=True)
    assert confidences == pytest.approx(own, abs=TOLERANCE)
    assert confidences == pytest.approx(highest[: len(ranked)], abs=TOLERANCE)


@pytest.fixture(scope="module")
def oracle():
    return Oracle()


@pytest.fixture(scope="module", params=OPTIONS, ids=str)
def rivals(request):
    return Detector(**request.param), Oracle(**request.param)


@settings(max_examples=400)
@given(odd_text)
def test_scanner(detector, oracle, text):
    tally, found = oracle.judge(text), detector.explain(text).words
    assume(not tally.may_lack_spaces())
    assert [(w.start, w.end, w.word) for w in found] == [word[:3] for word in tally.words]
    if not tally.may_be_mixed():  # An aside has no weight.
        assert [2 * word.weight for word in found] == [word.weight for word in tally.words]


@given(st.text("abcdefghijklmnopqrstuvwxyzéøł", min_size=9, max_size=19))
@example("ałøbsa")
def test_spelling(rivals, text):
    detector, oracle = rivals
    explanation = detector.explain(text)
    for word, scanned in zip(explanation.words, oracle.scanner.words(text), strict=True):
        sums = [sum(each) for each in zip(*(x.scores for x in word.letters), strict=True)]
        for language, nats in zip(explanation.languages, sums, strict=False):
            classes = oracle.tables.scripts[scanned.script].classes
            own = [class_ for class_ in classes if oracle.languages[class_] == language]
            assert round(10 * nats) in oracle.tables.spell(scanned, own).values()


@settings(max_examples=120)
@given(plain_text, st.sampled_from([None, None, "pt", "sr", "fr", *list(SMALL_LANGUAGES)[:1]]))
def test_scores_and_confidences(rivals, text, hint):
    detector, oracle = rivals
    tally = oracle.judge(text, hint)
    assume(is_in_scope(tally))
    assert_agree(detector, tally, text, hint)


def test_minor_classes_lead(detector, oracle):
    texts = [
        " ".join(words[start : start + count])
        for words in map(str.split, SMALL_LANGUAGES.values())
        for start in range(len(words))
        for count in (1, 2, 3, 20)
    ]
    tallies = {text: oracle.judge(text) for text in texts}
    plain = {text: tally for text, tally in tallies.items() if is_in_scope(tally)}
    assert sum(tally.leader in oracle.tables.minors for tally in plain.values()) >= 30
    for text, tally in plain.items():
        assert_agree(detector, tally, text)


def test_a_text_whose_scores_outgrow_16_bits(detector, oracle):
    tallies = {page: oracle.judge(page) for page in PAGES.values()}
    plain = {page: tally for page, tally in tallies.items() if is_in_scope(tally)}
    assert max(len(tally.counted) for tally in plain.values()) > 80
    for page, tally in plain.items():
        assert_agree(detector, tally, page)


@pytest.mark.parametrize("model", ["tiny_model", "format_1_model"])
@pytest.mark.parametrize("languages", [None, "qaa,qae"])
def test_a_trained_model(request, model, languages):
    options = {"model": request.getfixturevalue(model), "languages": languages}
    detector, oracle, chance = Detector(**options), Oracle(**options), random.Random(1)
    compared = 0
    for tag in SYLLABLES:
        words = re.findall(r"\w+", made_up_text(tag, 30, seed=1))
        for count in (1, 1, 1, 1, 2, 2, 3, 4, 8, 150):
            text, hint = " ".join(chance.sample(words, count)), chance.choice([None, "qaa", "qae"])
            if is_in_scope(tally := oracle.judge(text, hint)):
                assert_agree(detector, tally, text, hint)
                compared += 1
    assert compared > 50
