"""Judges a batch's texts in one pass, and gives the values of the job's fields."""

from array import array

from langid_ngram.batch.labeller import Labeller
from langid_ngram.files.records.base import Batch
from langid_ngram.files.records.texts import Texts, integers, together
from langid_ngram.files.records.values import AddedValues, Choices, Coded, Lists, Values
from langid_ngram.full.batch_threads import Verdicts, empty_verdicts
from langid_ngram.full.kernels.batch_details import Details
from langid_ngram.full.kernels.batch_loop import judge_utf8


def labelled(
    labeller: Labeller, batch: Batch, file: str, *, writes_rejects: bool
) -> tuple[Verdicts, AddedValues]:
    fields, top = labeller.fields, labeller.job.top
    columns, hints = labeller.texts_and_hints(batch)
    texts, count = together(columns), len(batch.lines)

    def judged(texts: Texts, details: Details | None = None) -> Verdicts:
        verdicts = empty_verdicts(count)
        judge_utf8(labeller.detector, *texts, *verdicts, hints, details)
        return verdicts

    def coded(name: str, classes: memoryview, confidences: memoryview) -> Coded:
        return Coded(labeller.choices(name), confidences if name == "confidence" else classes)

    def other(name: str) -> Values:
        match name:
            case "shares" | "spans" if details:
                bounds, *places, classes, numbers = getattr(details, name)()
                verdicts = (coded(each, classes, numbers) for each in ("language", "confidence"))
                return Lists(bounds, [*places, *verdicts])
            case "file":
                return Coded(Choices([file]), memoryview(array("H", [0]) * count))
            case "line":
                return integers(map(batch.first_line.__add__, batch.lines))
        return texts

    asked = top if top > 1 else 0, "shares" in fields.others, "spans" in fields.others
    wanted = labeller.least_written(with_rejects=writes_rejects)
    details = Details(count, wanted, *asked) if any(asked) else None
    verdicts = judged(texts, details)
    ranks = details.ranks if details and top > 1 else [verdicts]
    of_columns = list(map(judged, columns)) if fields.by_column else []
    values = [coded(name, *each) for each in (*ranks, *of_columns) for name in fields.verdict]
    return verdicts, AddedValues(fields.columns, [*values, *map(other, fields.others)])
