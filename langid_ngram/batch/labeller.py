"""A job's detector, and its rules for which rows go to which output."""

import sys
from array import array
from collections.abc import Sequence
from functools import cache, cached_property

from langid_ngram.batch.fields import Fields
from langid_ngram.batch.hints import RowHints
from langid_ngram.batch.job import LONGEST_LINE, Job
from langid_ngram.batch.kernels.routing import count_classes, group_rows
from langid_ngram.batch.tally import Tally
from langid_ngram.errors import InputError
from langid_ngram.files.records.base import Batch
from langid_ngram.files.records.texts import Texts
from langid_ngram.files.records.values import Choices
from langid_ngram.full.batch_threads import Verdicts
from langid_ngram.full.detector import Detector
from langid_ngram.full.model import FullModel, attribute_by_class, for_every_class, model_file
from langid_ngram.full.results import Result, Variety
from langid_ngram.full.thresholds import least_confidences
from langid_ngram.full.varieties import by_language, varieties_covered
from langid_ngram.tags import UNDETERMINED, split_tags, unknown_language
from langid_ngram.version import VERSION

# A row's route is its language if the job splits, and otherwise one of these.
KEPT = ""
REJECTED = "-"

_NEVER = 0xFFFF  # A confidence that no verdict reaches.
# Windows keeps these names for devices, and `con` is Cofán.
_DEVICES = ("aux", "con", "nul", "prn") if sys.platform == "win32" else ()


class Labeller:
    """A job, made ready to run. Any thread may use it."""

    def __init__(self, job: Job) -> None:
        self.job = job
        priors = None if job.priors is None else dict(job.priors)
        thresholds = dict(job.min_confidence)
        self.detector = Detector(
            model=job.model,
            languages=job.languages,
            priors=priors,
            min_confidence=thresholds if job.unsure_is_und else 0.0,
        )
        self._row_hints = RowHints(self.detector.classes, job.hint) if job.hint_column else None
        self.fields = Fields(job)
        self.reading = job.reading._replace(
            label=(job.hint_column,) if job.hint_column else (),
            format=job.format,
            reserved=tuple(column.name for column in self.fields.columns),
            longest_line=LONGEST_LINE,
            # A short line with many runners-up is written hundreds of times as long.
            batch_divisor=1 + job.top // 4,
            texts_only=not self.fields.columns,
            is_split=job.split,
        )
        # Equal for two jobs only if they would write the same from the same input.
        checksum = model_file(job.model).checksum
        self.fingerprint = repr((VERSION, checksum, job._replace(model=None)))
        self._varieties = for_every_class(self.detector.varieties)
        self._kept = self._kept_varieties()
        self.kept_languages = {_file_stem(variety.language) for variety in self._kept}
        self._thresholds = least_confidences(thresholds or 0.0, self.detector.classes)
        self._any_confidence = array("H", [0]) * len(self._varieties)
        self._least = self._any_confidence if job.unsure_is_und else array("H", self._thresholds)
        routes = [self._route(variety) for variety in self._varieties]
        self._routes = list(dict.fromkeys([REJECTED, *routes]))
        numbers = {route: number for number, route in enumerate(self._routes)}
        self._route_numbers = array("H", map(numbers.__getitem__, routes))
        self.choices = cache(self._choices)
        # Once it has freed a block this large, glibc reuses smaller ones instead of returning
        # them to the system, which would cost a page fault for every 4 KB of every batch.
        bytes(8 << 20)

    def texts_and_hints(self, batch: Batch) -> tuple[Sequence[Texts], list[str | None]]:
        """The columns to judge, and a hint for each row or one for them all."""
        if self._row_hints is None:
            return batch.texts, [self.job.hint]
        return batch.texts[:-1], self._row_hints.of(batch.texts[-1])

    def least_written(self, *, with_rejects: bool) -> "array[int]":
        """The confidence with which each class's rows reach an output."""
        return self._any_confidence if with_rejects else self._least_kept

    def route(self, verdicts: Verdicts) -> tuple[dict[str, memoryview], Tally]:
        """The numbers of the rows that take each route."""
        groups = group_rows(*verdicts, self._route_numbers, self._least)
        tally = Tally(kept=len(verdicts[0]) - len(groups.get(0, ())))
        for class_index, count in count_classes(verdicts[0]).items():
            tally.count(self._varieties[class_index].language, count)
        return {self._routes[number]: rows for number, rows in groups.items()}, tally

    def is_sure(self, result: Result) -> bool:
        least = self._thresholds[self._varieties.index(Variety(result.language, result.script))]
        return round(result.confidence * 1000) >= least

    def keeps(self, result: Result) -> bool:
        is_wanted = (result.language, result.script) in self._kept
        return is_wanted and (self.job.unsure_is_und or self.is_sure(result))

    @cached_property
    def _least_kept(self) -> "array[int]":
        pairs = zip(self._route_numbers, self._least, strict=True)
        return array("H", [least if route else _NEVER for route, least in pairs])

    def _choices(self, name: str) -> Choices:
        """A `Result`'s attribute, by class or by thousandths."""
        if name == "confidence":
            return Choices([thousandths / 1000 for thousandths in range(1001)])
        return Choices(attribute_by_class(self.detector.varieties, name))

    def _route(self, variety: Variety) -> str:
        if variety not in self._kept:
            return REJECTED
        return _file_stem(variety.language) if self.job.split else KEPT

    def _kept_varieties(self) -> set[Variety]:
        languages = {*self.detector.languages, UNDETERMINED}
        answers = {variety for variety in self._varieties if variety.language in languages}
        if self.job.keep is None:
            return answers
        known = by_language(answers)
        kept: set[Variety] = set()
        for tag in split_tags(self.job.keep):
            named = varieties_covered(tag, known)
            if not named and varieties_covered(tag, FullModel(self.job.model).by_language):
                raise InputError(
                    f"--keep names {tag}, which is not among --languages: add it there"
                )
            if not named:
                raise unknown_language(tag, self.detector.languages)
            kept.update(named)
        if not kept:
            raise InputError("--keep names no language: give it tags such as en,fr")
        return kept


def _file_stem(language: str) -> str:
    return f"{language}_" if language in _DEVICES else language
