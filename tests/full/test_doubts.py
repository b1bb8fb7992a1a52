"""`explain` says in plain words why a confidence is low."""

import pytest

from langid_ngram import Detector

from ..training.languages import invented
from .texts import PAGES, TEXTS


@pytest.mark.parametrize(
    ("options", "text", "kind", "words"),
    [
        ({"languages": "es,pt"}, "casa", "rival", ["Spanish", "Portuguese", "close rival"]),
        ({}, PAGES["en"] + PAGES["ru"], "mix", ["% English", "% Russian"]),
        ({"languages": "en,fr"}, PAGES["de"], "candidates", ["not a candidate", "German"]),
        ({"languages": "en,fr"}, PAGES["ru"], "candidates", ["another language"]),
        ({"languages": "ru,uk"}, "Les enfants jouent ici", "candidates", ["another language"]),
        ({"languages": "zh"}, "obrigado", "candidates", ["another language"]),
        ({}, "asdfghjkl qwertyuiop zxcvbnm", "noise", ["random keys"]),
        ({}, "12 345", "no-words", ["no words"]),
        ({"min_confidence": 0.99}, "hotel", "threshold", ["below the least"]),
        (
            {},
            ". ".join(invented("qaa", 4)),
            "fit",
            ["poorly"],
        ),
    ],
    ids=lambda value: str(value)[:20],
)
def test_each_kind_of_doubt(options, text, kind, words):
    explanation = Detector(**options).explain(text)
    assert explanation.result.confidence < 0.9
    assert all(word in dict(explanation.doubts)[kind] for word in words)


def test_a_clear_text_has_none(detector):
    assert not any(detector.explain(page).doubts for page in PAGES.values())


def test_a_low_confidence_always_has_a_reason(any_detector):
    for text in TEXTS:
        explanation = any_detector.explain(text)
        assert explanation.doubts or explanation.result.confidence >= 0.85, text
        assert not explanation.doubts or explanation.result.confidence < 0.999, text
