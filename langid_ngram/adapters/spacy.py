"""The spaCy component `langid_ngram`, which gives each document its language."""

from spacy.language import Language
from spacy.tokens import Doc

from langid_ngram import Detector

_EXTENSIONS = ("language", "language_score", "language_script")  # For the fields of a Result.


class LanguageComponent:
    def __init__(self, detector: Detector) -> None:
        self.detector = detector
        for name in _EXTENSIONS:
            if not Doc.has_extension(name):
                Doc.set_extension(name, default=None)

    def __call__(self, doc: Doc) -> Doc:
        # Plain values, since spaCy sends a document between processes as MessagePack.
        for name, value in zip(_EXTENSIONS, self.detector.detect(doc.text), strict=True):
            doc._.set(name, value)
        return doc

    def __reduce__(self) -> tuple[type["LanguageComponent"], tuple[Detector]]:
        """A new process must register the extensions too."""
        return LanguageComponent, (self.detector,)


@Language.factory(
    "langid_ngram",
    default_config={"model": None, "languages": None, "priors": None, "min_confidence": 0.0},
    assigns=[f"doc._.{name}" for name in _EXTENSIONS],
)
def make_component(
    nlp: Language,
    name: str,
    model: str | None,
    languages: str | list[str] | None,
    priors: dict[str, float] | None,
    min_confidence: float | dict[str, float],
) -> LanguageComponent:
    return LanguageComponent(
        Detector(model=model, languages=languages, priors=priors, min_confidence=min_confidence)
    )
