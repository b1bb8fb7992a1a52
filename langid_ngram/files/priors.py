"""Reads languages' weights: a list such as `en=8,fr=2`, JSON, or a table such as a summary."""

import csv
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from langid_ngram.errors import InputError
from langid_ngram.files.options import Faults, FileFormat, ReadOptions, named_format
from langid_ngram.files.places import Stream
from langid_ngram.files.records.columns import LABEL_HEADINGS
from langid_ngram.files.records.opening import open_reader
from langid_ngram.files.text import read_lines

Row = tuple[str, list[str]]  # Where it is, and its cells.

_WEIGHT_HEADINGS = ("count", "weight", "prior", "texts", "n", "share", "%")  # The best first.
_MOST_ROWS = 100_000
_MOST_TITLE_ROWS = 5
_PAIR = re.compile(r"([^\W\d][\w-]*)\s*[=:]\s*([^\s,;]+)[\s,;]*")
_NUMBER = re.compile(r"[-+]?[.,]?\d[\d.,'’\s]*(?:[eE][-+]?\d+)?\s*%?")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:[.,]\d{3})+")


def typed_priors(text: str, name: str) -> dict[str, float]:
    """`name` is for messages."""
    pairs = _json_rows(text, name) if text.lstrip().startswith("{") else _pairs(text, name)
    if not pairs:
        raise InputError(f"{name} takes a file, or weights such as en=8,fr=2, not {text[:60]!r}")
    return _weights(pairs)


def read_priors(source: Stream) -> dict[str, float]:
    """The weights of a language that comes twice are added, so that summaries can be joined."""
    is_text = named_format(source.file_name) not in (FileFormat.PARQUET, FileFormat.XLSX)
    if weights := _weights(_text_rows(source) if is_text else _table_rows(source)):
        return weights
    raise InputError(f"{source} has no priors: each line needs a language and a number")


def _table_rows(source: Stream) -> Iterator[Row]:
    options = ReadOptions(columns=("1",), header=False, texts_only=False)
    with open_reader(source, options) as reader:
        if reader.has_header:
            yield source.name, list(reader.names)
        for batch in reader.batches(Faults()):
            rows = reader.table(batch, range(len(batch.lines))).rows
            for line, row in zip(batch.lines, rows, strict=True):
                yield f"{source}, row {batch.first_line + line}", list(map(_cell, row))


def _text_rows(source: Stream) -> Iterator[Row]:
    # Only tags and numbers matter, so a name in another encoding does no harm.
    options = ReadOptions(replace_errors=True)
    try:
        lines = list(islice(read_lines(source, options), _MOST_ROWS + 1))
    except InputError as error:
        if "--encoding" not in str(error):  # That option is for the texts, so it would not help.
            raise
        raise InputError(f"{source} is not UTF-8 text: save the priors as that") from error
    if len(lines) > _MOST_ROWS:
        raise InputError(f"{source} is too long for priors, which take a line for each language")
    if (text := "\n".join(lines)).lstrip().startswith(("{", "[")):
        yield from _json_rows(text, source.name)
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


def _json_rows(text: str, name: str) -> list[Row]:
    """Objects of weights by language, or a record for each language; alone or in arrays."""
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
            is_record = _header(keys) is not None
            pairs = (keys, cells) if is_record else zip(keys, cells, strict=True)
            rows += [(name, list(pair)) for pair in pairs]
    return rows


def _cell(value: Any) -> str:
    """A number is written so that no mark in it can be taken for a thousands separator."""
    return f"{value:.15e}" if isinstance(value, float) else "" if value is None else str(value)


def _weights(rows: Iterable[Row]) -> dict[str, float]:
    weights: dict[str, float] = {}
    header = None
    titles = 0
    for where, row in rows:
        cells = [cell.strip() for cell in row]
        if not any(map(str.isalnum, "".join(cells))):  # Blank, or a rule.
            continue
        if found := _header(cells):
            header = found
            continue
        tag, weight = _tag_and_weight(cells, header)
        if tag.lower() in ("total", "sum"):
            continue
        if tag and _NUMBER.fullmatch(weight):
            is_count = header is not None and header[2] == "count"
            weights[tag] = weights.get(tag, 0) + _number(weight, is_count, where)
        elif weights or header or titles == _MOST_TITLE_ROWS or not _may_be_title(cells):
            shown = " ".join(filter(None, cells))[:60]
            raise InputError(f"{where}: expected a language and a number, not {shown!r}")
        else:
            titles += 1
    return weights


def _header(cells: Sequence[str]) -> tuple[int, int, str] | None:
    """The places of the language and of the weight, and the weight's heading."""
    names = [cell.strip().lower() for cell in cells]
    languages = [names.index(name) for name in LABEL_HEADINGS if name in names]
    heading = next((name for name in _WEIGHT_HEADINGS if name in names), None)
    return (languages[0], names.index(heading), heading) if languages and heading else None


def _tag_and_weight(cells: list[str], header: tuple[int, int, str] | None) -> tuple[str, str]:
    """Without a header they are the first word and the first number, in either order."""
    if header:
        tag, weight = ("".join(cells[place : place + 1]) for place in header[:2])
        return tag, weight
    words = [cell for cell in cells if cell and not _NUMBER.fullmatch(cell)]
    numbers = [cell for cell in cells if _NUMBER.fullmatch(cell)]
    return "".join(words[:1]), "".join(numbers[:1])


def _may_be_title(cells: list[str]) -> bool:
    """Or a header of other names, but not a tag whose weight is missing or mistyped."""
    return not re.fullmatch(r"[A-Za-z]{2,3}([-_]\w+)*", next(filter(None, cells)))


def _number(cell: str, is_count: bool, where: str) -> float:
    digits = re.sub(r"[\s'’%]", "", cell)
    if _GROUPED.fullmatch(digits) and (is_count or len(re.findall("[.,]", digits)) > 1):
        digits = re.sub("[.,]", "", digits)
    elif _GROUPED.fullmatch(digits) and "," in digits:
        raise InputError(f"{where}: {cell!r} could be two numbers: write it without the comma")
    with suppress(ValueError):
        if 0 <= (number := float(digits.replace(",", "."))) < float("inf"):
            return number
    raise InputError(f"{where}: a weight is a number from 0 up, not {cell[:40]!r}")
