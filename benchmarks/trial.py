"""One identifier on the material: each method measures one figure, or a few of a kind."""

import random
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache
from itertools import accumulate
from statistics import fmean

from material import (
    ESTABLISHED,
    EVEN,
    OFTEN_ROMANISED,
    SENTENCES,
    UDHR,
    UNEVEN,
    Material,
    Page,
    credited,
    sentence_pairs,
)
from measures import (
    FLORES,
    LINGUA_SETS,
    Answer,
    Candidates,
    Ours,
    Unsupported,
    accuracies,
    calibration_error,
    confidence_of,
    mean_accuracy,
    only,
    passes_case,
    per_cent,
    share_error,
    texts_of,
)
from noise_samples import hard_negatives
from peers import Peer

from langid_ngram.corpus.labelled import Labelled
from langid_ngram.tags import UNDETERMINED, short_tag

SURE = 0.9
_TOO_SURE_OF_A_MIX = 0.7
_PAGES_FOR_SHARES = 200  # Of each kind. Lingua is slow to find spans.
_SAMPLING = 5  # Texts that are altered are so many times fewer than their set's.


class Trial:
    """Every language is on unless a method names some. Any of them may raise `Unsupported`."""

    def __init__(self, identifier: Ours | Peer, material: Material) -> None:
        self.identifier = identifier
        self.material = material
        self._answered = cache(self._answer)

    def answered(self, name: str, among: Candidates = None) -> tuple[list[Labelled], list[Answer]]:
        """A set's examples and their answers. With candidates, only the examples in those."""
        return self._answered(name, among and tuple(among))

    def _answer(self, name: str, among: Candidates) -> tuple[list[Labelled], list[Answer]]:
        examples = self.material.examples(name)
        examples = only(examples, among) if among else examples
        return examples, credited(name, examples, self.identifier.detect(texts_of(examples), among))

    def _labels_and_answers(self, *names: str) -> Iterator[tuple[str, Answer]]:
        for name in names:
            for example, answer in zip(*self.answered(name), strict=True):
                yield example.language, answer

    # Accuracy

    def accuracy(self, name: str, among: Candidates = None) -> float:
        return mean_accuracy(*self.answered(name, among))

    def by_language(self, name: str) -> dict[str, float]:
        return accuracies(*self.answered(name))

    def on_lingua_s_sets(self, among: Candidates = None) -> list[float]:
        return [self.accuracy(name, among) for name in LINGUA_SETS]

    def in_groups(self, groups: str) -> list[float]:
        """The mean of `on_lingua_s_sets` over groups of candidates, such as "da,nb es,pt"."""
        figures = [self.on_lingua_s_sets(group.split(",")) for group in groups.split()]
        return list(map(fmean, zip(*figures, strict=True)))

    def weighed_by_the_web(self, name: str) -> float:
        found = self.by_language(name)
        return fmean(found.values(), [self.material.web_shares.get(code, 0) for code in found])

    def mean_but_for(self, name: str, languages: Collection[str]) -> float:
        return fmean(x for code, x in self.by_language(name).items() if code not in languages)

    def altered(self, alter: Callable[[str], str]) -> list[float]:
        """In all languages, and in Latin script, where the letters alone give least away."""
        examples = self.material.examples(SENTENCES)[::_SAMPLING]
        found = accuracies(examples, self.identifier.detect([alter(e.text) for e in examples]))
        latin = [figure for code, figure in found.items() if short_tag(code, "Latn") == code]
        return [fmean(found.values()), fmean(latin)]

    def hinted(self, name: str, *, rightly: bool) -> float:
        examples, dice = self.material.examples(name), random.Random(0)
        hints = [
            example.language if rightly else dice.choice(self.material.seventy_five)
            for example in examples
        ]
        return mean_accuracy(examples, self.identifier.detect(texts_of(examples), hints=hints))

    def kinds_passed(self, name: str) -> int:
        """Of the cases that ask for a language, the kinds in which every one passes."""
        by_candidates = defaultdict(list)
        for case in self.material.cases(name):
            if "call" not in case:
                by_candidates[tuple(case.get("languages", ()))].append(case)
        kinds, failed = set(), set()
        for among, cases in by_candidates.items():
            kinds |= {case["kind"] for case in cases}
            try:
                answers = self.identifier.detect([case["text"] for case in cases], among or None)
            except Unsupported:
                failed |= {case["kind"] for case in cases}
                continue
            pairs = zip(cases, answers, strict=True)
            failed |= {case["kind"] for case, answer in pairs if not passes_case(case, answer)}
        return len(kinds - failed)

    # What small languages take from large ones

    def lost_to_newcomers(self, name: str) -> float:
        return per_cent(
            answer[0] not in ESTABLISHED and answer[0] != UNDETERMINED
            for label, answer in self._labels_and_answers(name)
            if label in ESTABLISHED
        )

    def english_called_romanised(self, name: str) -> float:
        marked = self._labels_and_answers(name)
        return per_cent(answer[0] in OFTEN_ROMANISED for label, answer in marked if label == "en")

    # Confidence

    def calibration(self, name: str, among: Candidates = None) -> float:
        return calibration_error(*self.answered(name, among))

    def right_near(self, name: str, confidence: float) -> float:
        return per_cent(
            answer[0] == label
            for label, answer in self._labels_and_answers(name)
            if abs(confidence_of(answer) - confidence) <= 0.05
        )

    def _in_known_languages(self, *names: str) -> list[tuple[str, Answer]]:
        known = set(self.identifier.languages)
        return [each for each in self._labels_and_answers(*names) if each[0] in known]

    def sure_of_known(self, *names: str) -> float:
        return _sure([answer for _, answer in self._in_known_languages(*names)])

    def wrong_when_sure(self, *names: str, same: Callable[[str, str], bool] = str.__eq__) -> float:
        return per_cent(
            not same(label, answer[0])
            for label, answer in self._in_known_languages(*names)
            if confidence_of(answer) >= SURE
        )

    def sure_of_unknown(self) -> float:
        known = set(self.identifier.languages)
        return _sure([a for label, a in self._labels_and_answers(UDHR) if label not in known])

    def sure_of_noise(self) -> float:
        return _sure(self.answered("noise")[1])

    def sure_of_own_noise(self) -> list[float]:
        """Over all kinds, and for the worst."""
        kinds = [_sure(self.identifier.detect(x)) for x in self.material.own_noise.values()]
        return [fmean(kinds), max(kinds)]

    def kept_from_noise(self) -> float:
        examples = [Labelled(*each) for each in hard_negatives()]
        pairs = zip(examples, self.identifier.detect(texts_of(examples)), strict=True)
        return per_cent(example.language == answer[0] for example, answer in pairs)

    def sure_of_a_lone_candidate(self, name: str) -> float:
        others = [e for e in self.material.examples(name)[::_SAMPLING] if e.language != "en"]
        return _sure(self.identifier.detect(texts_of(others), ["en"]))

    # Mixed text

    def _detect_pages(self, pages: Sequence[Page]) -> Iterator[tuple[Page, Answer]]:
        return zip(pages, self.identifier.detect([page.text for page in pages]), strict=True)

    def majority_wins(self) -> list[float]:
        return [
            per_cent(answer[0] == page.language for page, answer in self._detect_pages(pages))
            for pages in self.material.pages(UNEVEN)
        ]

    def sure_of_even_mixes(self) -> list[float]:
        return [
            per_cent(confidence_of(a) > _TOO_SURE_OF_A_MIX for _, a in self._detect_pages(pages))
            for pages in self.material.pages(EVEN)
        ]

    def error_of_shares(self) -> list[float]:
        errors = []
        for kinds in zip(self.material.pages(UNEVEN), self.material.pages(EVEN), strict=True):
            pages = [page for kind in kinds for page in kind[:_PAGES_FOR_SHARES]]
            found = self.identifier.shares([page.text for page in pages])
            errors.append(fmean(map(share_error, (page.shares for page in pages), found)))
        return errors

    def switched_words(self) -> float:
        """A word has the language of the span in which it starts."""
        speech = self.material.turkish_german
        found = self.identifier.spans([" ".join(each["tokens"]) for each in speech], ["de", "tr"])
        marks = []
        for each, spans in zip(speech, found, strict=True):
            starts = accumulate((len(token) + 1 for token in each["tokens"]), initial=0)
            marks += [
                any(start <= at < end and language == tag for start, end, language, *_ in spans)
                for tag, at in zip(each["tags"], starts, strict=False)
                if tag
            ]
        return per_cent(marks)

    def split_by_a_pair(self, pairs: str) -> list[float]:
        """Lingua's sentences and FLORES's, each for the worst of pairs such as "en,es en,fr"."""

        def split(name: str, pair: list[str]) -> float:
            return self._split(only(self.material.examples(name), pair), pair)

        return [
            max(split(name, pair.split(",")) for pair in pairs.split())
            for name in (SENTENCES, FLORES)
        ]

    def joined_sentences(self, languages: Collection[str]) -> list[float]:
        """Characters right in two joined sentences of FLORES, and lone sentences that are split."""
        pairs = sentence_pairs(only(self.material.examples(FLORES), languages))
        joined = self.identifier.spans([f"{first.text} {second.text}" for first, second in pairs])
        right = 0
        for (first, second), spans in zip(pairs, joined, strict=True):
            truth = [first.language] * len(first.text) + [""] + [second.language] * len(second.text)
            right += sum(truth[start:end].count(language) for start, end, language, *_ in spans)
        characters = sum(len(first.text) + len(second.text) for first, second in pairs)
        return [100 * right / characters, self._split([first for first, _ in pairs])]

    def _split(self, examples: Sequence[Labelled], among: Candidates = None) -> float:
        return per_cent(len(each) > 1 for each in self.identifier.spans(texts_of(examples), among))


def _sure(answers: Sequence[Answer]) -> float:
    return per_cent(confidence_of(answer) >= SURE for answer in answers)
