"""Texts with their languages: a tag, a tab and a text on each line, or two columns of records."""

import csv
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice
from typing import NamedTuple

from langid_ngram.errors import InputError
from langid_ngram.files.cells import BLANK_CELLS, MOST_HEADINGS, cell_text
from langid_ngram.files.options import Faults, ReadOptions
from langid_ngram.files.places import Stream, StrPath
from langid_ngram.files.reading import Notify, Reading, log_warning
from langid_ngram.files.records.base import Reader
from langid_ngram.files.records.columns import LABEL_HEADINGS
from langid_ngram.files.records.lines import LineReader
from langid_ngram.files.text import PLAIN, split_lines
from langid_ngram.tags import (
    code_for,
    is_familiar,
    is_language_code,
    language_name,
    parse_tag,
    short_tag,
)

# No tag holds a comma or a semicolon, so a spreadsheet's other separators are not ambiguous.
_ROW = re.compile(r'[\s,;]*+"?([^\t,;"]*+)"?\s*?([\t,;])(.*)', re.DOTALL)
_OPENING_LINES = 20
_KEPT_LABELS = 4096
_LONGEST_CELL = 100_000  # Within the `csv` module's own limit.


class Labelled(NamedTuple):
    language: str
    text: str


def labelled_files(
    arguments: Iterable[StrPath | Stream],
    options: ReadOptions = PLAIN,
    notify: Notify = log_warning,
) -> Reading:
    """For `labelled_texts` or `tagged_texts`."""
    label = (options.label or LABEL_HEADINGS) if options.columns else ()
    return Reading(arguments, options._replace(label=label, unnamed="lines"), notify)


def read_labelled(file: StrPath, options: ReadOptions = PLAIN) -> Iterator[Labelled]:
    return labelled_texts(labelled_files([file], options))


def labelled_texts(files: Reading) -> Iterator[Labelled]:
    return (Labelled(language, text) for _, language, text in tagged_texts(files))


def tagged_texts(files: Reading) -> Iterator[tuple[str, str, str]]:
    """Each text's label as it is written, its language, and the text."""

    def read(reader: Reader, faults: Faults) -> Iterator[tuple[str, str, str]]:
        if isinstance(reader, LineReader):
            return _of_lines(reader, faults)
        return _of_records(reader, faults)

    is_empty = True
    for label, language, text in files.each(read):
        is_empty = False
        yield label, language, text
    if is_empty:
        advice = "" if files.options.columns else ": each line needs a tag, a tab and a text"
        raise InputError(f"{files.sources[0]} has no labelled texts{advice}")


def starts_with_label(line: str) -> bool:
    label, tab, _ = line.partition("\t")
    return bool(tab and (_language(label.strip()) or _is_header(label)))


def _of_records(reader: Reader, faults: Faults) -> Iterator[tuple[str, str, str]]:
    for number, (*cells, label) in reader.records(faults):
        texts = list(filter(None, map(str.strip, cells)))
        if texts and (language := _language(label.strip())):
            yield from ((label, language, text) for text in texts)
        elif texts or label.strip():
            cause = f"expected a language tag, not {label[:40]!r}" if texts else "it has no text"
            faults.skip_record(f"{reader.name}, line {number}: {cause}", reader.options)


def _of_lines(reader: LineReader, faults: Faults) -> Iterator[tuple[str, str, str]]:
    """Skips blank rows, and a title or header above the first text."""
    headings = 0
    found = False
    lines = split_lines(reader.passages(faults))
    opening = list(islice(lines, _OPENING_LINES))
    if _has_more_columns(opening):
        raise InputError(
            f"{reader.name} has more than two columns: name those of the text and the language, "
            "as in --column 2 --label-column 1"
        )
    for number, line in enumerate(chain(opening, lines), 1):
        if not line.strip(BLANK_CELLS):
            continue
        row = _ROW.match(line)
        label, separator, text = row.groups() if row else (line, "", "")
        label, text = label.strip(), cell_text(text, separator)
        # `iso` is a heading, but also the code of Isoko.
        is_header = not found and label.lower() in LABEL_HEADINGS and len(text.split()) < 4
        if text and not is_header and (language := _language(label)):
            found = True
            yield label, language, text
        elif not found and headings < MOST_HEADINGS and _is_heading(label, separator, text):
            headings += 1
            if _is_header(label) and text and separator in text:
                raise InputError(
                    f"{reader.name}, line {number}: the header has more than two columns; "
                    "name that of the text with --column"
                )
        else:
            cause = f"expected a language tag, a tab and a text, not {line[:40]!r}"
            remedy = "; in a table, name the column of text with --column" * bool(
                text and not found
            )
            faults.skip_record(f"{reader.name}, line {number}: {cause}{remedy}", reader.options)


def _has_more_columns(lines: list[str]) -> bool:
    """Whether every labelled row has a third cell. A comma with a space after it is the text's."""
    rows = [row for row in map(_ROW.match, lines) if row and _language(row[1].strip())]
    cells = [next(csv.reader([row[3][:_LONGEST_CELL]], delimiter=row[2]), []) for row in rows]
    widths = set(map(len, cells))
    if len(widths) != 1 or len(rows) < 2:
        return False
    later = [cell for row in cells for cell in row[1:] if cell.strip()]
    return bool(later) and (rows[0][2] == "\t" or not any(cell[0] == " " for cell in later))


@lru_cache(_KEPT_LABELS)
def tag_of_label(label: str) -> str:
    return short_tag(str(_language(label.strip())), parse_tag(label)[1])


def _is_header(label: str) -> bool:
    return any(word in LABEL_HEADINGS for word in re.split(r"[ _]", label.lower()))


def _is_heading(label: str, separator: str, text: str) -> bool:
    """A header row or a title, but not a text whose tag is mistyped or has lost its tab."""
    if _is_header(label):
        return True
    starts_with_tag = is_familiar(label.partition(" ")[0].partition("-")[0])
    return not starts_with_tag and not (separator == "\t" and text)


@lru_cache(_KEPT_LABELS)
def _language(label: str) -> str | None:
    """Also takes the English names that other test sets use."""
    language = parse_tag(label)[0]
    if language in LABEL_HEADINGS and language_name(language) == language:
        return None
    code = code_for(language) or language
    return code if is_language_code(code) else None
