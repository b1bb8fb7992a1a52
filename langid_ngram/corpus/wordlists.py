"""Word lists: words with counts, or words in order of frequency."""

import math
import re
from collections.abc import Iterable

from langid_ngram.errors import InputError
from langid_ngram.files.cells import BLANK_CELLS, MOST_HEADINGS

_GROUPING = ",' \xa0\u202f"
# What a spreadsheet or a typist makes of `word<TAB>count`: quotes, another separator, empty cells.
_LOOSE_ROW = re.compile(
    r'[\s,;]*+"?([^\t]+?)"?[\s,;]++"?'
    rf'(\d{{1,3}}(?:[{_GROUPING}]\d{{3}})+|[\d.]+(?:[eE][-+]?\d+)?)"?[\s,;]*+'
)
_POINT_THOUSANDS = re.compile(r"\s*[1-9]\d{0,2}\.\d{3}\s*")
_LONGEST_ROW = 1000


def parse_counts(lines: Iterable[str], name: str) -> tuple[list[str], list[float]]:
    """Read `word<TAB>count` rows. Skips a title or header, a total, and a count of 0."""
    words: list[str] = []
    counts: list[float] = []
    headings = 0
    ambiguous_line, has_decimals = 0, False
    for number, line in enumerate(lines, 1):
        word, _, field = line.partition("\t")
        try:
            count = float(field)
        except ValueError:
            if not line.strip(BLANK_CELLS):
                continue
            row = _LOOSE_ROW.fullmatch(line[:_LONGEST_ROW])
            if row and (words or " " not in row[1]):  # A title can end with a number too.
                word, field = row.groups()
            elif not words and headings < MOST_HEADINGS and not re.search(r"\d", field):
                headings += 1
                continue
            count = _grouped_number(field)
        if not 0 <= count < math.inf:
            raise InputError(
                f"{name}, line {number}: expected a word, a tab and a count, not {line[:40]!r}"
            )
        if not has_decimals and "." in field:
            has_decimals = not _POINT_THOUSANDS.fullmatch(field)
            ambiguous_line = ambiguous_line or number
        if count and (word := word.strip('" \xa0')):
            words.append(word)
            counts.append(count)
    if not words:
        raise InputError(f"{name} has no counts: each line needs a word, a tab and a count")
    if ambiguous_line and not has_decimals:
        raise InputError(
            f"{name}, line {ambiguous_line}: the count's point may mark thousands or decimals; "
            "write the counts as whole numbers, without separators"
        )
    if words[-1].lower() == "total" and counts[-1] == sum(counts[:-1]):
        del words[-1], counts[-1]
    return words, counts


def parse_ranks(lines: Iterable[str]) -> tuple[list[str], list[float]]:
    """Read a word a line, commonest first. By Zipf's law the word of rank r weighs 1/r."""
    words = list(filter(None, map(str.strip, lines)))
    return words, [1 / rank for rank in range(1, len(words) + 1)]


def _grouped_number(field: str) -> float:
    try:
        return float(re.sub(rf"[{_GROUPING}](?=\d{{3}}\b)", "", field))
    except ValueError:
        return math.nan
