"""The kinds of text that language identifiers are known to get wrong."""

import pytest

from langid_ngram import Detector

from .texts import CASES

STILL_WRONG = {
    "¯\\_(ツ)_/¯": "one kana is taken for a word",
    "ー・ー・ー": "the length mark is taken for a word",
    "I met Nguyễn Thị Phương and Björk Guðmundsdóttir.": "each part of a name counts",
    "用Visual Studio Code写Python": "each part of a name counts",
    "Plеаsе vеrify yоur аccоunt bеfоre the end of the day": "a look-alike makes a word Cyrillic",
    "ㅁㄴㅇㄹㅁㄴㅇㄹ": "a script with one language has no model of mashing",
    "大韓民國은 民主共和國이다": "Korean earns nothing from Han",
    "日语里的“ありがとう”是谢谢的意思": "each quoted kana counts as a word",
    "我最喜欢的动画是《ドラえもん》": "each quoted kana counts as a word",
    "本人確認書類の提出期限": "many Han that lean to Chinese outweigh one kana",
    "Витамин C полезен": "it is Bulgarian too, and the prior is too weak to decide",
    "погода на завтра": "it is Ukrainian too, and the prior is too weak to decide",
    "не знаю": "it is Ukrainian too, and the prior is too weak to decide",
    "aku nggak tahu dia lagi di mana": "Indonesian slang scores well as Malay",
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
