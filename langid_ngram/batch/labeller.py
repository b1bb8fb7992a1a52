"""Judges a batch of texts, and decides which rows go to which output."""

import sys
from array import array
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from langid_ngram.batch.fields import Fields
from langid_ngram.batch.hints import RowHints
from langid_ngram.batch.job import LONGEST_LINE, Job
from langid_ngram.batch.kernels.routing import Labels, count_classes, group_rows
from langid_ngram.batch.tally import Tally
from langid_ngram.errors import InputError
from langid_ngram.files.records.added import Style, row_formatter
from langid_ngram.files.records.base import Batch, Texts
from langid_ngram.full.batch_threads import Verdicts, empty_verdicts
from langid_ngram.full.detector import Detector, least_thousandths
from langid_ngram.full.kernels.batch_loop import judge_utf8
from langid_ngram.full.model import (
    FullModel,
    for_every_class,
    model_file,
)
from langid_ngram.full.results import NO_LANGUAGE, Result, Variety
from langid_ngram.full.varieties import by_language, varieties_covered
from langid_ngram.tags import UNDETERMINED, split_tags, unknown_language
from langid_ngram.version import VERSION

# A row's route is its language if the job splits, and otherwise one of these.
KEPT = ""
REJECTED = "-"

# Windows keeps these names for devices, and `con` is Cofán.
_DEVICES = ("aux", "con", "nul", "prn") if sys.platform == "win32" else ()


class Labeller:
    """A job, made ready to run. Any thread may use it."""

    def __init__(self, job: Job) -> None:
        self.job = job
        priors = None if job.priors is None else dict(job.priors)
        self.detector = Detector(model=job.model, languages=job.languages, priors=priors)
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
        self._least = least_thousandths(job.min_confidence)
        routes = [self._route(variety) for variety in self._varieties]
        self._routes = list(dict.fromkeys([REJECTED, *routes]))
        numbers = {route: number for number, route in enumerate(self._routes)}
        self._route_numbers = array("H", map(numbers.__getitem__, routes))
        self.formatting = lru_cache(maxsize=4)(self._formatting)
        # Once it has freed a block this large, glibc reuses smaller ones instead of returning
        # them to the system, which would cost a page fault for every 4 KB of every batch.
        bytes(8 << 20)

    def texts_and_hints(self, batch: Batch) -> tuple[Sequence[Texts], list[str | None]]:
        """The columns to judge, and a hint for each row or one for them all."""
        if self._row_hints is None:
            return batch.texts, [self.job.hint]
        return batch.texts[:-1], self._row_hints.of(batch.texts[-1])

    def judge(self, texts: Texts, hints: Sequence[str | None]) -> Verdicts:
        verdicts = empty_verdicts(len(texts.offsets) - 1)
        judge_utf8(self.detector, *texts, *verdicts, hints)
        return verdicts

    def route(self, verdicts: Verdicts) -> tuple[dict[str, memoryview], Tally]:
        """The numbers of the rows that take each route."""
        groups = group_rows(*verdicts, self._route_numbers, self._least)
        tally = Tally(kept=len(verdicts[0]) - len(groups.get(0, ())))
        for class_index, count in count_classes(verdicts[0]).items():
            tally.count(self._varieties[class_index].language, count)
        return {self._routes[number]: rows for number, rows in groups.items()}, tally

    def keeps(self, result: Result) -> bool:
        sure = round(result.confidence * 1000) >= self._least
        return sure and (result.language, result.script) in self._kept

    def result(self, class_index: int, confidence: int) -> Result:
        language, script = self._varieties[class_index]
        return Result(language, confidence / 1000, script)

    def _formatting(self, style: Style) -> tuple[Callable[[list[Any]], bytes], Labels]:
        format_row, values = row_formatter(self.fields.columns, style), self.fields.of_results
        return format_row, Labels(lambda *verdict: format_row(values([self.result(*verdict)])))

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


class Labelled:
    """A batch with its verdicts: the `AddedValues` that a writer asks for."""

    def __init__(self, labeller: Labeller, batch: Batch, file: str) -> None:
        self._labeller, self._batch, self._file = labeller, batch, file
        self._fields = labeller.fields
        columns, self._hints = labeller.texts_and_hints(batch)
        self._texts = together(columns)
        self.verdicts = labeller.judge(self._texts, self._hints)
        judged_apart = columns if self._fields.by_column else ()
        self._of_columns = [labeller.judge(column, self._hints) for column in judged_apart]
        self._arrays: list[Any] | None = None

    def rows(self, rows: memoryview) -> Iterator[list[Any]]:
        labeller, fields, batch = self._labeller, self._fields, self._batch
        detector, top, result = labeller.detector, labeller.job.top, labeller.result
        classes, confidences = self.verdicts
        needs_text = top > 1 or not {"shares", "spans", "text"}.isdisjoint(fields.others)
        hints = self._hints * len(classes) if len(self._hints) == 1 else self._hints
        others: dict[str, Callable[[int, str], Any]] = {
            "shares": lambda row, text: detector.shares(text, hints[row]),
            "spans": lambda row, text: detector.spans(text, hints[row]),
            "file": lambda row, text: self._file,
            "line": lambda row, text: batch.first_line + batch.lines[row],
            "text": lambda row, text: text,
        }
        getters = [others[name] for name in fields.others]
        for row in rows:
            text = self._texts.text(row) if needs_text else ""
            if top > 1:
                results = detector.rank(text, top, hints[row])
                results += [NO_LANGUAGE] * (top - len(results))
            else:
                results = [result(classes[row], confidences[row])]
            for column_classes, column_confidences in self._of_columns:
                results.append(result(column_classes[row], column_confidences[row]))
            values = fields.of_results(results)
            for get in getters:
                values.append(get(row, text))
            yield values

    def formatted(self, rows: memoryview, style: Style) -> list[bytes]:
        format_row, labels = self._labeller.formatting(style)
        if self._fields.only_verdict:
            return labels.of(*self.verdicts, rows)
        return list(map(format_row, self.rows(rows)))

    def arrays(self) -> list[Any] | None:
        if self._arrays is None and self._fields.only_verdict:
            from langid_ngram.full.batch_results import Columns

            columns = Columns(self._labeller.detector.varieties, *self.verdicts)
            self._arrays = columns.to_arrow(self._fields.verdict).columns
        return self._arrays


def _file_stem(language: str) -> str:
    return f"{language}_" if language in _DEVICES else language


def together(columns: Sequence[Texts]) -> Texts:
    """Each record's texts as one, with a blank line between those that are not empty."""
    if len(columns) == 1:
        return columns[0]
    rows = range(len(columns[0].offsets) - 1)
    cells = zip(*(map(column.encoded, rows) for column in columns), strict=True)
    return Texts.of_bytes([b"\n\n".join(filter(None, texts)) for texts in cells])
