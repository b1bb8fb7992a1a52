"""Scores the full model and its peers, and prints the tables of docs/accuracy.md or rewrites them.

    python benchmarks/accuracy.py ../shared --cache build/peers --write

Needs `pip install '.[benchmark]'`, unless it runs `--alone`. The peers take minutes, unless
`--cache` has their answers.
"""

import argparse
import re
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from breakdowns import by_length, coverage_table, draw, language_table, length_table
from common import table_lines
from figures import TABLES, Measure, Table, measured
from material import Material
from measures import Ours, Unsupported
from peers import PEERS
from trial import Trial

from langid_ngram.errors import InputError, LangidError
from langid_ngram.files.atomic import atomic_write

DOCS = Path(__file__).resolve().parent.parent / "docs"
_MARKED = re.compile(r"^<!-- table: (.+?) -->\n.*?^<!-- end -->$", re.DOTALL | re.MULTILINE)
_LANGUAGE_PAGE = """\
# Accuracy by language

<!-- Written by `benchmarks/accuracy.py --write`. Do not edit. -->

Right answers in per cent, with every language on. A peer is named in brackets where it leads by two
points or more, and † marks a language that the model lacks. [Benchmarks](benchmarks.md)
describes the test sets. UDHR has only about 15 paragraphs for a language, so its figures are rough,
and those for small languages are [optimistic](accuracy.md#the-smallest-languages).

{}
"""


def figure_table(table: Table, trials: Sequence[Trial]) -> Iterator[str]:
    """An identifier that can do nothing in it has no column."""

    def cell(measure: Measure, trial: Trial) -> str:
        try:
            return " / ".join(f"{x:.{table.digits}f}" for x in measured(measure, trial))
        except Unsupported:
            return ""

    columns = {
        trial.identifier.name: cells
        for trial in (trials if table.has_peers else trials[:1])
        if any(cells := [cell(measure, trial) for measure in table.figures.values()])
    }
    return table_lines(["", *columns], zip(table.figures, *columns.values(), strict=True))


def with_tables(page: str, tables: dict[str, str]) -> str:
    """The page with each table between `<!-- table: its name -->` and `<!-- end -->`."""
    if unmatched := tables.keys() ^ set(_MARKED.findall(page)):
        raise InputError(f"the tables and the markers differ in: {', '.join(sorted(unmatched))}")
    return _MARKED.sub(lambda m: f"<!-- table: {m[1]} -->\n\n{tables[m[1]]}\n\n<!-- end -->", page)


def report(trials: Sequence[Trial], chart: Path | None, write: bool) -> None:
    tables = {}

    def show(name: str, lines: Iterable[str]) -> None:
        tables[name] = "\n".join(lines)
        print(f"## {name}\n\n{tables[name]}\n", flush=True)

    for name, table in TABLES.items():
        show(name, figure_table(table, trials))
    show("coverage", coverage_table(trials[0]))
    curves = by_length(trials)
    show("length", length_table(curves))
    if chart or write:
        draw(curves, chart or DOCS / "accuracy.svg")
    if write:
        pages = {
            "accuracy.md": with_tables((DOCS / "accuracy.md").read_text("utf-8"), tables),
            "accuracy-by-language.md": _LANGUAGE_PAGE.format("\n".join(language_table(trials))),
        }
        for name, page in pages.items():
            with atomic_write(DOCS / name) as file:
                file.write(page.encode())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("shared", type=Path, help="the folder that has `eval` and `corpora`")
    parser.add_argument("--model", type=Path, help="instead of the bundled one")
    parser.add_argument("--cache", type=Path, help="a folder that keeps the peers' answers")
    parser.add_argument("--chart", type=Path, help="where to draw accuracy by length")
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--alone", action="store_true", help="without the peers")
    either.add_argument("--write", action="store_true", help="rewrite the two pages and the chart")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        cache = options.cache or Path(scratch)
        try:
            cache.mkdir(parents=True, exist_ok=True)
            material = Material(options.shared)
            peers = [] if options.alone else [peer(cache) for peer in PEERS]
            trials = [Trial(each, material) for each in (Ours(options.model), *peers)]
            report(trials, options.chart, options.write)
        except ImportError as error:
            sys.exit(f"error: {error}: pip install '.[benchmark]', or use --alone")
        except (LangidError, OSError) as error:
            sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
