"""Texts with their languages: a tag, a tab and a text on each line, or two columns of records."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from langid_ngram.errors import InputError
from langid_ngram.files.cells import BLANK_CELLS, MOST_HEADINGS, cell_text
from langid_ngram.files.options import Faults, ReadOptions
from langid_ngram.files.places import Stream, StrPath
from langid_ngram.files.reading import Notify, Reading, log_warning
from langid_ngram.files.records.base import Reader
from langid_ngram.files.records.lines import LineReader
from langid_ngram.files.text import PLAIN, split_lines
from langid_ngram.tags import code_for, is_language_code, language_name, parse_tag

# No tag holds a comma or a semicolon, so a spreadsheet's other separators are not ambiguous.
_ROW = re.compile(r'[\s,;]*+"?([^\t,;"]*+)"?\s*?([\t,;])(.*)', re.DOTALL)
_HEADERS = ("language", "lang", "label", "tag", "gold", "iso", "code")


class Labelled(NamedTuple):
    language: str
    text: str


def labelled_files(
    arguments: Iterable[StrPath | Stream],
    options: ReadOptions = PLAIN,
    notify: Notify = log_warning,
) -> Reading:
    """For `each(labelled_texts)` or `each(tagged_texts)`."""
    label = (options.label or _HEADERS) if options.columns else ()
    return Reading(arguments, options._replace(label=label, unnamed="lines"), notify)


def read_labelled(file: StrPath, options: ReadOptions = PLAIN) -> Iterator[Labelled]:
    return labelled_files([file], options).each(labelled_texts)


def labelled_texts(reader: Reader, faults: Faults) -> Iterator[Labelled]:
    return (Labelled(language, text) for language, _, text in tagged_texts(reader, faults))


def tagged_texts(reader: Reader, faults: Faults) -> Iterator[tuple[str, str | None, str]]:
    """Each text's language, its script if the label names one, and the text."""
    is_empty = True
    read = (
        _of_lines(reader, faults) if isinstance(reader, LineReader) else _of_records(reader, faults)
    )
    for label, language, text in read:
        is_empty = False
        yield language, _script(label), text
    if is_empty:
        raise InputError(
            f"{reader.name} has no labelled texts: each line needs a tag, a tab and a text"
        )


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
    for number, line in enumerate(split_lines(reader.passages(faults)), 1):
        if not line.strip(BLANK_CELLS):
            continue
        row = _ROW.match(line)
        label, separator, text = row.groups() if row else (line, "", "")
        label, text = label.strip(), cell_text(text, separator)
        if text and (language := _language(label)):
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


@lru_cache(maxsize=1024)
def _script(label: str) -> str | None:
    return parse_tag(label)[1]


def _is_header(label: str) -> bool:
    return any(word in _HEADERS for word in re.split(r"[ _]", label.lower()))


def _is_heading(label: str, separator: str, text: str) -> bool:
    """A header row or a title, but not a text whose tag is mistyped or has lost its tab."""
    if _is_header(label):
        return True
    first_word = label.partition(" ")[0]
    starts_with_tag = language_name(first_word) != first_word
    return not starts_with_tag and not (separator == "\t" and text)


@lru_cache(maxsize=1024)
def _language(label: str) -> str | None:
    """Also takes the English names and three-letter codes that other test sets use."""
    language = parse_tag(label)[0]
    if language in _HEADERS:
        return None
    if language_name(language) != language:
        return language
    return code_for(language) or (language if is_language_code(language) else None)
