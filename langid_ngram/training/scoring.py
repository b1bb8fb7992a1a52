"""Runs the three models over labelled texts, and keeps what their evaluations need."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from langid_ngram.batch.spool import GroupedSpool
from langid_ngram.classification.classifier import Classifier
from langid_ngram.classification.macrolanguages import merged_members
from langid_ngram.classification.trace import candidates_note
from langid_ngram.corpus.labelled import TaggedText
from langid_ngram.files.options import counted
from langid_ngram.letters.folding import fold
from langid_ngram.tags import UNDETERMINED, language_name
from langid_ngram.training.evaluation import Evaluation, Outcome, evaluation, length_group

_FULL = "full"
_REPORT_EVERY = 1000


class Mistake(NamedTuple):
    language: str
    answer: str
    confidence: float
    file: str
    line: int
    text: str


class Scores:
    """The full model is scored on every text, so a language that it lacks counts as wrong.

    The letter models are scored on the texts in their few candidates. With a `spool`, the texts
    that the full model gets wrong wait there.
    """

    def __init__(
        self,
        classifier: Classifier,
        examples: Iterable[TaggedText],
        report: Callable[[str, int, int], None],
        spool: GroupedSpool | None = None,
    ) -> None:
        self._classifier, self._spool = classifier, spool
        self._languages: dict[str, str] = {}  # Of each label as it is written.
        self._full: Counter[Outcome] = Counter()
        self._letters = {model: Counter[Outcome]() for model in classifier.letter_models}
        for done, example in enumerate(examples, 1):
            self._score(example)
            if done % _REPORT_EVERY == 0:
                report("Scoring texts", done, 0)
        # What counts as right depends on all the labels, so it is settled only now.
        self._merged = merged_members(self._languages, classifier.detector.languages)
        self.evaluations = self._evaluations()

    def mistakes(self) -> Iterator[Mistake]:
        """In the order of the input."""
        for language, answer, *rest in self._spool.items(_FULL) if self._spool else ():
            if self._counted_as(answer) != language:
                yield Mistake(language, self._counted_as(answer), *rest)

    def merging_notes(self) -> Iterator[str]:
        for macrolanguage in sorted(set(self._merged.values())):
            members = sorted(code for code, own in self._merged.items() if own == macrolanguage)
            yield f"Counted as {named(macrolanguage)}: the full model's {', '.join(members)}"

    def letter_notes(self) -> Iterator[str]:
        """Their figures mislead unless the full model's are for the same texts."""
        *letters, full = self.evaluations
        yield f"{candidates_note(self._classifier.letter_candidates)}."
        if not letters:
            yield "They had none to score."
        elif letters[0].texts < full.texts:
            same = [one for one in full.by_language if one.language in letters[0].candidates]
            accuracy = sum(one.accuracy * one.texts for one in same) / letters[0].texts
            yield (
                f"They are scored only on the {counted(letters[0].texts, 'text')} in those, where "
                f"the full model gets {accuracy:.1%} right among "
                f"{counted(len(full.candidates), 'candidate')}."
            )

    def lacking_notes(self) -> Iterator[str]:
        if lacking := self.lacking:
            yield f"Not among the full model's candidates, so counted wrong: {', '.join(lacking)}."

    @property
    def lacking(self) -> list[str]:
        """The labels' languages that the full model could not answer."""
        full = self.evaluations[-1]
        known = {*full.candidates, UNDETERMINED}
        return [one.language for one in full.by_language if one.language not in known]

    def _score(self, example: TaggedText) -> None:
        label, language, text, file, line = example
        classifier, length = self._classifier, length_group(text)
        self._languages[label] = language
        answer, confidence, _ = classifier.detector.detect(text, classifier.hint)
        self._full[Outcome(language, answer, length, confidence)] += 1
        if self._spool and answer != language:
            self._spool.add(_FULL, (language, answer, confidence, file, line, text))
        if language in classifier.letter_candidates and len(classifier.letter_candidates) > 1:
            folded = fold(text)
            for model, outcomes in self._letters.items():
                outcomes[Outcome(language, model.verdict(folded).language, length)] += 1

    def _counted_as(self, answer: str) -> str:
        return self._merged.get(answer, answer)

    def _evaluations(self) -> Sequence[Evaluation]:
        """Those of the letter models that had texts to score, and then the full model's."""
        letters = [
            evaluation(model.name, model.languages, outcomes)
            for model, outcomes in self._letters.items()
            if outcomes
        ]
        full: Counter[Outcome] = Counter()
        for outcome, texts in self._full.items():
            full[outcome._replace(answer=self._counted_as(outcome.answer))] += texts
        candidates = sorted(set(map(self._counted_as, self._classifier.detector.languages)))
        return [*letters, evaluation(_FULL, tuple(candidates), full)]


def named(code: str) -> str:
    name = language_name(code)
    return code if name == code else f"{code} {name}"
