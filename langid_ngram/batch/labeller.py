"""Judges a batch of texts, and decides which rows go to which output."""

import math
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from langid_ngram.batch.fields import Fields, Speller
from langid_ngram.batch.kernels.routing import Labels, count_lanes, group_rows
from langid_ngram.batch.settings import Job, Kind
from langid_ngram.batch.tally import Tally
from langid_ngram.errors import InputError
from langid_ngram.full.batch_threads import empty_verdicts
from langid_ngram.full.detector import Detector
from langid_ngram.full.kernels.batch_loop import judge_utf8
from langid_ngram.full.model import FullModel, for_every_class, varieties_named
from langid_ngram.full.results import Result, Variety
from langid_ngram.tags import UNDETERMINED, split_tags, unknown_language
from langid_ngram.version import VERSION

# The name of the only output of a job that does not split by language.
UNSPLIT = ""


class Texts(NamedTuple):
    """Text `i` is the UTF-8 in `data[offsets[i]:offsets[i + 1]]`."""

    data: bytes | memoryview
    offsets: memoryview

    def text(self, row: int) -> str:
        encoded = self.data[self.offsets[row] : self.offsets[row + 1]]
        try:
            return str(encoded, "utf-8", "surrogatepass")  # JSON can hold half of a pair.
        except UnicodeDecodeError:
            return str(encoded, "utf-8", "replace")  # Parquet can hold anything.


class Judged(NamedTuple):
    texts: Texts
    lanes: memoryview
    confidences: memoryview


class Style(NamedTuple):
    """How a row's fields are spelled, and what stands before, between and after them."""

    kind: Kind
    before: str
    between: str
    after: str


class Labeller:
    """A job, made ready to run. Any thread may use it."""

    def __init__(self, job: Job) -> None:
        self.detector = detector = Detector(model=job.model, languages=job.languages)
        self.settings = settings = job.settings
        self.fields = Fields(settings)
        checksum = FullModel(job.model).file.checksum
        # Equal for two jobs only if they would write the same from the same input.
        self.fingerprint = repr((VERSION, checksum, job.languages, settings))
        self._varieties = for_every_class(detector.varieties)
        self._kept = self._kept_varieties()
        self._least = math.ceil(round(settings.min_confidence * 1000, 6))
        names = [v.language if settings.split else UNSPLIT for v in self._varieties]
        self._outputs = ["nowhere", *dict.fromkeys(names)]
        self._routes = bytes(
            self._outputs.index(name, 1) if variety in self._kept else 0
            for name, variety in zip(names, self._varieties, strict=True)
        )
        self._style = cache(self._new_style)
        # Once it has freed a block this large, glibc reuses smaller ones instead of returning
        # them to the system, which would cost a page fault for every 4 KB of every batch.
        bytes(8 << 20)

    def judge(self, texts: Texts) -> Judged:
        verdicts = empty_verdicts(len(texts.offsets) - 1)
        judge_utf8(self.detector, *texts, *verdicts)
        return Judged(texts, *verdicts)

    def route(self, judged: Judged) -> tuple[dict[str, memoryview], Tally]:
        """The numbers of the rows that each output gets."""
        groups = group_rows(judged.lanes, judged.confidences, self._routes, self._least)
        groups.pop(0, None)
        tally = Tally(kept=sum(map(len, groups.values())))
        for lane, count in count_lanes(judged.lanes).items():
            tally.languages[self._varieties[lane].language] += count
        return {self._outputs[way]: rows for way, rows in groups.items()}, tally

    def keeps(self, result: Result) -> bool:
        sure = round(result.confidence * 1000) >= self._least
        return sure and (result.language, result.script) in self._kept

    def result(self, lane: int, confidence: int) -> Result:
        language, script = self._varieties[lane]
        return Result(language, confidence / 1000, script)

    def values(self, judged: Judged, rows: memoryview) -> Iterator[list[Any]]:
        for row in rows:
            result = self.result(judged.lanes[row], judged.confidences[row])
            yield self.fields.of_text(self.detector, judged.texts.text(row), result)

    def labels(self, judged: Judged, rows: memoryview, style: Style) -> list[bytes]:
        spell, labels = self._style(style)
        if self.fields.need_text:
            return list(map(spell, self.values(judged, rows)))
        return labels.of(judged.lanes, judged.confidences, rows)

    def _new_style(self, style: Style) -> tuple[Speller, Labels]:
        spell = self.fields.speller(*style)
        return spell, Labels(lambda *verdict: spell(self.fields.of_result(self.result(*verdict))))

    def _kept_varieties(self) -> set[Variety]:
        if self.settings.keep is None:
            return set(self._varieties)
        known = {*self.detector.languages, UNDETERMINED}
        kept: set[Variety] = set()
        for tag in split_tags(self.settings.keep):
            named = varieties_named(tag, self._varieties)
            if any(variety.language not in known for variety in named):
                raise InputError(
                    f"--keep names {tag}, which is not among --languages: add it there"
                )
            if not named:
                raise unknown_language(tag, self.detector.languages)
            kept |= named
        if not kept:
            raise InputError("--keep names no language: give it tags such as en,fr")
        return kept
