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
    explanation = classifier.detector.explain(text, LEADERS)
    assert curve["offsets"] == (list(range(len(text) + 1)) if explanation.languages else [])
    assert tuple(curve["languages"]) == explanation.languages
    for end, running in {word.end: word.running for word in explanation.words}.items():
        assert not running or curve["scores"][end] == pytest.approx(running, abs=ROUNDING)


def test_inside_a_word_the_full_curve_adds_what_the_letters_so_far_say_alone(classifier):
    text, detector = "we rentrerons demain", classifier.detector
    curve = sketch(classifier, text)["models"][-1]
    languages, scores = curve["languages"], curve["scores"]
    for word in detector.explain(text).words:
        for end in range(word.start + 1, word.end):
            alone = detector.explain(text[word.start : end], len(detector.languages), languages)
            gains = dict(zip(alone.languages, alone.words[0].evidence, strict=True))
            added = [now - then for now, then in zip(scores[end], scores[word.start], strict=True)]
            assert added == pytest.approx([gains[code] for code in languages], abs=2 * ROUNDING)


def test_a_line_is_flat_through_another_script_though_its_language_is_also_romanised(classifier):
    text = "Завтра мы пойдём в библиотеку, а потом в театр. We were very late that day."
    curve = sketch(classifier, text)["models"][-1]
    assert curve["languages"][0] == "ru"
    assert len({scores[0] for scores in curve["scores"][text.index("We") :]}) == 1


def test_a_line_is_flat_inside_a_word_that_was_not_spelled(classifier):
    text = "Wczoraj wieczorem długo rozmawialiśmy o książkach i blorptastykach"
    drawn = sketch(classifier, text)
    start, end, source, *_ = drawn["words"][-1]
    assert source == "unlisted"
    scores = drawn["models"][-1]["scores"]
    assert scores[start:end] == [scores[start]] * (end - start)


def test_a_long_text_has_few_points_and_still_ends_at_its_totals(classifier):
    text = (
        " ".join(f"the {a}{b}{c}" for a in "bcdfglmnpr" for b in "aeiou" for c in "bcdfglmnprst")
        * 3
    )
    drawn = sketch(classifier, text)["models"]
    assert all(500 < len(model["offsets"]) <= 1002 for model in drawn)
    totals = classifier.detector.explain(text).totals
    assert drawn[-1]["scores"][-1][0] == pytest.approx(totals[0], abs=ROUNDING)


def test_the_curve_of_a_sampled_text_reaches_its_end(classifier):
    text = "The lighthouse keeper wrote home every Thursday. " * 200
    assert sketch(classifier, text)["models"][-1]["offsets"][-1] == len(text)


def test_a_language_of_the_text_is_charted_however_far_it_trails(classifier):
    text = "Завтра мы пойдём в библиотеку, а потом в театр и в музей. We were very late that day."
    drawn = sketch(classifier, text)
    full = drawn["models"][-1]
    assert list(full["languages"][:2]) == ["ru", "en"] == [code for code, _ in drawn["shares"]]
    assert full["scores"][-1][1] == min(full["scores"][-1])
    evidence = [word[-1][full["languages"].index("en")] for word in drawn["words"]]
    assert evidence[0] == 0 < evidence[-1]
    for place, (prior, total) in enumerate(zip(full["scores"][0], full["scores"][-1], strict=True)):
        added = sum(word[-1][place] for word in drawn["words"])
        assert prior + added == pytest.approx(total, abs=0.1)
