"""The typing assistant with typists who slip, and `proofread` beside symspellpy.

    python benchmarks/words_typing.py ../shared [--only proofreading]

Needs `pip install symspellpy`. The settings were chosen on one half of the misspellings and of the
clean sentences. This reports on the other halves.
"""

import argparse
import re
import tempfile
import time
from collections.abc import Callable
from importlib.resources import files
from pathlib import Path
from statistics import fmean

from typists import Misspelt, halves, is_offered_at_last_letter, misspell, sloppy_savings

from langid_ngram.files.text import read_lines
from langid_ngram.words import BUNDLED_LANGUAGES, Tokenizer, WordModel
from langid_ngram.words.reports.evaluation import keystrokes_saved, words_to_type
from langid_ngram.words.training import train

TYPED_WORDS = 3000
NEWS = ("flores-dev", "lingua-sentences")


class Bench:
    def __init__(self, shared: Path) -> None:
        self.folder, self.english = shared / "eval", WordModel.load("en")
        lines = read_lines(self.folder / "misspellings-en.tsv")
        self.tuning, self.held_out = halves([tuple(line.split("\t")) for line in lines])

    def sentences(self, name: str, language: str = "en") -> list[str]:
        rows = (line.split("\t") for line in read_lines(self.folder / f"{name}.tsv.xz"))
        return [text for tag, text in rows if tag == language]

    def misspelt(self) -> list[Misspelt]:
        return misspell([one for name in NEWS for one in self.sentences(name)], self.held_out)

    def clean(self) -> list[str]:
        return [one for name in NEWS for one in self.sentences(name)[1::2]]

    def typists(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            book = read_lines(self.folder / "austen-train.txt.xz")
            tokenizer = Tokenizer(pretokenized=True)
            austen = train(book, Path(folder, "austen.model"), order=4, tokenizer=tokenizer)
            _type("Austen", austen, list(read_lines(self.folder / "austen-test.txt.xz")))
        for language in BUNDLED_LANGUAGES:
            _type(language, WordModel.load(language), self.sentences("flores-dev", language))

    def corrections(self) -> None:
        for name, pairs in (("tuning half", self.tuning), ("held-out half", self.held_out)):
            share = fmean(is_offered_at_last_letter(self.english, *pair) for pair in pairs)
            print(f"{name}, alone: {share:.1%} of {len(pairs):,}")
        cases = self.misspelt()
        share = fmean(
            is_offered_at_last_letter(self.english, case.typed, case.meant, case.before)
            for case in cases
        )
        print(f"held-out half, in a sentence: {share:.1%} of {len(cases):,}")

    def proofreading(self) -> None:
        from symspellpy import SymSpell

        symspell, data = SymSpell(), files("symspellpy")
        symspell.load_dictionary(str(data / "frequency_dictionary_en_82_765.txt"), 0, 1)
        symspell.load_bigram_dictionary(
            str(data / "frequency_bigramdictionary_en_243_342.txt"), 0, 2
        )

        def peer(text: str) -> str:
            return symspell.lookup_compound(text, 2, ignore_non_words=True, transfer_casing=True)[
                0
            ].term

        self.english.proofread("Teh index is built once.")
        self._proofread("ours", self.english.proofread)
        self._proofread("symspellpy", peer)
        for language in BUNDLED_LANGUAGES:
            model, clean = WordModel.load(language), self.sentences("flores-dev", language)[1::2]
            print(
                f"{language}: {fmean(model.proofread(one) == one for one in clean):.1%} untouched"
            )

    def _proofread(self, name: str, proofread: Callable[[str], str]) -> None:
        """symspellpy drops punctuation, so a misspelling is judged by the words alone."""
        cases = self.misspelt()
        clean = self.clean()
        mended = fmean(is_mended(case, proofread(case.text)) for case in cases)
        start = time.process_time()
        pairs = [(one, proofread(one)) for one in clean]
        each = (time.process_time() - start) / len(clean) * 1e3
        print(
            f"{name:10} mends {mended:.1%} of {len(cases)}; of {len(clean)} clean ones, leaves "
            f"{fmean(one == other for one, other in pairs):.1%} as they were, and "
            f"{fmean(_words(one) == _words(other) for one, other in pairs):.1%} with their words; "
            f"{each:.2f} ms each"
        )


def _type(name: str, model: WordModel, sentences: list[str]) -> None:
    words = words_to_type(model, sentences, TYPED_WORDS)
    figures = []
    for typist in (keystrokes_saved, sloppy_savings):
        session = model.session()
        figures += typist(words, session.suggest, session.learn), typist(words, model.suggest)
    print(
        "{:7} perfect {:.1%} ({:.1%} with no session), sloppy {:.1%} ({:.1%})".format(
            name, *figures
        )
    )


def _words(text: str) -> list[str]:
    return re.findall(r"\w+(?:'\w+)*", text.lower().replace("’", "'"))


def is_mended(case: Misspelt, result: str) -> bool:
    meant = case.meant.lower()
    return _words(result).count(meant) > _words(case.text).count(meant)


def main() -> None:
    parts = ["typists", "corrections", "proofreading"]
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("shared", type=Path, help="the folder that holds eval/")
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    arguments = parser.parse_args()
    bench = Bench(arguments.shared)
    for part in arguments.only:
        print(f"\n== {part}", flush=True)
        getattr(bench, part)()


if __name__ == "__main__":
    main()
