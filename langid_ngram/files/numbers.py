"""Reads a number for each language: a list such as `en=8,fr=2`, JSON, or a table."""

import csv
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from langid_ngram.errors import InputError
from langid_ngram.files.options import Faults, FileFormat, ReadOptions, named_format
from langid_ngram.files.places import Stream
from langid_ngram.files.records.columns import LABEL_HEADINGS
from langid_ngram.files.records.opening import open_reader
from langid_ngram.files.text import read_lines

Row = tuple[str, list[str]]  # Where it is, and its cells.


class Quantity(NamedTuple):
    """What the numbers are."""

    noun: str
    example: str
    headings: tuple[str, ...]  # Of their column, the best first.
    adds_up: bool  # Where a language comes twice, as it does in summaries that were joined.


WEIGHT = Quantity(
    "weight", "en=8,fr=2", ("count", "weight", "prior", "texts", "n", "share", "%"), adds_up=True
)
THRESHOLD = Quantity(
    "threshold",
    "0.9 or 0.5,en=0.9",
    ("min_confidence", "min-confidence", "min confidence", "threshold", "confidence"),
    adds_up=False,
)

_MOST_ROWS = 100_000
_MOST_TITLE_ROWS = 5
_PAIR = re.compile(r"([^\W\d][\w-]*|\*)\s*[=:]\s*([^\s,;]+)[\s,;]*")
_NUMBER = re.compile(r"[-+]?[.,]?\d[\d.,'’\s]*(?:[eE][-+]?\d+)?\s*%?")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:[.,]\d{3})+")


def typed_numbers(text: str, name: str, quantity: Quantity) -> dict[str, float]:
    """`name` is for messages."""
    is_json = text.lstrip().startswith("{")
    if pairs := _json_rows(text, name, quantity) if is_json else _pairs(text, name):
        return _numbers(pairs, quantity)
    raise InputError(
        f"{name} takes a file, or {quantity.noun}s such as {quantity.example}, not {text[:60]!r}"
    )


def read_numbers(source: Stream, quantity: Quantity) -> dict[str, float]:
    is_text = named_format(source.file_name) not in (FileFormat.PARQUET, FileFormat.XLSX)
    rows = _text_rows(source, quantity) if is_text else _table_rows(source)
    if numbers := _numbers(rows, quantity):
        return numbers
    raise InputError(f"{source} has no {quantity.noun}s: each line needs a language and a number")


def add_number(
    numbers: dict[str, float], tag: str, number: float, quantity: Quantity, where: str
) -> None:
    if not quantity.adds_up and numbers.get(tag, number) != number:
        named = "the other languages" if tag == "*" else tag
        raise InputError(f"{where}: two {quantity.noun}s are given for {named}")
    numbers[tag] = numbers.get(tag, 0) * quantity.adds_up + number


def _table_rows(source: Stream) -> Iterator[Row]:
    options = ReadOptions(columns=("1",), header=False, texts_only=False)
    with open_reader(source, options) as reader:
        if reader.has_header:
            yield source.name, list(reader.names)
        for batch in reader.batches(Faults()):
            rows = reader.table(batch, range(len(batch.lines))).rows
            for line, row in zip(batch.lines, rows, strict=True):
                yield f"{source}, row {batch.first_line + line}", list(map(_cell, row))


def _text_rows(source: Stream, quantity: Quantity) -> Iterator[Row]:
    # Only tags and numbers matter, so a name in another encoding does no harm.
    options = ReadOptions(replace_errors=True)
    try:
        lines = list(islice(read_lines(source, options), _MOST_ROWS + 1))
    except InputError as error:
        if "--encoding" not in str(error):  # That option is for the texts, so it would not help.
            raise
        raise InputError(f"{source} is not UTF-8 text: save it as that") from error
    if len(lines) > _MOST_ROWS:
        raise InputError(
            f"{source} is too long for {quantity.noun}s, which take a line for each language"
        )
    if (text := "\n".join(lines)).lstrip().startswith(("{", "[")):
        yield from _json_rows(text, source.name, quantity)
        return
    for number, line in enumerate(lines, 1):
        where, line = f"{source}, line {number}", line.partition(" #")[0]
        if not line.lstrip().startswith(("#", "sep=")):
            yield from _pairs(line, where) or [(where, _cells(line))]


def _pairs(text: str, where: str) -> list[Row]:
    """None unless they are all that the text holds."""
    if _PAIR.sub("", text).strip():
        return []
    return [(where, [tag, weight]) for tag, weight in _PAIR.findall(text)]


def _cells(line: str) -> list[str]:
    """A name may hold a comma or a space, so the separator is the mark after the first cell."""
    found = re.match(r'\s*(?:"[^"]*"|[\d.,]+(?=[\t;| ])|[^\t,;|=: ]*)( *[\t,;|=:]| +)', line)
    separator = found[1][-1] if found else "\t"
    if separator == " ":
        return re.split(r"\s{2,}" if "  " in line.strip() else r"\s+", line.strip())
    return next(csv.reader([line[:10_000]], delimiter=separator, skipinitialspace=True), [])


def _json_rows(text: str, name: str, quantity: Quantity) -> list[Row]:
    """Objects of numbers by language, or a record for each language; alone or in arrays."""
    rows: list[Row] = []
    decoder, start = json.JSONDecoder(parse_int=float), 0
    while (found := re.compile(r"\S").search(text, start)) is not None:
        try:
            value, start = decoder.raw_decode(text, found.start())
        except (ValueError, RecursionError) as error:
            raise InputError(f"{name} is not JSON ({error})") from error
        for record in value if isinstance(value, list) else [value]:
            if not isinstance(record, dict):
                raise InputError(f'{name} must hold objects, such as {{"en": 8, "fr": 2}}')
            keys, cells = list(record), list(map(_cell, record.values()))
            is_record = _header(keys, quantity) is not None
            pairs = (keys, cells) if is_record else zip(keys, cells, strict=True)
            rows += [(name, list(pair)) for pair in pairs]
    return rows


def _cell(value: Any) -> str:
    """A number is written so that no mark in it can be taken for a thousands separator."""
    return f"{value:.15e}" if isinstance(value, float) else "" if value is None else str(value)


def _numbers(rows: Iterable[Row], quantity: Quantity) -> dict[str, float]:
    numbers: dict[str, float] = {}
    header = None
    titles = 0
    for where, row in rows:
        cells = [cell.strip() for cell in row]
        if not any(map(str.isalnum, "".join(cells))):  # Blank, or a rule.
            continue
        if found := _header(cells, quantity):
            header = found
            continue
        tag, cell = _tag_and_number(cells, header)
        if tag.lower() in ("total", "sum"):
            continue
        if tag and _NUMBER.fullmatch(cell):
            is_count = header is not None and header[2] == "count"
            add_number(numbers, tag, _number(cell, is_count, quantity, where), quantity, where)
        elif numbers or header or titles == _MOST_TITLE_ROWS or not _may_be_title(cells):
            shown = " ".join(filter(None, cells))[:60]
            raise InputError(f"{where}: expected a language and a number, not {shown!r}")
        else:
            titles += 1
    return numbers


def _header(cells: Sequence[str], quantity: Quantity) -> tuple[int, int, str] | None:
    """The places of the language and of the number, and the number's heading."""
    names = [cell.strip().lower() for cell in cells]
    languages = [names.index(name) for name in LABEL_HEADINGS if name in names]
    heading = next((name for name in quantity.headings if name in names), None)
    return (languages[0], names.index(heading), heading) if languages and heading else None


def _tag_and_number(cells: list[str], header: tuple[int, int, str] | None) -> tuple[str, str]:
    """Without a header they are the first word and the first number, in either order."""
    if header:
        tag, number = ("".join(cells[place : place + 1]) for place in header[:2])
        return tag, number
    words = [cell for cell in cells if cell and not _NUMBER.fullmatch(cell)]
    numbers = [cell for cell in cells if _NUMBER.fullmatch(cell)]
    return "".join(words[:1]), "".join(numbers[:1])


def _may_be_title(cells: list[str]) -> bool:
    """Or a header of other names, but not a tag whose number is missing or mistyped."""
    return not re.fullmatch(r"[A-Za-z]{2,3}([-_]\w+)*", next(filter(None, cells)))


def _number(cell: str, is_count: bool, quantity: Quantity, where: str) -> float:
    digits = re.sub(r"[\s'’%]", "", cell)
    if _GROUPED.fullmatch(digits) and (is_count or len(re.findall("[.,]", digits)) > 1):
        digits = re.sub("[.,]", "", digits)
    elif _GROUPED.fullmatch(digits) and "," in digits:
        raise InputError(f"{where}: {cell!r} could be two numbers: write it without the comma")
    with suppress(ValueError):
        if 0 <= (number := float(digits.replace(",", "."))) < float("inf"):
            return number / 100 if "%" in cell and not quantity.adds_up else number
    raise InputError(f"{where}: a {quantity.noun} is a number from 0 up, not {cell[:40]!r}")
