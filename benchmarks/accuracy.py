"""Scores the full model and its peers, and prints the Markdown tables of docs/accuracy.md.

    python benchmarks/accuracy.py ../shared --cache build/peers --chart docs/accuracy.svg

Needs `pip install '.[benchmark]'`. The peers take minutes, unless `--cache` has their answers.
"""

import argparse
import tempfile
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import fmean

from common import print_table, read_test_set
from measures import (
    ELDC_LANGUAGES,
    FLORES,
    LINGUA_SETS,
    Answer,
    Ours,
    accuracies,
    calibration_error,
    failed_kinds,
    languages_of,
    mean_accuracy,
    only,
    span_figures,
    texts_of,
)
from peers import Cld2, Eldc, Heliport, Langid, Lingua, Peer

from langid_ngram.corpus.labelled import Labelled
from langid_ngram.tags import language_name

Identifier = Ours | Peer
Measure = Callable[[Sequence[Labelled], Sequence[Answer]], float]

LONGEST = (5, 10, 15, 20, 50, 100, 150)
LENGTHS = ("1-5", "6-10", "11-15", "16-20", "21-50", "51-100", "101-150", "over 150")
CANDIDATES = {
    "English and one other": "en,ar en,de en,es en,fr en,it en,nl en,pl en,pt en,sw en,tl en,tr",
    "two close languages": "af,nl ar,fa bg,mk bs,hr cs,sk da,nb es,pt hi,mr id,ms ru,uk xh,zu",
    "English and two others": "en,de,nl en,es,pt en,fi,sv en,fr,it en,id,tl en,pl,cs",
    "three close languages": "ar,fa,ur be,ru,uk bg,mk,sr bs,hr,sl ca,es,pt da,nb,nn st,tn,ts",
}
CLEAR_LEAD = 2  # Points.


class Benchmark:
    def __init__(self, shared: Path, cache: Path, model: Path | None) -> None:
        self._shared = shared
        self._ours, self._lingua = Ours(model), Lingua(cache)
        self._all = [self._ours, self._lingua, *(p(cache) for p in (Eldc, Heliport, Cld2, Langid))]
        self._names = [each.name for each in self._all]
        self._sets = {name: read_test_set(shared, name) for name in (*LINGUA_SETS, FLORES)}
        self._seventy_five = languages_of(self._sets[LINGUA_SETS[0]])
        self._answers = {
            (each.name, name): each.detect(texts_of(examples))
            for each in self._all
            for name, examples in self._sets.items()
        }

    def overall(self) -> None:
        def flores(each: Identifier) -> str:
            return f"{mean_accuracy(self._sets[FLORES], self._answers[each.name, FLORES]):.1f}"

        def kinds(each: Identifier) -> int:
            return list(failed_kinds(self._shared, each.detect).values()).count(False)

        rows = {
            "among Lingua's 75": partial(self._three, languages=self._seventy_five),
            "the same texts, every language on": self._three,
            "among eldc's 60, on the 54 tested": partial(self._three, languages=ELDC_LANGUAGES),
            "FLORES, all 195": flores,
            "the 46 kinds of input": kinds,
        }
        print_table(["", *self._names], ([n, *map(f, self._all)] for n, f in rows.items()))

    def calibration(self) -> None:
        confident = [each for each in self._all if isinstance(each, Ours | Lingua | Langid)]
        error = partial(self._three, measure=calibration_error, digits=3)
        rows = [
            ["among Lingua's 75", *(error(each, self._seventy_five) for each in confident)],
            ["every language on", *map(error, confident)],
        ]
        print_table(["calibration error", *(each.name for each in confident)], rows)

    def spans(self) -> None:
        def row(each: Ours | Lingua, texts: Sequence[str], named: list[str] | None) -> list[str]:
            examples = only(self._sets[FLORES], texts)
            figures = span_figures(examples, partial(each.spans, languages=named))
            choice = f"among {len(named or each.languages)}"
            label = f"{each.name}, {choice}, on {len(languages_of(examples))} languages"
            return [label, *(f"{figure:.1f}" for figure in figures)]

        theirs, ours = self._seventy_five, self._ours
        trials = [(ours, theirs, theirs), (ours, theirs, None), (ours, ours.languages, None)]
        rows = (row(*trial) for trial in [*trials, (self._lingua, theirs, theirs)])
        print_table(["spans", "characters right", "lone sentences split"], rows)

    def candidates(self) -> None:
        def cell(each: Identifier, groups: str) -> str:
            figures = [self._figures(each, group.split(",")) for group in groups.split()]
            return " / ".join(f"{fmean(column):.1f}" for column in zip(*figures, strict=True))

        both = [self._ours, self._lingua]
        rows = ([n, *(cell(each, groups) for each in both)] for n, groups in CANDIDATES.items())
        print_table(["candidates", *(each.name for each in both)], rows)

    def by_length(self, chart: Path | None) -> None:
        examples = [example for name in LINGUA_SETS for example in self._sets[name]]
        curves = {}
        for each in self._names:
            answers = [answer for name in LINGUA_SETS for answer in self._answers[each, name]]
            found = accuracies(examples, answers, lambda e: bisect_left(LONGEST, len(e.text)))
            curves[each] = [found[band] for band in range(len(LENGTHS))]
        columns = ([f"{figure:.1f}" for figure in curve] for curve in curves.values())
        print_table(["characters", *self._names], zip(LENGTHS, *columns, strict=True))
        if chart:
            draw(curves, chart)

    def by_language(self) -> None:
        figures = {key: accuracies(self._sets[key[1]], each) for key, each in self._answers.items()}
        leads = dict.fromkeys(self._sets, 0)

        def cells(language: str) -> Iterator[str]:
            for name in self._sets:
                if language not in figures[self._ours.name, name]:
                    yield ""
                    continue
                ours, *others = (figures[each, name][language] for each in self._names)
                best = max(others)
                peer = f"{best:.0f} {self._names[1 + others.index(best)]}" if best else "0"
                is_behind = best >= ours + CLEAR_LEAD
                leads[name] += is_behind
                yield f"{ours:.0f} (**{peer}**)" if is_behind else f"{ours:.0f} ({peer})"

        tested = languages_of([example for each in self._sets.values() for example in each])
        rows = [[f"{language_name(code)} `{code}`", *cells(code)] for code in tested]
        header = ["language", "words", "pairs", "sentences", "FLORES"]
        print_table(header, [*rows, ["languages where a peer leads", *leads.values()]])

    def _figures(
        self, each: Identifier, languages: Sequence[str] | None, measure: Measure = mean_accuracy
    ) -> list[float]:
        """On words, pairs and sentences. Empty if the identifier takes no candidates."""
        figures = []
        for name in LINGUA_SETS:
            examples = only(self._sets[name], languages or self._seventy_five)
            if not languages or (each is self._lingua and languages == self._seventy_five):
                answers = self._answers[each.name, name]
            else:
                answers = each.detect(texts_of(examples), languages)
            figures += [measure(examples, answers)] if answers else []
        return figures

    def _three(
        self,
        each: Identifier,
        languages: Sequence[str] | None = None,
        measure: Measure = mean_accuracy,
        digits: int = 1,
    ) -> str:
        return " / ".join(f"{x:.{digits}f}" for x in self._figures(each, languages, measure))


def draw(curves: dict[str, list[float]], path: Path) -> None:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 3.8), layout="constrained")
    axes = figure.subplots()
    for (name, curve), marker in zip(curves.items(), "os^Dvx", strict=True):
        width = 2.8 if name == Ours.name else 1.1
        axes.plot(LENGTHS, curve, label=name, marker=marker, markersize=4, linewidth=width)
    axes.set(xlabel="characters in the text", ylabel="right answers, %", ylim=(None, 100))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", alpha=0.3)
    axes.legend(frameon=False, ncols=3, loc="lower right")
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "accuracy"}):
        figure.savefig(path, metadata={"Date": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("shared", type=Path)
    parser.add_argument("--model", type=Path, help="instead of the bundled one")
    parser.add_argument("--cache", type=Path, help="a folder that keeps the peers' answers")
    parser.add_argument("--chart", type=Path, help="where to draw accuracy by length")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        cache = options.cache or Path(scratch)
        cache.mkdir(parents=True, exist_ok=True)
        benchmark = Benchmark(options.shared, cache, options.model)
        benchmark.overall()
        benchmark.by_length(options.chart)
        benchmark.candidates()
        benchmark.calibration()
        benchmark.spans()
        benchmark.by_language()


if __name__ == "__main__":
    main()
