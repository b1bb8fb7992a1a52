"""Test sets: a language tag, a tab and a text on each line."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from langid_ngram.corpus.cells import BLANK_CELLS, MOST_HEADINGS, cell_text
from langid_ngram.errors import InputError
from langid_ngram.files.text import StrPath, display_name, read_lines
from langid_ngram.tags import code_for, is_language_code, language_name, parse_tag

# No tag holds a comma or a semicolon, so a spreadsheet's other separators are not ambiguous.
_ROW = re.compile(r'[\s,;]*+"?([^\t,;"]*+)"?\s*?([\t,;])(.*)', re.DOTALL)
_HEADERS = {"code", "gold", "iso", "label", "lang", "language", "tag"}


class Labelled(NamedTuple):
    language: str
    text: str


def read_labelled(path: StrPath, encoding: str = "utf-8") -> Iterator[Labelled]:
    """Skips blank rows, and a title or header above the first text."""
    headings = 0
    found = False
    for number, line in enumerate(read_lines(path, encoding), 1):
        if not line.strip(BLANK_CELLS):
            continue
        row = _ROW.match(line)
        label, separator, text = row.groups() if row else (line, "", "")
        label, text = label.strip(), cell_text(text, separator)
        if text and (language := _language(label)):
            found = True
            yield Labelled(language, text)
        elif not found and headings < MOST_HEADINGS and _is_heading(label, separator, text):
            headings += 1
            if _is_header(label) and text and separator in text:
                raise InputError(
                    f"{display_name(path)}, line {number}: the header has more than two columns; "
                    "keep only the language and the text"
                )
        else:
            raise InputError(
                f"{display_name(path)}, line {number}: expected a language tag, a tab and a text, "
                f"not {line[:40]!r}"
            )
    if not found:
        raise InputError(
            f"{display_name(path)} has no labelled texts: each line needs a tag, a tab and a text"
        )


def _is_header(label: str) -> bool:
    return not _HEADERS.isdisjoint(re.split(r"[ _]", label.lower()))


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
