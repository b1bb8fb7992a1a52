"""The fields that a job writes for each text."""

import re

from langid_ngram.batch.job import VERDICT_FIELDS, Job
from langid_ngram.errors import InputError
from langid_ngram.files.records.added import Column, Type
from langid_ngram.full.results import RESULT_ATTRIBUTES

_TYPES = {
    "language": Type.TAG,
    "confidence": Type.SHARE,
    "script": Type.TAG,
    "name": Type.TEXT,
    "tag": Type.TAG,
    "label": Type.TAG,
    "shares": Type.SHARES,
    "spans": Type.SPANS,
    "file": Type.TEXT,
    "line": Type.INTEGER,
    "text": Type.TEXT,
}
_LONGEST_STEM = 40


class Fields:
    """The verdict's; the same for each runner-up, and for each of several columns; the rest."""

    def __init__(self, job: Job) -> None:
        chosen = () if job.per_file else _usual(job) if job.fields is None else job.fields
        self.verdict = [name for name in chosen if name in RESULT_ATTRIBUTES]
        self.others = ["spans"] * job.spans + [n for n in chosen if n not in RESULT_ATTRIBUTES]
        self.by_column = len(job.reading.columns) > 1 and bool(self.verdict)
        forms = ["{}", *(f"{{}}_{rank}" for rank in range(2, job.top + 1))]
        forms += [f"{_stem(column)}_{{}}" for column in job.reading.columns if self.by_column]
        named = [(form.format(part), part) for form in forms for part in self.verdict]
        named += zip(self.others, self.others, strict=True)
        self.columns = [Column(job.prefix + name, _TYPES[part]) for name, part in named]
        if len(dict(named)) < len(named):
            raise InputError("two of the columns would give their verdicts one name: rename one")


def _usual(job: Job) -> tuple[str, ...]:
    if job.reading.columns:
        return ("language", "confidence")
    if not (job.filters or job.split):
        return VERDICT_FIELDS
    # Where lines are left out or sorted, a verdict alone is of no use. No fields are the lines.
    return (*VERDICT_FIELDS, "text") if job.format or job.spans or job.top > 1 else ()


def _stem(column: str) -> str:
    stem = re.sub(r"\W+", "_", column.strip())[:_LONGEST_STEM]
    return f"column_{stem}" if stem.isdigit() else stem
