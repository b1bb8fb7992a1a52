from collections import Counter
from statistics import fmean
from unicodedata import normalize

import pytest
from hypothesis import given
from hypothesis import strategies as st

from langid_ngram.training.evaluation import Outcome, calibrate, evaluation, length_group

OUTCOMES = st.builds(
    Outcome,
    st.sampled_from(["de", "en", "fr", "und"]),
    st.sampled_from(["en", "fr", "it", "und"]),
    st.integers(0, 5),
    st.sampled_from([0.05, 0.3, 0.89, 0.9, 0.99, 0.999]),
)


def share(truths):
    return fmean(list(truths) or [0])


@given(st.lists(OUTCOMES, min_size=1))
def test_figures_follow_their_definitions(outcomes):
    result = evaluation("full", (), Counter(outcomes))
    assert [one.language for one in result.by_language] == sorted({o.language for o in outcomes})
    for code, _, *found in result.by_language:
        recall = share(one.answer == code for one in outcomes if one.language == code)
        answers = [one.language == code for one in outcomes if one.answer == code]
        precision = share(answers)
        f1 = 2 * precision * recall / (precision + recall or 1)
        false_positives = share(one.answer == code for one in outcomes if one.language != code)
        assert found == pytest.approx([recall, len(answers), precision, f1, false_positives])
    assert result.macro_f1 == fmean(one.f1 for one in result.by_language)
    for least, texts, coverage, precision in result.thresholds:
        kept = [one for one in outcomes if one.answer != "und" and one.confidence >= least]
        assert (texts, coverage) == (len(kept), len(kept) / len(outcomes))
        assert precision == (share(one.answer == one.language for one in kept) if kept else None)


def test_calibration_error():
    answers = Counter({(0.8, True): 6, (0.8, False): 2, (0.3, True): 2})
    error, bins = calibrate(answers)
    assert [(bin.low, bin.texts, bin.accuracy) for bin in bins] == [(0.3, 2, 1), (0.8, 8, 0.75)]
    assert error == pytest.approx((8 * 0.05 + 2 * 0.7) / 10)


def test_a_texts_length_is_the_same_however_its_letters_are_composed():
    assert length_group(normalize("NFD", "안녕하세요 여러분")) == length_group("123456789")
