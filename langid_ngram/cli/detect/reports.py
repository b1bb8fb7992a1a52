"""What `detect` says once a job has ended: each file's verdict, a summary, and what was lost."""

from langid_ngram.batch.job import Job
from langid_ngram.batch.tally import FileVerdict, Tally
from langid_ngram.cli.output import Format, bar, note, print_rows, print_table
from langid_ngram.cli.saving import save_rows
from langid_ngram.files.options import FileFormat, counted, named_format
from langid_ngram.files.places import STANDARD_OUT, Stream
from langid_ngram.full.results import Result
from langid_ngram.tags import language_name

_ROW_FORMATS = {
    FileFormat.CSV: Format.CSV,
    FileFormat.JSON: Format.JSONL,
    FileFormat.JSONL: Format.JSONL,
}


def write_verdicts(
    tally: Tally, job: Job, target: Stream, format: Format | None, *, kept: bool
) -> None:
    columns = job.fields or (*Result._fields, "file")
    named = named_format(target.file_name)
    format = format or _ROW_FORMATS.get(named or FileFormat.TSV, Format.TSV)
    is_json = format is Format.JSONL and named is not FileFormat.XLSX

    def value(verdict: FileVerdict, column: str) -> object:
        if column == "shares":
            pairs = (f"{language}:{share}" for language, share in verdict.shares.items())
            return verdict.shares if is_json else " ".join(pairs)
        return verdict.file if column == "file" else getattr(verdict.result, column)

    chosen = (verdict for verdict in tally.verdicts if verdict.is_kept == kept)
    rows = [[value(verdict, column) for column in columns] for verdict in chosen]
    if named is FileFormat.XLSX:
        from langid_ngram.files.records.workbookwriter import write_workbook

        write_workbook(target, columns, rows)
    elif target is STANDARD_OUT:
        print_rows(columns, rows, format)
    else:
        save_rows(target, columns, rows, format)


def tell_losses(tally: Tally, job: Job) -> None:
    if tally.finished_before:
        note(f"Skipped {counted(tally.finished_before, 'file')} that an earlier run finished")
    if job.filters:
        note(f"Kept {tally.kept:,} of {tally.texts:,}")
    for message in tally.faults.notes():
        note(message)


def print_summary(tally: Tally, format: Format) -> None:
    total = tally.texts
    counts = sorted(tally.languages.items(), key=lambda item: (-item[1], item[0]))
    if format is not Format.TABLE:
        shares = [(code, language_name(code), count, count / total) for code, count in counts]
        print_rows(["language", "name", "count", "share"], shares, format)
        return
    bars = [
        (code, language_name(code), count, 100 * count / total, bar(count / counts[0][1]))
        for code, count in counts
    ]
    print_table(["language", "name", "count", "%", ""], bars, decimals=1)
