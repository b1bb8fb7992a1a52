"""Word lists: words with counts, or words in order of frequency."""

import math
import re
from collections.abc import Iterable

from langid_ngram.errors import InputError

# What a spreadsheet or a typist makes of `word<TAB>count`: quotes, another separator, empty cells.
_LOOSE_ROW = re.compile(
    r'[\s,;]*+"?([^\t]+?)"?[\s,;]++"?(\d{1,3}(?:,\d{3})+|[\d.]+(?:[eE][-+]?\d+)?)"?[\s,;]*+'
)
_LONGEST_ROW = 1000
_MOST_HEADINGS = 5


def parse_counts(lines: Iterable[str], name: str) -> tuple[list[str], list[float]]:
    """Read `word<TAB>count` rows. A title or header above them is skipped, as is a count of 0."""
    words: list[str] = []
    counts: list[float] = []
    headings = 0
    for number, line in enumerate(lines, 1):
        word, _, field = line.partition("\t")
        try:
            count = float(field)
        except ValueError:
            if not line.strip('\t ,;"\xa0'):
                continue
            row = _LOOSE_ROW.fullmatch(line[:_LONGEST_ROW])
            if row and (words or " " not in row[1]):  # A title can end with a number too.
                word, count = row[1], _number(row[2])
            elif not words and headings < _MOST_HEADINGS:
                headings += 1
                continue
            else:
                count = math.nan
        if 0 < count < math.inf:
            words.append(word.strip('" \xa0'))
            counts.append(count)
        elif count != 0:
            raise InputError(
                f"{name}, line {number}: expected a word, a tab and a count, not {line[:40]!r}"
            )
    if headings and not words:
        raise InputError(f"{name} has no counts: each line needs a word, a tab and a count")
    return words, counts


def parse_ranks(lines: Iterable[str]) -> tuple[list[str], list[float]]:
    """Read a word a line, commonest first. By Zipf's law the word of rank r weighs 1/r."""
    words = list(filter(None, map(str.strip, lines)))
    return words, [1 / rank for rank in range(1, len(words) + 1)]


def _number(field: str) -> float:
    try:
        return float(field.replace(",", ""))
    except ValueError:
        return math.nan
