"""Lists of words with counts, as a corpus to train on."""

import re
from collections.abc import Iterable
from itertools import chain, islice, takewhile

from langid_ngram.corpus.wordlists import parse_counts
from langid_ngram.errors import InputError
from langid_ngram.files.cells import BLANK_CELLS, MOST_HEADINGS
from langid_ngram.files.reading import Notify

_OPENING_ROWS = 50
_REACH = 5000  # Characters in which to look for those.
_COUNT = r"\"?\d[\d.,'\xa0\u202f]*(?: \d{3})*(?:[eE][-+]?\d+)?\"?"
# Only a tab sets a phrase apart from its count: "we met in 1984" is a sentence.
_WORD_FIRST = re.compile(rf"[\s,;]*+(?P<word>[^\t]+(?=\t)|\S+?)[\s,;]+(?P<count>{_COUNT})[\s,;]*")
_COUNT_FIRST = re.compile(r"\s*(?P<count>\d+)[\s,;]+(?P<word>\S+)\s*")  # As `uniq -c` writes.
# With a rank before, or remarks after. Many other tables look so, so only an option says it is one.
_AMONG_OTHERS = re.compile(
    r"\s*(?:\d+[\t,; ])?(?P<word>[^\s,;]+)(?P<end>[\t,; ])"
    r"(?P<count>\"[\d,.]+\"|[\d.]+(?:[eE][-+]?\d+)?)(?:(?P=end).*)?"
)


class WordList(str):
    """A passage that lists words, one a line, and knows their counts."""

    name: str
    counts: list[float]

    @classmethod
    def parse(cls, lines: Iterable[str], name: str, notify: Notify) -> "WordList":
        rest = iter(lines)
        opening = list(islice(rest, _OPENING_ROWS))
        rows: Iterable[str] = chain(opening, rest)
        layouts = _WORD_FIRST, _COUNT_FIRST, _AMONG_OTHERS
        layout = max(layouts, key=lambda pattern: len(_words(opening, pattern)))
        if layout is not _WORD_FIRST:
            rows = (_as_word_first(row, layout) for row in rows)
        words, counts = parse_counts(rows, name)
        # A first row whose count is missing looks just like a heading.
        before = takewhile(lambda row: words[0] not in row or not re.search(r"\d", row), opening)
        if headings := [repr(row[:40]) for row in before if row.strip(BLANK_CELLS)]:
            notify(f"{name}: the counts start after {', '.join(headings[:MOST_HEADINGS])}")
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


def _as_word_first(row: str, layout: re.Pattern[str]) -> str:
    found = layout.fullmatch(row)
    return "\t".join([found["word"], found["count"].strip('"')]) if found else row


def _words(rows: Iterable[str], pattern: re.Pattern[str]) -> list[str]:
    found = (pattern.fullmatch(row[:200]) for row in rows)
    words = (match["word"] for match in found if match)
    # A sentence may have a label or a rating beside it.
    return [word for word in words if word.count(" ") < 3]
