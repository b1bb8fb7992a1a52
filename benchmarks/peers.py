"""Other identifiers, behind the methods of `measures.Ours`, with their codes turned into ours."""

import hashlib
import json
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from importlib.metadata import version
from pathlib import Path

from measures import Answer, Spans

from langid_ngram.tags import code_for, language_name, parse_tag

# Codes of a standard variety or a group, where the test sets have the language's. heliport has one
# answer for Bosnian, Croatian and Serbian, which is credited to Croatian.
_CODES = {
    "ayr": "ay", "bh": "bho", "fuv": "ff", "gaz": "om", "gug": "gn", "hbs": "hr", "kmr": "ku",
    "knc": "kr", "pbt": "ps", "un": "und", "uzn": "uz", "zxx": "und",
}  # fmt: skip


@cache
def _ours(code: str) -> str:
    language = parse_tag(_CODES.get(code, code))[0]
    return language if language_name(language) != language else code_for(language) or language


class Peer:
    """Answers None for what it cannot do. Answers are kept in `folder`, since some are slow."""

    name: str
    package: str
    takes_candidates = True

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def detect(
        self, texts: list[str], languages: Sequence[str] | None = None
    ) -> list[Answer] | None:
        if languages and not self.takes_candidates:
            return None

        def answers() -> list[Answer]:
            detect = self._detector(languages)
            return [_unless_it_raises(detect, text) for text in texts]

        kept = self._kept(["detect", texts, languages], answers)
        return [(_ours(code), confidence, None) for code, confidence in kept]

    def _detector(self, languages: Sequence[str] | None) -> Callable[[str], Answer]:
        """A function that gives a text's code and confidence."""
        raise NotImplementedError

    def _kept(self, request: object, answer: Callable[[], list]) -> list:
        digest = hashlib.sha256(json.dumps(request).encode()).hexdigest()[:16]
        path = self._folder / f"{self.package}-{version(self.package)}-{digest}.json"
        if not path.exists():
            path.write_text(json.dumps(answer()))
        return json.loads(path.read_text())


def _unless_it_raises(detect: Callable[[str], Answer], text: str) -> Answer:
    try:
        return detect(text)
    except Exception:  # Each has its own error for dirty text, which counts as a wrong answer.
        return "error", 0.0


class Lingua(Peer):
    name, package = "Lingua", "lingua-language-detector"

    def spans(self, texts: list[str], languages: Sequence[str] | None = None) -> list[Spans]:
        def answers() -> list[Spans]:
            find = self._build(languages).detect_multiple_languages_of
            return [
                [(s.start_index, s.end_index, self._code(s.language)) for s in find(text)]
                for text in texts
            ]

        return self._kept(["spans", texts, languages], answers)

    def _detector(self, languages: Sequence[str] | None) -> Callable[[str], Answer]:
        rank = self._build(languages).compute_language_confidence_values

        def detect(text: str) -> Answer:
            first, second = rank(text)[:2]  # Its `detect_language_of` gives None on a tie.
            return self._code(first.language) if first.value > second.value else "und", first.value

        return detect

    def _build(self, languages: Sequence[str] | None):
        from lingua import Language, LanguageDetectorBuilder

        chosen = [each for each in Language.all() if not languages or self._code(each) in languages]
        return LanguageDetectorBuilder.from_languages(*chosen).build()

    @staticmethod
    def _code(language) -> str:
        return language.iso_code_639_1.name.lower()


class Eldc(Peer):
    name = package = "eldc"

    def _detector(self, languages: Sequence[str] | None) -> Callable[[str], Answer]:
        import eldc

        eldc.init()
        detector = eldc.instance()
        detector.set_languages([c for c in eldc.LANGUAGES if _ours(c) in (languages or ())])
        return lambda text: (detector.detect(text), None)


class Heliport(Peer):
    name = package = "heliport"
    takes_candidates = False

    @cached_property
    def _identifier(self):
        from heliport import Identifier

        return Identifier()

    def _detector(self, languages: Sequence[str] | None) -> Callable[[str], Answer]:
        # Its default is `und` when unsure, which would count as wrong.
        identify = self._identifier.identify
        return lambda text: (identify(text, ignore_confidence=True), None)


class Cld2(Peer):
    name = package = "pycld2"
    takes_candidates = False

    def _detector(self, languages: Sequence[str] | None) -> Callable[[str], Answer]:
        import pycld2

        return lambda text: (pycld2.detect(text, bestEffort=True)[2][0][1], None)


class Langid(Peer):
    name = package = "py3langid"

    def _detector(self, languages: Sequence[str] | None) -> Callable[[str], Answer]:
        identifier = self._identifier
        identifier.set_languages(None)
        if languages:
            identifier.set_languages([c for c in identifier.nb_classes if _ours(c) in languages])

        def detect(text: str) -> Answer:
            code, confidence = identifier.classify(text)
            return code, float(confidence)

        return detect

    @cached_property
    def _identifier(self):
        from py3langid.langid import MODEL_FILE, LanguageIdentifier

        return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
