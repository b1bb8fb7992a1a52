"""How cells, their text and their addresses are spelled in a sheet's XML."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

from langid_ngram.files.places import WriteError
from langid_ngram.files.xlsx import openpyxl
from langid_ngram.files.xlsx.values import Error, Formatted, Value

MOST_ROWS = 1_048_576
MOST_COLUMNS = 16_384
LONGEST_TEXT = 32_767
TRUE = ("1", "true")

_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
# What XML forbids, and an underscore that would be taken for the start of an escape.
_TO_ESCAPE = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")


class Range(NamedTuple):
    """Columns and rows count from 1, and the last ones are included."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def of(cls, reference: str) -> "Range":
        left, top, right, bottom = openpyxl.utils.range_boundaries(reference)
        return cls(left or 1, top or 1, right or MOST_COLUMNS, bottom or MOST_ROWS)

    def __str__(self) -> str:
        return f"{letters(self.left)}{self.top}:{letters(self.right)}{self.bottom}"


@cache
def letters(column: int) -> str:
    return str(openpyxl.utils.get_column_letter(column))


@cache
def column_number(letters: str) -> int:
    return int(openpyxl.utils.column_index_from_string(letters))


def unescaped(text: str) -> str:
    if "_x" not in text:
        return text
    units = _ESCAPE.sub(lambda match: chr(int(match[1], 16)), text)
    return units.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def escaped(text: str) -> str:
    if "_x" in text or not text.isprintable():
        text = _TO_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", text)
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return text.replace("\r", "&#13;")  # A parser would turn a bare one into a line feed.


def cells_xml(row: int, cells: Iterable[tuple[int, Value]], styles: Mapping[str, int]) -> str:
    """`cells` are in order of column. `styles` has the number of each format among them."""
    written = []
    for column, value in cells:
        if value is None or value == "":
            continue
        if isinstance(value, str):
            rest = f' t="inlineStr"><is><t xml:space="preserve">{escaped(value)}</t></is>'
        elif isinstance(value, Formatted):
            rest = f' s="{styles[value.format]}"><v>{value.number}</v>'
        elif isinstance(value, bool):
            rest = f' t="b"><v>{value:d}</v>'
        elif isinstance(value, Error):
            rest = f' t="e"><v>{escaped(value.text)}</v>'
        else:
            rest = f"><v>{value}</v>"
        written.append(f'<c r="{letters(column)}{row}"{rest}</c>')
    return "".join(written)


def check_lengths(values: Iterable[Value], file: str, line: int | None = None) -> None:
    for value in values:
        # Excel counts in UTF-16, where an emoji is two.
        is_long = isinstance(value, str) and len(value) > LONGEST_TEXT // 2
        if is_long and len(str(value).encode("utf-16-le", "surrogatepass")) > 2 * LONGEST_TEXT:
            where = f"{file}, line {line}" if line else file
            raise too_much(where, f"{LONGEST_TEXT:,} characters in a cell")


def check_width(columns: int, file: str) -> None:
    if columns > MOST_COLUMNS:
        raise too_much(file, f"{MOST_COLUMNS:,} columns")


def too_much(where: str, limit: str) -> WriteError:
    return WriteError(f"{where}: a workbook holds at most {limit}; write .csv or .jsonl instead")
