"""A filter for datatrove, with the options and the metadata of its own `LanguageFilter`."""

from collections.abc import Iterable

from datatrove.data import Document
from datatrove.pipeline.filters.base_filter import BaseFilter
from datatrove.pipeline.writers.disk_base import DiskWriter

from langid_ngram import Detector
from langid_ngram.errors import InputError
from langid_ngram.full.results import Variety
from langid_ngram.full.varieties import by_language, varieties_covered
from langid_ngram.tags import UNDETERMINED, split_tags, unknown_language


class LanguageFilter(BaseFilter):  # type: ignore[misc]
    """Keeps the documents in `languages`, or in any, whose confidence reaches the threshold.

    `languages` does not restrict the candidates: a `detector` of your own does. With `label_only`,
    every document is kept.
    """

    name = "🌍 Language ID (langid-ngram)"

    def __init__(
        self,
        languages: str | Iterable[str] | None = None,
        language_threshold: float = 0.65,
        exclusion_writer: DiskWriter | None = None,
        *,
        label_only: bool = False,
        detector: Detector | None = None,
    ) -> None:
        super().__init__(exclusion_writer)
        if not 0 <= language_threshold <= 1:
            raise InputError(f"language_threshold must be from 0 to 1, not {language_threshold}")
        self.languages = None if languages is None else split_tags(languages)
        self.language_threshold = language_threshold
        self.label_only = label_only
        self.detector = detector or Detector()
        self._kept = None if self.languages is None else _covered(self.languages, self.detector)

    def filter(self, doc: Document) -> bool | tuple[bool, str]:
        language, confidence, script = self.detector.detect(doc.text or "")
        doc.metadata.update(language=language, language_script=script, language_score=confidence)
        if self.label_only:
            return True
        if language == UNDETERMINED:
            return False, "no_language"
        if self._kept is not None and (language, script) not in self._kept:
            return False, "other_language"
        return confidence >= self.language_threshold or (False, "low_confidence")


def _covered(tags: list[str], detector: Detector) -> list[Variety]:
    if not tags:
        raise InputError("languages names no language: give it tags such as en, or None for all")
    candidates = set(detector.languages)
    known = by_language(one for one in detector.varieties if one.language in candidates)
    for tag in tags:
        if not varieties_covered(tag, known):
            raise unknown_language(tag, candidates)
    return [variety for tag in tags for variety in varieties_covered(tag, known)]
