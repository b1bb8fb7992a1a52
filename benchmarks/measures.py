"""How accuracy is measured. The tests hold the bundled model to floors on the same measures."""

import json
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from pathlib import Path
from statistics import fmean

from langid_ngram import Detector
from langid_ngram.corpus.labelled import Labelled
from langid_ngram.training.evaluation import calibrate

Answer = Sequence  # A language, a confidence or None, and a script or None.
Spans = Sequence[Sequence]  # Each begins with a start, an end and a language.

LINGUA_SETS = ("lingua-words", "lingua-pairs", "lingua-sentences")
FLORES = "flores-dev"
ELDC_LANGUAGES = """
    am ar az be bg bn ca cs da de el en es et eu fa fi fr gu he hi hr hu hy is it ja ka kn ko ku lo
    lt lv ml mr ms nb nl or pa pl pt ro ru sk sl sq sr sv ta te th tl tr uk ur vi yo zh
""".split()  # noqa: SIM905
_JOINED_SENTENCES = 2000


class Ours:
    """The full model, with the methods that the peers have too."""

    name = "langid-ngram"

    def __init__(self, model: Path | None = None) -> None:
        self._model = model
        self.languages = Detector(model=model).languages

    def detect(self, texts: list[str], languages: Sequence[str] | None = None) -> list[Answer]:
        return Detector(model=self._model, languages=languages).detect_many(texts, threads=1)

    def spans(self, texts: list[str], languages: Sequence[str] | None = None) -> list[Spans]:
        return list(map(Detector(model=self._model, languages=languages).spans, texts))


def texts_of(examples: Iterable[Labelled]) -> list[str]:
    return [example.text for example in examples]


def languages_of(examples: Iterable[Labelled]) -> list[str]:
    return sorted({example.language for example in examples})


def only(examples: Iterable[Labelled], languages: Iterable[str]) -> list[Labelled]:
    wanted = set(languages)
    return [example for example in examples if example.language in wanted]


def accuracies(
    examples: Sequence[Labelled],
    answers: Sequence[Answer],
    group: Callable[[Labelled], Hashable] = lambda example: example.language,
) -> dict[Hashable, float]:
    """In per cent."""
    marks = defaultdict(list)
    for example, answer in zip(examples, answers, strict=True):
        marks[group(example)].append(answer[0] == example.language)
    return {name: 100 * fmean(each) for name, each in marks.items()}


def mean_accuracy(examples: Sequence[Labelled], answers: Sequence[Answer]) -> float:
    return fmean(accuracies(examples, answers).values())


def calibration_error(examples: Sequence[Labelled], answers: Sequence[Answer]) -> float:
    """Over the answers that name a language: `und` claims nothing."""
    marks = Counter(
        (confidence, language == example.language)
        for example, (language, confidence, _) in zip(examples, answers, strict=True)
        if language != "und"
    )
    return calibrate(marks).error


def failed_kinds(shared: Path, detect: Callable[[list[str]], list[Answer]]) -> dict[str, bool]:
    """For each kind of input, whether it fails. An answer with no script is judged without one."""
    with (shared / "eval/cases.jsonl").open(encoding="utf-8") as lines:
        cases = list(map(json.loads, lines))
    answers = detect([case["text"] for case in cases])
    return {
        case["kind"]: not any(
            tag in (language, f"{language}-{script}") if script else tag.split("-")[0] == language
            for tag in case["expect"]
        )
        for case, (language, _, script) in zip(cases, answers, strict=True)
    }


def span_figures(
    examples: Sequence[Labelled], find_spans: Callable[[list[str]], list[Spans]]
) -> tuple[float, float]:
    """In per cent: characters right in two joined sentences, and lone sentences that are split."""
    chance = random.Random(0)
    pairs = []
    while len(pairs) < _JOINED_SENTENCES:
        first, second = chance.sample(examples, 2)
        if first.language != second.language:
            pairs.append((first, second))
    right = 0
    joined = find_spans([f"{first.text} {second.text}" for first, second in pairs])
    for (first, second), spans in zip(pairs, joined, strict=True):
        truth = [first.language] * len(first.text) + [None] + [second.language] * len(second.text)
        right += sum(truth[start:end].count(language) for start, end, language, *_ in spans)
    characters = sum(len(first.text) + len(second.text) for first, second in pairs)
    alone = find_spans([first.text for first, _ in pairs])
    return 100 * right / characters, 100 * fmean(len(spans) > 1 for spans in alone)
