"""Extends a model with one language at a time, and prints a Markdown table.

    python scripts/link_corpora.py ../shared/corpora build/corpus
    python benchmarks/extend.py ../shared build/corpus build/base.model [pcm io ...]

The base model is the bundled one without these languages. It is built if the file is not there.
Each language's largest text is cut in two: its start, up to 200 KB, trains, and its last fifth
tests. "Others" is the change in mean accuracy, with every language on, on the shared test sets.
"""

import argparse
import tempfile
import time
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path

from common import print_table, read_test_set
from measures import FLORES, LINGUA_SETS, Ours, accuracies, mean_accuracy, texts_of

from langid_ngram.corpus.folder import find_sources
from langid_ngram.corpus.labelled import Labelled
from langid_ngram.corpus.source import Source
from langid_ngram.full.model import model_file
from langid_ngram.modelfile import DATA_FOLDER, IDENTIFIER, write_model
from langid_ngram.tags import language_name
from langid_ngram.training.build import full_sections
from langid_ngram.training.bundled import bundled_recipe
from langid_ngram.training.train import train

LANGUAGES = ("lgg", "myx", "vot", "mnw", "io", "bbc", "sco", "pcm", "arq")
TRAINING_BYTES = 200_000
FEWEST_WORDS = 5  # Of a sentence; the corpora also hold titles and labels.


def split(sources: list[Source], language: str) -> tuple[str, list[Labelled]]:
    """A text to train on, and sentences that it does not hold."""
    texts = [source for source in sources if source.tag == language and source.kind == "text"]
    lines = list(dict.fromkeys(max(texts, key=lambda text: sum(map(len, text.blocks()))).lines()))
    cut = len(lines) * 4 // 5
    sizes = accumulate(len(line.encode()) + 1 for line in lines[:cut])
    seen = [line for line, size in zip(lines, sizes, strict=False) if size <= TRAINING_BYTES]
    unseen = [Labelled(language, line) for line in lines[cut:] if len(line.split()) >= FEWEST_WORDS]
    return "\n".join(seen), unseen


def build_base(corpus: Path, languages: list[str], path: Path) -> None:
    sources, recipe = bundled_recipe(corpus)
    full = full_sections([each for each in sources if each.tag not in languages], recipe=recipe)
    letters = model_file(Path(DATA_FOLDER, "letters.model")).sections()
    write_model(path, IDENTIFIER, {**full, **letters})


def rows(
    shared: Path, corpus: Path, base: Path, languages: list[str], folder: Path
) -> Iterator[list[str]]:
    sources = find_sources(corpus)
    sets = [read_test_set(shared, name) for name in (*LINGUA_SETS, FLORES)]

    def scores(model: Ours) -> list[dict]:
        return [accuracies(examples, model.detect(texts_of(examples))) for examples in sets]

    before = scores(Ours(base))
    for language in languages:
        text, unseen = split(sources, language)
        path = folder / language / language / "text.txt"
        path.parent.mkdir(parents=True)
        path.write_text(text, encoding="utf-8")
        start = time.perf_counter()
        train(folder / language, folder / "extended.model", extend=True, base=base)
        seconds = time.perf_counter() - start
        extended = Ours(folder / "extended.model")
        changes = [
            {code: new[code] - old[code] for code in old if code != language}
            for old, new in zip(before, scores(extended), strict=True)
        ]
        loss, loser = min((change, code) for each in changes[2:] for code, change in each.items())
        yield [
            f"{language_name(language)} `{language}`",
            f"{path.stat().st_size / 1000:.0f} KB",
            f"{seconds:.0f} s",
            f"{mean_accuracy(unseen, extended.detect(texts_of(unseen))):.1f}",
            " / ".join(f"{sum(each.values()) / len(each):+.2f}" for each in changes),
            f"`{loser}` {loss:+.1f}" if loss < 0 else "none",
        ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("shared", type=Path)
    parser.add_argument("corpus", type=Path, help="a training folder")
    parser.add_argument("base", type=Path, help="a model without the languages")
    parser.add_argument("languages", nargs="*", default=LANGUAGES)
    options = parser.parse_args()
    if not options.base.exists():
        build_base(options.corpus, options.languages, options.base)
    if known := set(options.languages).intersection(Ours(options.base).languages):
        parser.error(f"{options.base} knows {', '.join(sorted(known))}: name another file")
    others = "others: words / pairs / sentences / FLORES"
    header = ["language", "text", "time", "its sentences", others, "largest loss on sentences"]
    with tempfile.TemporaryDirectory() as folder:
        table = rows(options.shared, options.corpus, options.base, options.languages, Path(folder))
        print_table(header, table)


if __name__ == "__main__":
    main()
