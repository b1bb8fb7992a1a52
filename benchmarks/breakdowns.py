"""Accuracy by length and by language, and how much of the model is tested. Our trial is first."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from pathlib import Path

from common import table_lines
from material import TITLES
from measures import LINGUA_SETS, Ours, accuracies, languages_of
from trial import Trial

from langid_ngram.tags import language_name

_LONGEST = (5, 10, 15, 20, 50, 100, 150)
_LENGTHS = ("1-5", "6-10", "11-15", "16-20", "21-50", "51-100", "101-150", "over 150")
_CLEAR_LEAD = 2  # Points.

Curves = dict[str, list[float]]


def by_length(trials: Sequence[Trial]) -> Curves:
    """On Lingua's three sets together, where each text weighs the same."""
    curves = {}
    for trial in trials:
        examples = [example for name in LINGUA_SETS for example in trial.answered(name)[0]]
        answers = [answer for name in LINGUA_SETS for answer in trial.answered(name)[1]]
        found = accuracies(examples, answers, lambda e: bisect_left(_LONGEST, len(e.text)))
        curves[trial.identifier.name] = [found[band] for band in range(len(_LENGTHS))]
    return curves


def length_table(curves: Curves) -> Iterator[str]:
    columns = ([f"{figure:.1f}" for figure in curve] for curve in curves.values())
    return table_lines(["characters", *curves], zip(_LENGTHS, *columns, strict=True))


def draw(curves: Curves, path: Path) -> None:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 3.8), layout="constrained")
    axes = figure.subplots()
    for (name, curve), marker in zip(curves.items(), "os^Dvx", strict=False):
        width = 2.8 if name == Ours.name else 1.1
        axes.plot(_LENGTHS, curve, label=name, marker=marker, markersize=4, linewidth=width)
    axes.set(xlabel="characters in the text", ylabel="right answers, %", ylim=(None, 100))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", alpha=0.3)
    axes.legend(frameon=False, ncols=3, loc="lower right")
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "accuracy"}):
        figure.savefig(path, metadata={"Date": None})


def _tested(trial: Trial) -> list[str]:
    return languages_of(example for name in TITLES for example in trial.material.examples(name))


def coverage_table(ours: Trial) -> Iterator[str]:
    known, tested = set(ours.identifier.languages), set(_tested(ours))
    groups = {
        "in the model, and in a test set": known & tested,
        "in the model, and in no test set": known - tested,
        "in a test set, and not in the model": tested - known,
    }
    return table_lines(["languages", "number"], ([n, f"{len(g):,}"] for n, g in groups.items()))


def language_table(trials: Sequence[Trial]) -> Iterator[str]:
    ours, *peers = trials
    found = {(trial, name): trial.by_language(name) for trial in trials for name in TITLES}
    leads = dict.fromkeys(TITLES, 0)

    def cell(language: str, name: str) -> str:
        if (figure := found[ours, name].get(language)) is None:
            return ""
        best = max(peers, key=lambda peer: found[peer, name][language], default=ours)
        theirs = found[best, name][language]
        if theirs < figure + _CLEAR_LEAD:
            return f"{figure:.0f}"
        leads[name] += 1
        return f"{figure:.0f} ({best.identifier.name} {theirs:.0f})"

    def title(code: str) -> str:
        name = "" if language_name(code) == code else language_name(code)
        return f"{name} `{code}` {'' if code in ours.identifier.languages else '†'}".strip()

    rows = [[title(code), *(cell(code, name) for name in TITLES)] for code in _tested(ours)]
    rows.append(["languages where a peer leads", *map(str, leads.values())])
    return table_lines(["language", *TITLES.values()], rows)
