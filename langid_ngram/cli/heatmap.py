"""One language's letter tables as a picture in the terminal."""

from bisect import bisect
from collections.abc import Mapping

from langid_ngram.cli.output import bar, can_show, console
from langid_ngram.letters.folding import ALPHABET

_THRESHOLDS = (0.005, 0.03, 0.1, 0.25)
_COLOURS = ("", "blue", "cyan", "yellow", "red")
_BAR_WIDTH = 14


def print_heat_map(title: str, unigram: Mapping[str, float], bigram: Mapping[str, float]) -> None:
    """A row for each letter x: P(y|x) across, then P(x). Shading repeats what colour says."""
    from rich.text import Text

    shades = " ░▒▓█" if can_show("░▒▓█") else " .+*#"
    commonest = max(unigram.values())
    picture = Text(f"{title}: P(y|x), with x down and y across\n  {' '.join(ALPHABET)}   P(x)\n")
    for x in ALPHABET:
        picture.append(f"{x} ")
        for y in ALPHABET:
            level = bisect(_THRESHOLDS, bigram[x + y])
            picture.append(shades[level] * 2, _COLOURS[level])
        picture.append(f"  {unigram[x]:.4f} {bar(unigram[x] / commonest, _BAR_WIDTH)}\n")
    for level, threshold in enumerate(_THRESHOLDS, 1):
        picture.append("  " + shades[level] * 2, _COLOURS[level])
        picture.append(f" from {threshold}")
    console().print(picture, end="\n\n", soft_wrap=True)
