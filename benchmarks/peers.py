"""Other identifiers, behind the methods of `measures.Ours`, with their codes turned into ours."""

import hashlib
import json
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache, cached_property
from importlib.metadata import version
from pathlib import Path

from measures import Answer, Candidates, Shares, Spans, Unsupported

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
    """Raises `Unsupported` for what it cannot do. Answers are kept in `folder`: some are slow."""

    name: str
    package: str
    takes_candidates = True

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @cached_property
    def languages(self) -> list[str]:
        return sorted(set(map(_ours, self._kept(["languages"], self._codes))))

    def detect(
        self, texts: list[str], languages: Candidates = None, hints: list[str] | None = None
    ) -> list[Answer]:
        if languages and not self.takes_candidates:
            raise Unsupported

        def plain() -> list[Answer]:
            detect = self._detector(languages)
            return [_unless_it_raises(detect, text) for text in texts]

        if hints:
            kept = self._kept(["hinted", texts, hints], lambda: self._hinted(texts, hints))
        else:
            kept = self._kept(["detect", texts, languages], plain)
        return [(_ours(code), confidence, None) for code, confidence in kept]

    def spans(self, texts: list[str], languages: Candidates = None) -> list[Spans]:
        raise Unsupported

    def shares(self, texts: list[str]) -> list[Shares]:
        raise Unsupported

    def _codes(self) -> list[str]:
        """Only those that give a confidence or spans are asked."""
        raise Unsupported

    def _hinted(self, texts: list[str], hints: list[str]) -> list[Answer]:
        raise Unsupported

    def _detector(self, languages: Candidates) -> Callable[[str], Answer]:
        """A function that gives a text's code, and its confidence or None."""
        raise NotImplementedError

    def _kept(self, request: object, answer: Callable[[], list]) -> list:
        digest = hashlib.sha256(json.dumps(request).encode()).hexdigest()[:16]
        path = self._folder / f"{self.package}-{version(self.package)}-{digest}.json"
        if not path.exists():
            path.write_text(json.dumps(answer()))
        return json.loads(path.read_text())


def _unless_it_raises(detect: Callable[..., Answer], *arguments: str) -> Answer:
    try:
        return detect(*arguments)
    except Exception:  # Each has its own error for dirty text, which counts as a wrong answer.
        return "error", 0.0


def _shares(sizes: Iterable[tuple[str, float]]) -> Shares:
    totals: Counter[str] = Counter()
    for code, size in sizes:
        totals[_ours(code)] += size
    whole = totals.total()
    return {language: size / whole for language, size in totals.items() if size}


class Lingua(Peer):
    name, package = "Lingua", "lingua-language-detector"

    def detect(
        self, texts: list[str], languages: Candidates = None, hints: list[str] | None = None
    ) -> list[Answer]:
        is_all = sorted(languages or ()) == self.languages  # Then it need not run twice.
        return super().detect(texts, None if is_all else languages, hints)

    def spans(self, texts: list[str], languages: Candidates = None) -> list[Spans]:
        def answers() -> list[Spans]:
            find = self._build(languages).detect_multiple_languages_of
            return [
                [(s.start_index, s.end_index, self._code(s.language)) for s in find(text)]
                for text in texts
            ]

        return self._kept(["spans", texts, languages], answers)

    def shares(self, texts: list[str]) -> list[Shares]:
        found = self.spans(texts)
        return [_shares((code, end - start) for start, end, code in spans) for spans in found]

    def _codes(self) -> list[str]:
        from lingua import Language

        return list(map(self._code, Language.all()))

    def _detector(self, languages: Candidates) -> Callable[[str], Answer]:
        rank = self._build(languages).compute_language_confidence_values

        def detect(text: str) -> Answer:
            first, *rest = rank(text)
            is_tie = first.value <= (rest[0].value if rest else 0)  # As in `detect_language_of`.
            return "und" if is_tie else self._code(first.language), first.value

        return detect

    def _build(self, languages: Candidates):
        from lingua import Language, LanguageDetectorBuilder

        chosen = [each for each in Language.all() if not languages or self._code(each) in languages]
        return LanguageDetectorBuilder.from_languages(*chosen).build()

    @staticmethod
    def _code(language) -> str:
        return language.iso_code_639_1.name.lower()


class Eldc(Peer):
    name = package = "eldc"

    def _detector(self, languages: Candidates) -> Callable[[str], Answer]:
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

    def _detector(self, languages: Candidates) -> Callable[[str], Answer]:
        # Its default is `und` when unsure, which would count as wrong.
        identify = self._identifier.identify
        return lambda text: (identify(text, ignore_confidence=True), None)


class Cld2(Peer):
    name = package = "pycld2"
    takes_candidates = False

    def shares(self, texts: list[str]) -> list[Shares]:
        def answers() -> list[list]:
            found = [_unless_it_raises(lambda x: (self._parts(x), None), text)[0] for text in texts]
            return [[] if parts == "error" else parts for parts in found]

        return list(map(_shares, self._kept(["shares", texts], answers)))

    def _hinted(self, texts: list[str], hints: list[str]) -> list[Answer]:
        import pycld2

        theirs = {_ours(code): code for _, code in reversed(pycld2.LANGUAGES)}

        def detect(text: str, hint: str) -> Answer:
            return self._parts(text, hintLanguage=theirs[hint])[0][0], None

        if missing := set(hints) - theirs.keys():
            raise ValueError(f"pycld2 takes no hint for {', '.join(sorted(missing))}")
        return [_unless_it_raises(detect, *each) for each in zip(texts, hints, strict=True)]

    def _detector(self, languages: Candidates) -> Callable[[str], Answer]:
        return lambda text: (self._parts(text)[0][0], None)

    @staticmethod
    def _parts(text: str, **options: str) -> list[tuple[str, int]]:
        """Three codes, each with its per cent of the text."""
        import pycld2

        return [part[1:3] for part in pycld2.detect(text, bestEffort=True, **options)[2]]


class Langid(Peer):
    name = package = "py3langid"

    def _codes(self) -> list[str]:
        self._identifier.set_languages(None)
        return list(self._identifier.nb_classes)

    def _detector(self, languages: Candidates) -> Callable[[str], Answer]:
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


PEERS = (Lingua, Eldc, Heliport, Cld2, Langid)
