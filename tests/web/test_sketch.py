import pytest
from hypothesis import given
from hypothesis import strategies as st

from langid_ngram.classification.classifier import Classifier
from langid_ngram.letters.folding import fold
from langid_ngram.web.sketch import LEADERS, sketch

ROUNDING = 0.0051


@pytest.fixture(scope="module")
def classifier():
    return Classifier()


@given(st.text("abeéßœ\u0301 ,🙂", min_size=1, max_size=30))
def test_a_letter_curve_is_the_score_of_each_start_of_the_text(classifier, text):
    for model, curve in zip(
        classifier.letter_models, sketch(classifier, text)["models"], strict=False
    ):
        for offset, scores in zip(curve["offsets"], curve["scores"], strict=True):
            totals = model.verdict(fold(text[:offset])).scores or [0] * len(model.languages)
            expected = [totals[model.languages.index(code)] for code in curve["languages"]]
            assert scores == pytest.approx(expected, abs=ROUNDING)
        assert curve["offsets"] in ([], list(range(len(text) + 1)))


@given(st.text("abeéßœ\u0301AB' ,<>@🙂の日я", min_size=1, max_size=30))
def test_the_full_curve_has_each_character_and_meets_each_words_running_score(classifier, text):
    curve = sketch(classifier, text)["models"][-1]
    explanation = classifier.detector.explain(text, len(classifier.detector.languages))
    assert curve["offsets"] == (list(range(len(text) + 1)) if explanation.languages else [])
    places = [explanation.languages.index(code) for code in curve["languages"]]
    for end, running in {word.end: word.running for word in explanation.words if places}.items():
        expected = [running[place] for place in places]
        assert curve["scores"][end] == pytest.approx(expected, abs=ROUNDING)


def test_inside_a_word_the_full_curve_is_the_score_of_the_text_so_far(classifier):
    text = "we rentrerons demain"
    curve = sketch(classifier, text)["models"][-1]
    for offset, scores in enumerate(curve["scores"][1:], 1):
        so_far = classifier.detector.explain(text[:offset], len(classifier.detector.languages))
        totals = dict(zip(so_far.languages, so_far.totals, strict=True))
        assert scores == pytest.approx([totals[code] for code in curve["languages"]], abs=ROUNDING)


def test_a_long_text_has_few_points_and_still_ends_at_its_totals(classifier):
    text = (
        " ".join(f"the {a}{b}{c}" for a in "bcdfglmnpr" for b in "aeiou" for c in "bcdfglmnprst")
        * 3
    )
    drawn = sketch(classifier, text)["models"]
    assert all(500 < len(model["offsets"]) <= 1002 for model in drawn)
    totals = classifier.detector.explain(text).totals
    assert drawn[-1]["scores"][-1][0] == pytest.approx(totals[0], abs=ROUNDING)


def test_a_language_of_the_text_is_charted_however_far_it_trails(classifier):
    text = "Завтра мы пойдём в библиотеку, а потом в театр и в музей. We were very late that day."
    assert "en" not in classifier.detector.explain(text, LEADERS).languages
    drawn = sketch(classifier, text)
    full = drawn["models"][-1]
    assert full["languages"][0] == "ru"
    evidence = [word[-1][full["languages"].index("en")] for word in drawn["words"]]
    assert evidence[0] == 0 < evidence[-1]
    for place, (prior, total) in enumerate(zip(full["scores"][0], full["scores"][-1], strict=True)):
        added = sum(word[-1][place] for word in drawn["words"])
        assert prior + added == pytest.approx(total, abs=0.1)
