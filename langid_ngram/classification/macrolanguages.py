"""Scoring against labels that name macrolanguages."""

from collections.abc import Collection, Mapping
from copy import copy
from typing import cast

from langid_ngram import Detector
from langid_ngram.classification.classifier import Classifier
from langid_ngram.full.results import Result
from langid_ngram.tags import members_of, names_one_language, parse_tag


def merged_members(labels: Mapping[str, str], candidates: Collection[str]) -> dict[str, str]:
    """The macrolanguage that each member's answers count as. `labels` has each label's language.

    Labels that also name one of its members, even as `arb`, tell them apart, so none is merged.
    """
    languages = set(labels.values())
    narrow = {language for label, language in labels.items() if names_one_language(label)}
    # An older model may hold a code that a label no longer keeps, such as `kmr`.
    renamed = {code: own for code in candidates if (own := parse_tag(code)[0]) != code}
    return renamed | {
        member: language
        for language in languages - narrow
        if languages.isdisjoint(members_of(language))
        for member in members_of(language)
        if member in candidates
    }


def merging(classifier: Classifier, merged: dict[str, str]) -> Classifier:
    """For scoring: one whose full model keeps its hint, and answers a member as `merged` says."""
    scored = copy(classifier)
    scored.detector = cast(Detector, _Merging(classifier, merged))
    return scored


class _Merging:
    def __init__(self, classifier: Classifier, merged: dict[str, str]) -> None:
        detector = self._detector = classifier.detector
        self._hint, self._merged = classifier.hint, merged
        self.languages = tuple(sorted({merged.get(code, code) for code in detector.languages}))

    def detect(self, text: str) -> Result:
        language, confidence, script = self._detector.detect(text, self._hint)
        return Result(self._merged.get(language, language), confidence, script)
