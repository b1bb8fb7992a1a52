"""Reads the n-grams of an ARPA file, as KenLM, SRILM and IRSTLM write them."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from langid_ngram.errors import InputError
from langid_ngram.words.inputs.openings import ARPA_HEADING
from langid_ngram.words.kernels.arpa import parse_rows
from langid_ngram.words.kernels.counting import Numbering
from langid_ngram.words.symbols import FIRST_WORD, HIGHEST_ORDER

_END = "\\end\\"
_HEADING = re.compile(r"\\(?:data\\|end\\|\d+-grams:)(?=[ \t]*\n)")
_DECLARATION = re.compile(r"ngram\s+(\d{1,3})\s*=\s*(\d{1,15})")
_LARGEST_BACKOFF = 100


class Rows(NamedTuple):
    """The n-grams of one order, as the file has them."""

    words: NDArray[np.uint32]  # A row of places in the list of words for each.
    probabilities: NDArray[np.float32]  # log10, like the back-offs.
    backoffs: NDArray[np.float32]

    def only(self, kept: NDArray[np.bool_]) -> "Rows":
        return Rows(self.words[kept], self.probabilities[kept], self.backoffs[kept])


def read_arpa(passages: Iterable[str], name: str) -> tuple[list[str], list[Rows]]:
    """The words, and the n-grams of each order."""
    numbering, header, heading = Numbering(), "", ""
    parts: dict[str, list[Rows]] = {}
    for heading, line, text in _parts(passages):
        if heading == ARPA_HEADING:
            header += text
        elif heading.endswith(":"):
            rows = _rows(text, int(heading[1:].partition("-")[0]), numbering, name, line)
            parts.setdefault(heading, []).append(rows)
    if heading != _END:
        raise InputError(f"{name} is cut short: an ARPA file ends with {_END}")
    declared = {int(order): int(count) for order, count in _DECLARATION.findall(header)}
    orders = range(1, max((order for order in declared if declared[order]), default=1) + 1)
    if len(orders) > HIGHEST_ORDER:
        raise InputError(f"{name} has order {len(orders)}, and the highest is {HIGHEST_ORDER}")
    levels = []
    for order in orders:
        own = parts.pop(f"\\{order}-grams:", [])
        found = sum(len(rows.words) for rows in own)
        if not found or found != declared.get(order):
            raise InputError(
                f"{name} has {found:,} {order}-grams, and declares {declared.get(order, 0):,}"
            )
        levels.append(Rows(*map(np.concatenate, zip(*own, strict=True))))
    if any(len(rows.words) for own in parts.values() for rows in own):
        raise InputError(f"{name} has longer n-grams than it declares")
    words = numbering.words()
    if len(unlisted := np.setdiff1d(np.arange(len(words)), levels[0].words)):
        raise InputError(f"{name} has no 1-gram for its word {words[unlisted[0]][:40]!r}")
    return words, levels


def _parts(passages: Iterable[str]) -> Iterator[tuple[str, int, str]]:
    """Runs of whole lines, each with the heading that it is under, and its first line's number."""
    heading, line = "", 1
    for passage in passages:
        start = 0
        for found in _HEADING.finditer(passage):
            # A word may look like a heading, but it never opens its line.
            if not passage[passage.rfind("\n", 0, found.start()) + 1 : found.start()].strip():
                yield heading, line, passage[start : found.start()]
                line += passage.count("\n", start, found.start())
                heading, start = found[0], found.end()
        yield heading, line, passage[start:]
        line += passage.count("\n", start)


def _rows(text: str, order: int, numbering: Numbering, name: str, line: int) -> Rows:
    try:
        words, numbers = parse_rows(text.encode(), min(order, 100))
    except ValueError as error:
        row = text.split("\n")[error.args[0]]
        raise InputError(
            f"{name}, line {line + error.args[0]}: expected a log10 probability, a {order}-gram "
            f"and perhaps a back-off, not {row[:40]!r}"
        ) from error
    probabilities, backoffs = np.frombuffer(numbers, np.float32).reshape(-1, 2).T
    if (probabilities > 0).any() or (backoffs > _LARGEST_BACKOFF).any():
        raise InputError(f"{name} has a {order}-gram whose probability is above 1")
    # The numbering takes them for one sentence, and marks its start and end.
    places = np.frombuffer(numbering.encode(words), np.uint32)[1:-1] - np.uint32(FIRST_WORD)
    return Rows(places.reshape(len(probabilities), min(order, 100)), probabilities, backoffs)
