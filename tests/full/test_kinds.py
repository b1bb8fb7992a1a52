"""The kinds of text that language identifiers are known to get wrong."""

import pytest

from langid_ngram import Detector

from .texts import CASES, CONFIDENCE_CASES

STILL_WRONG = {
    "Витамин C полезен": "it is Bulgarian too, and the prior is too weak to decide",
    "погода на завтра": "it is Ukrainian too, whose list gives each word a little more",
    "واش نتا مزيان؟ بغيت نمشي دابا للدار حيت عييت بزاف": "Algerian Arabic takes it",
}


def parameter(number, case):
    reason = STILL_WRONG.get(case["text"])
    marks = [pytest.mark.xfail(reason=reason, strict=True)] if reason else []
    return pytest.param(case, id=f"{case['kind']}-{number}", marks=marks)


@pytest.mark.parametrize("case", [parameter(*each) for each in enumerate(CASES)])
def test_hard_input(detector, case):
    if "among" in case:  # The text is in none of them, so doubt is as good as `und`.
        assert Detector(languages=case["among"]).detect(case["text"]).confidence < 0.5
    else:
        language, _, script = detector.detect(case["text"])
        assert case["expect"] in (language, f"{language}-{script}")


@pytest.mark.parametrize("case", [parameter(*each) for each in enumerate(CONFIDENCE_CASES)])
def test_hard_input_for_the_confidence(detector, case):
    named = Detector(languages=case["languages"]) if "languages" in case else detector
    language, confidence, _ = result = named.detect(case["text"])
    assert language in case["expect"] or confidence <= case.get("max_confidence", -1), result
    assert confidence <= case.get("never_above", 1), result
