"""Draws a frequency table into an image file, with Matplotlib."""

import os
from collections.abc import Sequence

from langid_ngram.errors import InputError
from langid_ngram.extras import require
from langid_ngram.files.atomic import atomic_write
from langid_ngram.visible import visible

FORMATS = ("svg", "png", "pdf")
MOST_BARS = 200


def chart_format(path: str | os.PathLike[str]) -> str:
    """The format that a chart's name asks for. Call it before long work."""
    suffix = os.path.splitext(path)[1][1:].lower()
    if suffix not in FORMATS:
        raise InputError(f"a chart's name ends in .{', .'.join(FORMATS)}, unlike {os.fspath(path)}")
    return suffix


def write_chart(path: str | os.PathLike[str], title: str, bars: Sequence[tuple[str, int]]) -> None:
    require("matplotlib", "a chart in a file", "charts")
    import matplotlib
    from matplotlib.figure import Figure

    if len(bars) > MOST_BARS:
        raise InputError(f"a chart has at most {MOST_BARS} bars: ask for fewer with --top")
    # Words stay text: "$" starts no formula, and an SVG's reader brings the fonts.
    settings = matplotlib.rc_context({"text.parse_math": False, "svg.fonttype": "none"})
    with settings, atomic_write(path) as stream:
        figure = Figure(figsize=(8, 1.2 + 0.28 * len(bars)), layout="constrained")
        axes = figure.subplots()
        labels = [visible(label)[:60] for label, _ in bars]
        drawn = axes.barh(range(len(bars)), [count for _, count in bars], tick_label=labels)
        axes.bar_label(drawn, fmt="{:,.0f}", padding=3)
        axes.set(title=visible(title), xlabel="count", ylim=(len(bars) - 0.4, -0.6))
        axes.spines[["top", "right"]].set_visible(False)
        figure.savefig(stream, format=chart_format(path))
