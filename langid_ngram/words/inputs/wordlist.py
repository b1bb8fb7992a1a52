"""Lists of words with counts, as a corpus to train on."""

import re
from collections.abc import Iterable
from itertools import chain, islice

from langid_ngram.corpus.wordlists import parse_counts
from langid_ngram.errors import InputError
from langid_ngram.files.cells import BLANK_CELLS, MOST_HEADINGS

_OPENING_ROWS = 50
_REACH = 5000  # Characters in which to look for those.
_COUNT = r"\"?\d[\d.,'\xa0\u202f]*(?: \d{3})*(?:[eE][-+]?\d+)?\"?"
# Only a tab sets a phrase apart from its count: "we met in 1984" is a sentence.
_WORD_FIRST = re.compile(rf"[\s,;]*+(?:([^\t]+)\t\s*|(\S+?)[\s,;]+){_COUNT}[\s,;]*")
_COUNT_FIRST = re.compile(r"\s*(\d+)[\s,;]+(\S+)\s*")  # As `uniq -c` writes.


class WordList(str):
    """A passage that lists words, one a line, and knows their counts."""

    name: str
    counts: list[float]

    @classmethod
    def parse(cls, lines: Iterable[str], name: str) -> "WordList":
        rest = iter(lines)
        opening = list(islice(rest, _OPENING_ROWS))
        rows: Iterable[str] = chain(opening, rest)
        if len(_words(opening, _COUNT_FIRST)) > len(_words(opening, _WORD_FIRST)):
            rows = (
                f"{found[2]}\t{found[1]}" if (found := _COUNT_FIRST.fullmatch(row)) else row
                for row in rows
            )
        words, counts = parse_counts(rows, name)
        passage = cls("\n".join(words))
        passage.name, passage.counts = name, counts
        return passage


def is_word_list(opening: str) -> bool:
    """Whether, after any headings, nearly every line has a word of its own and a count."""
    lines = opening[:_REACH].split("\n")[:-1]
    rows = [line for line in lines if line.strip(BLANK_CELLS)][:_OPENING_ROWS]
    for pattern in (_WORD_FIRST, _COUNT_FIRST):
        first = next((at for at, row in enumerate(rows) if pattern.fullmatch(row)), len(rows))
        listed = len(set(_words(rows, pattern)))
        # "Chapter 1" and "Chapter 2" are not such a list.
        if first <= MOST_HEADINGS and listed > max(first, 1) and listed >= 0.7 * len(rows[first:]):
            return True
    return False


def running_text(passage: str) -> str:
    """The passage, unless it is a list, whose counts would be lost."""
    if isinstance(passage, WordList):
        raise InputError(
            f"{passage.name} lists words with counts, which can only be trained on, and whole: "
            "add --no-counts to read it as text"
        )
    return passage


def _words(rows: Iterable[str], pattern: re.Pattern[str]) -> list[str]:
    found = (pattern.fullmatch(row[:200]) for row in rows)
    words = (match[match.lastindex or 0] for match in found if match)
    # A sentence may have a label or a rating beside it.
    return [word for word in words if word.count(" ") < 3]
