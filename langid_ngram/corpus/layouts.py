"""Where the label is on the lines of a labelled file, told from its first lines."""

import csv
import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from langid_ngram.files.cells import MISSING_CELLS, cell_text
from langid_ngram.files.records.columns import LABEL_HEADINGS, listed
from langid_ngram.tags import code_for, is_familiar, is_language_code, language_name, parse_tag

# No tag holds a comma or a semicolon, so a spreadsheet's other separators are not ambiguous.
_FIRST_CELL = re.compile(r'[\s,;]*+"?([^\t,;"]*+)"?\s*?([\t,;])(.*)', re.DOTALL)
_FASTTEXT_LABEL = re.compile(r"(?<!\S)__label__[^\s,;]*+[,;]?")
_QUOTED_CELL = re.compile(r'\s*+"(?:[^"]|"")*+"')
_KEPT_LABELS = 4096
_LONGEST_LINE = 100_000  # Within the `csv` module's own limit.


class Row(NamedTuple):
    label: str
    separator: str = ""
    text: str = ""
    fault: str = ""  # Why it cannot be read, although it has a label and a text.

    @property
    def is_header(self) -> bool:
        """`iso` is a heading, but also the code of Isoko."""
        return self.label.lower() in LABEL_HEADINGS and len(self.text.split()) < 4

    @property
    def language(self) -> str | None:
        return language_of(self.label) if self.text else None

    @property
    def has_unknown_label(self) -> bool:
        """One word, where several would rather be a text that has lost its label."""
        return bool(self.text) and self.label.isalnum() and not self.language


class Layout(NamedTuple):
    expected: str  # What a line holds, for messages.
    split: Callable[[str], Row]


def _label_first(line: str) -> Row:
    if not (found := _FIRST_CELL.match(line)):
        return Row(line.strip())
    label, separator, rest = found.groups()
    text = cell_text(rest, separator)
    if separator not in text or not _has_several_cells(rest.strip(f"{separator} "), separator):
        return Row(label.strip(), separator, text)
    fault = (
        "it has a third column: name those of the text and the language with --column and "
        "--label-column, or put quotes around the whole text"
    )
    return Row(label.strip(), separator, text, fault)


def _has_several_cells(rest: str, separator: str) -> bool:
    """A comma or semicolon may be the text's own, so only quotes around a cell tell."""
    if not (quoted := _QUOTED_CELL.match(rest)):
        return separator == "\t"
    after = rest[quoted.end() :]
    return "\t" in after if separator == "\t" else bool(re.match(r"[,;]\S", after))


def _text_first(line: str) -> Row:
    label, separator, text, fault = _label_first(line[::-1])
    return Row(label[::-1], separator, text[::-1], fault)


def _fasttext(line: str) -> Row:
    """As in fastText, a label may be anywhere on its line."""
    labels = [label.rstrip(",;") for label in _FASTTEXT_LABEL.findall(line)]
    if not labels:
        return Row("", "\t", line)
    fault = "it has several labels: give each text one" if len(set(labels)) > 1 else ""
    return Row(labels[0], "\t", _FASTTEXT_LABEL.sub("", line).strip(), fault)


LABEL_FIRST = Layout("a language tag, a tab and a text", _label_first)
TEXT_FIRST = Layout("a text, a tab and a language tag", _text_first)
FASTTEXT = Layout("a label such as __label__en, and a text", _fasttext)


def numbered_layout(text_column: int, label_column: int) -> Layout:
    """Two columns between tabs, counted from 1, however many others a row has."""

    def split(line: str) -> Row:
        cells = dict(enumerate(line.split("\t"), 1))
        label, text = (cell_text(cells.get(at, ""), "\t") for at in (label_column, text_column))
        return Row(label, "\t", text)

    return Layout(
        f"a language tag in column {label_column} and a text in column {text_column}", split
    )


def layout_of(lines: Sequence[str]) -> Layout:
    """The one that finds the likeliest labels. A header outweighs any rows."""

    def fit(layout: Layout) -> tuple[bool, int]:
        rows = list(map(layout.split, lines))
        return has_header(rows), sum(_likeness(row.label) for row in rows if row.text)

    return max((LABEL_FIRST, TEXT_FIRST, FASTTEXT), key=fit)


def has_header(rows: Sequence[Row]) -> bool:
    first = next((row for row in rows if row.language or (row.text and row.is_header)), None)
    # In a list of words with their languages, `code` or `Tag` may be the first word.
    return first is not None and first.is_header and not is_familiar(language_of(first.text) or "")


def has_cell_over_lines(lines: Sequence[str], layout: Layout) -> bool:
    """Whether a quote opens on a line, and the row goes on below it."""
    return layout is not FASTTEXT and any(
        line.count('"') % 2
        and re.search(r'(?:^|[\t,;])"', line)
        and not (layout.split(line).language and layout.split(following).language)
        for line, following in pairwise(lines)
    )


def has_uneven_rows(lines: Sequence[str]) -> bool:
    """Whether some of its rows have more tabs than others."""
    return len({line.count("\t") for line in lines} - {0}) > 1


def question_on_columns(lines: Sequence[str]) -> str | None:
    """What to ask about a table that has more than two columns."""
    if not (rows := next(filter(None, (_wide_table(lines, one) for one in "\t,;")), None)):
        return None
    headings = [cell.strip() for cell in rows[0]] if _names_columns(rows[0]) else []
    columns = list(zip(*(rows[bool(headings) :] or rows), strict=False))
    label = max(range(len(columns)), key=lambda at: sum(map(_likeness, columns[at])))
    others = (at for at in range(len(columns)) if at != label)
    text = max(others, key=lambda at: sum(map(str.isalpha, "".join(columns[at]))))
    named = f" ({listed(headings)})" if headings else ""
    if len(set(map(len, rows))) > 1:  # Only numbers read rows that lack their last cells.
        headings = []
    return (
        f"has more than two columns{named}: name those of the text and the language, as in "
        f"--column {_argument(headings, text)} --label-column {_argument(headings, label)}"
    )


def _wide_table(lines: Sequence[str], separator: str) -> list[list[str]]:
    """Its rows, if they have a third cell. A comma with a space after it is the text's."""
    read = (next(csv.reader([line[:_LONGEST_LINE]], delimiter=separator)) for line in lines)
    rows = [cells for cells in read if _filled(cells) > 1]
    if not any(_filled(cells) > 2 for cells in rows):
        return []
    is_even = len(set(map(len, rows))) == 1
    if _filled(rows[0]) > 2 and _names_columns(rows[0]):
        return rows
    if separator == "\t":
        return rows if is_even else []
    is_prose = any(cell.startswith(" ") or "\t" in cell for cells in rows for cell in cells)
    has_labels = all(any(map(_likeness, cells)) for cells in rows[1:])
    return rows if is_even and len(rows) > 1 and has_labels and not is_prose else []


def _filled(cells: Sequence[str]) -> int:
    return sum(1 for cell in cells if cell.strip())


def _names_columns(cells: Sequence[str]) -> bool:
    is_brief = all(len(cell.split()) < 4 and not is_familiar(cell.strip()) for cell in cells[1:])
    return is_brief and any(is_label_heading(cell.strip()) for cell in cells)


def _argument(headings: Sequence[str], at: int) -> str:
    if not headings:
        return str(at + 1)
    return headings[at] if headings[at].isidentifier() else f'"{headings[at]}"'


def _likeness(label: str) -> int:
    """Any short word has the shape of a code, fewer are one, and fewer still a familiar one."""
    if not (code := language_of(label := label.strip())):
        return 0
    is_word = is_language_code(label) and label.istitle()
    return 1 if is_word else 1 + (language_name(code) != code) + is_familiar(code)


def is_label_heading(cell: str) -> bool:
    words = re.split(r"[ _]", cell.lower())
    return not cell.startswith("__label__") and any(word in LABEL_HEADINGS for word in words)


@lru_cache(_KEPT_LABELS)
def language_of(label: str) -> str | None:
    """Also takes the English names that other test sets use."""
    if label in MISSING_CELLS:
        return None
    language = parse_tag(label)[0]
    if language in LABEL_HEADINGS and language_name(language) == language:
        return None
    code = code_for(language.removeprefix("__label__")) or language
    return code if is_language_code(code) else None
