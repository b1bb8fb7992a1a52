"""How answers are turned into figures. Shares are in per cent."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from pathlib import Path
from statistics import fmean

from langid_ngram import Detector
from langid_ngram.corpus.labelled import Labelled
from langid_ngram.tags import UNDETERMINED, members_of
from langid_ngram.training.evaluation import calibrate

Answer = Sequence  # A language, a confidence or None, and a script or None.
Spans = Sequence[Sequence]  # Each begins with a start, an end and a language.
Shares = Mapping[str, float]
Candidates = Sequence[str] | None

LINGUA_SETS = ("lingua-words", "lingua-pairs", "lingua-sentences")
FLORES = "flores-dev"


class Unsupported(Exception):
    """The identifier cannot do what a figure needs."""


class Ours:
    """The full model, with the methods that the peers have too."""

    name = "langid-ngram"

    def __init__(self, model: Path | None = None) -> None:
        self._model = model
        self.languages = Detector(model=model).languages

    def detect(
        self, texts: list[str], languages: Candidates = None, hints: list[str] | None = None
    ) -> list[Answer]:
        return self._among(languages).detect_many(texts, threads=1, hints=hints)

    def spans(self, texts: list[str], languages: Candidates = None) -> list[Spans]:
        return list(map(self._among(languages).spans, texts))

    def shares(self, texts: list[str]) -> list[Shares]:
        return list(map(self._among(None).shares, texts))

    def _among(self, languages: Candidates) -> Detector:
        return Detector(model=self._model, languages=languages)


def texts_of(examples: Iterable[Labelled]) -> list[str]:
    return [example.text for example in examples]


def languages_of(examples: Iterable[Labelled]) -> list[str]:
    return sorted({example.language for example in examples})


def only(examples: Iterable[Labelled], languages: Iterable[str]) -> list[Labelled]:
    wanted = set(languages)
    return [example for example in examples if example.language in wanted]


def per_cent(marks: Iterable[bool]) -> float:
    """Of nothing, none."""
    marks = list(marks)
    return 100 * sum(marks) / len(marks) if marks else 0.0


def confidence_of(answer: Answer) -> float:
    """`und` claims nothing, however sure a peer is of it."""
    if answer[1] is None:
        raise Unsupported
    return 0.0 if answer[0] == UNDETERMINED else answer[1]


def are_kin(language: str, other: str) -> bool:
    """Whether they are one language, or a macrolanguage and its member."""
    return language == other or language in members_of(other) or other in members_of(language)


def accuracies(
    examples: Sequence[Labelled],
    answers: Sequence[Answer],
    group: Callable[[Labelled], Hashable] = lambda example: example.language,
) -> dict[Hashable, float]:
    marks = defaultdict(list)
    for example, answer in zip(examples, answers, strict=True):
        marks[group(example)].append(answer[0] == example.language)
    return {name: per_cent(each) for name, each in marks.items()}


def mean_accuracy(examples: Sequence[Labelled], answers: Sequence[Answer]) -> float:
    return fmean(accuracies(examples, answers).values())


def calibration_error(examples: Sequence[Labelled], answers: Sequence[Answer]) -> float:
    """Over the answers that name a language: `und` claims nothing."""
    marks = Counter(
        (confidence_of(answer), answer[0] == example.language)
        for example, answer in zip(examples, answers, strict=True)
        if answer[0] != UNDETERMINED
    )
    return calibrate(marks).error


def share_error(truth: Shares, found: Shares) -> float:
    """How much of the text would have to move to another language to make `found` true."""
    return 50 * sum(abs(truth.get(code, 0) - found.get(code, 0)) for code in {*truth, *found})


def passes_case(case: Mapping, answer: Answer) -> bool:
    """An answer with no script is judged without one, and one with no confidence is certain."""
    language, confidence, script = answer
    confidence = 1.0 if confidence is None else confidence_of(answer)
    is_expected = any(
        tag in (language, f"{language}-{script}") if script else tag.split("-")[0] == language
        for tag in case["expect"]
    )
    is_doubted = confidence <= case.get("max_confidence", -1)
    return (is_expected or is_doubted) and confidence <= case.get("never_above", 1)
