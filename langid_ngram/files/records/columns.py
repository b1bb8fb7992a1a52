"""Finds the columns that a user names, by name or by number."""

import re
from collections.abc import Sequence

from langid_ngram.errors import InputError
from langid_ngram.files.options import ReadOptions

LABEL_HEADINGS = ("language", "lang", "label", "tag", "gold", "iso", "code")

_TEXT_HEADINGS = (
    *("body", "comment", "content", "description", "feedback", "message", "post", "query"),
    *("response", "review", "sentence", "text", "title", "tweet"),
)
_MOST_LISTED_COLUMNS = 40
# Compiled on first use, since every command imports this.
_NUMBER = r"\s*[-+]?\d[\d.,]*\s*"
# Not what stands in for a number that is missing.
_WORDS = r"(?i)(?!(?:n/?a|nan|null|none|inf|infinity)$)[^\W\d]\D*"
_HEADING = r"[\w.#-]{0,30}(?: \w{1,15}){0,2}"
_POSITION = r"[1-9][0-9]{0,4}"


class _Listing(InputError):
    """It keeps the names that the user can choose from, for a page to offer."""

    def __init__(self, message: str, names: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.names = list(names)


class ColumnNeeded(_Listing):
    """No column was named. There are no `names` if the format alone showed that one is needed."""


class SheetNeeded(_Listing):
    """Several sheets would do."""


class NoColumn(_Listing):
    """It lacks the column that was named."""


class NoLanguageColumn(NoColumn):
    """It lacks the column that labels are in unless the user names another."""


def column_matches(names: Sequence[str], wanted: str) -> list[int]:
    """The places of the name, or else of those that differ only in case or surrounding spaces."""
    loose = wanted.strip().casefold()
    exact = [at for at, name in enumerate(names) if name == wanted]
    return exact or [at for at, name in enumerate(names) if name.strip().casefold() == loose]


def wanted_columns(names: Sequence[str], options: ReadOptions) -> list[str]:
    """The columns of text, and then that of the label if one is wanted."""
    found = [label for label in options.label if column_matches(names, label)]
    return [*options.columns, *(found or options.label)[:1]]


def find_column(file: str, names: Sequence[str], wanted: str) -> int:
    """A name goes before a number, which counts from 1."""
    matches = column_matches(names, wanted)
    if len(matches) > 1:
        raise InputError(f"{file} has several columns {wanted!r}: rename one")
    if matches:
        return matches[0]
    if is_position(wanted) and int(wanted) <= len(names):
        return int(wanted) - 1
    raise no_column(file, names, wanted)


def is_position(wanted: str) -> bool:
    return re.fullmatch(_POSITION, wanted) is not None


def starts_with_header(rows: Sequence[Sequence[str]], options: ReadOptions, file: str) -> bool:
    """Whether a table whose columns are asked for by number has a header all the same.

    It has if the number is itself a heading, or if a row of names stands over a column of numbers.
    """
    if options.header is not None:
        return options.header
    is_over_numbers = False
    for heading, *cells in zip(*rows, strict=False):
        numeric = {re.fullmatch(_NUMBER, cell) is not None for cell in cells if cell.strip()}
        if numeric == {False} and heading.strip() in options.columns:
            return True
        is_over_numbers |= numeric == {True} and re.fullmatch(_WORDS, heading.strip()) is not None
    if is_over_numbers and not all(re.fullmatch(_HEADING, cell.strip()) for cell in rows[0]):
        raise InputError(f"the first row of {file} may be a header: add --header or --no-header")
    return is_over_numbers


def is_lone_header(cell: str, options: ReadOptions) -> bool:
    """Whether the first cell of a table's only column is its heading."""
    return _is_usual_heading(cell) if options.header is None else options.header


def plain_header(line: str) -> list[str] | None:
    """The names in a first line such as `id,status,comment`, which is plainly not prose."""
    for separator in ",;\t":
        if separator not in line or f"{separator} " in line:
            continue
        names = [name.strip('"') for name in line.split(separator)]
        if all(re.fullmatch(_HEADING, name) for name in names):
            usual = sum(_is_usual_heading(n) or n.lower() in ("id", *LABEL_HEADINGS) for n in names)
            # `en<TAB>text` may be a text with its label, and `No<TAB>comment` likewise.
            if usual > (len(names) == 2):
                return names
    return None


def _is_usual_heading(cell: str) -> bool:
    return cell.strip().lower().removesuffix("s") in _TEXT_HEADINGS


def no_column(file: str, names: Sequence[str], wanted: str) -> InputError:
    is_list = "," in wanted and all(column_matches(names, part) for part in wanted.split(","))
    remedy = "; to judge several, give --column for each" if is_list else ""
    message = f"{file} has no column {wanted!r}; its columns are: {listed(names)}{remedy}"
    return (NoLanguageColumn if wanted == LABEL_HEADINGS[0] else NoColumn)(message, names)


def needs_column(file: str, names: Sequence[str] = (), *, or_lines: bool = False) -> InputError:
    columns = f" ({listed([name for name in names if name])})" if names else ""
    remedy = ", or judge whole lines with --lines" if or_lines else ""
    return ColumnNeeded(
        f"{file} holds records{columns}: name the column of text with --column{remedy}", names
    )


def listed(names: Sequence[str]) -> str:
    more = ", ..." if len(names) > _MOST_LISTED_COLUMNS else ""
    return (", ".join(name[:40] for name in names[:_MOST_LISTED_COLUMNS]) or "none") + more
