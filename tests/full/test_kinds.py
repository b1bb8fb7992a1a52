"""The kinds of text that language identifiers are known to get wrong."""

import pytest

from langid_ngram import Detector

from .texts import CASES

STILL_WRONG = {
    "ㅁㄴㅇㄹㅁㄴㅇㄹ": "a script with one language has no model of mashing",
    "Витамин C полезен": "it is Bulgarian too, and the prior is too weak to decide",
    "for(i=0;i<n;i++){x[i]=y[i];}": "keywords and variables between brackets count as words",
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
