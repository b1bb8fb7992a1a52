"""Tells wrapped prose from lines that each stand alone, such as messages."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise

OPENING_LINES = 600  # Enough to tell.

_MARGINS = range(30, 133)
_FULL = 0.9  # Of the margin. Lines of proportional type differ in their numbers of characters.
_FINISHED = re.compile(r"[.!?…:؟۔।॥։።]\W{0,4}\Z")


def is_wrapped(opening: Sequence[str]) -> bool:
    """Wrapped sentences run on where the next word would not have fitted, and only there."""
    runs = groupby(map(str.rstrip, opening), bool)
    paragraphs = [list(lines) for is_text, lines in runs if is_text]
    breaks = [pair for paragraph in paragraphs for pair in pairwise(paragraph)]
    unfinished = [
        (line, after.split(None, 1)[0]) for line, after in breaks if not _is_finished(line)
    ]
    if not unfinished or len(unfinished) < len(breaks) / 3:
        return False
    widths = sorted(len(line) for line, _ in breaks)
    margin = widths[len(widths) * 19 // 20]  # A few lines, such as addresses, cannot be wrapped.
    full = sum(len(line) + 1 + len(word) > _FULL * margin for line, word in unfinished)
    # Messages of one length are full too, but they start alike: all with capitals, or none.
    running_on = sum(not word[0].isupper() for _, word in unfinished)
    openings = [paragraph[0] for paragraph in paragraphs if len(paragraph) > 1]
    openings += [after for line, after in breaks if _is_finished(line)]
    capitalised = sum(not line.lstrip()[0].islower() for line in openings)
    stops = sum(_is_finished(word) for line, after in breaks for word in after.split())
    return (
        margin in _MARGINS
        and full >= 0.8 * len(unfinished)
        and running_on >= 0.4 * len(unfinished)
        and capitalised >= 0.7 * len(openings)
        and stops >= len(breaks) / 8
    )


def _is_finished(text: str) -> bool:
    return _FINISHED.search(text[-5:]) is not None
