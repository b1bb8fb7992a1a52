"""Arrange the corpora that training_texts/ lists as a training folder.

    python scripts/link_corpora.py CORPORA FOLDER

CORPORA holds gutenberg/<tag>/<ebook>.txt.xz, text/<source>/<tag>.txt.xz and
words/<source>/<tag>.tsv.xz (counts) or .txt.xz (ranks). FOLDER gets links to them as
<tag>/<source>, the lists of the wordfreq package, lists of romanised words, and the tables that
set the priors. It needs the `corpora` extra.
"""

import argparse
import shutil
from collections.abc import Iterator
from pathlib import Path

import wordfreq
from alphabets import write_alphabets
from count_lists import write_counts
from noise_lists import write_noise_lists
from romanising.lists import write_romanised_lists
from second_scripts import write_second_scripts

from langid_ngram.tags import canonical_tag

# Pride and Prejudice is the word models' test set.
HELD_OUT_BOOK = "1342"
# One list for Bosnian, Croatian and Serbian together would blur all three.
MIXED_WORDFREQ_LIST = "sh"
# Romanised Arabic is one class, whatever its dialect.
MERGED_TAGS = {"ary-Latn": "ar-Latn"}
# Hidden, so that they are not taken for sources.
PRIOR_TABLES = {"languages.tsv": ".speakers.tsv", "web-shares.tsv": ".web-shares.tsv"}


def stem(path: Path) -> str:
    return path.name.partition(".")[0]


def corpus_files(corpora: Path) -> Iterator[tuple[Path, str, str]]:
    """Each file, with its tag and its name in a training folder."""
    for path in corpora.glob("gutenberg/*/*.txt.xz"):
        if stem(path) != HELD_OUT_BOOK:
            yield path, path.parent.name, f"gutenberg-{path.name}"
    for pattern, suffix in [
        ("text/*/*.txt.xz", "txt.xz"),
        ("words/*/*.tsv.xz", "counts.tsv.xz"),
        ("words/*/*.txt.xz", "ranks.txt.xz"),
    ]:
        for path in corpora.glob(pattern):
            yield path, stem(path), f"{path.parent.name}.{suffix}"


def link_corpora(corpora: Path, folder: Path) -> None:
    for path, tag, name in corpus_files(corpora):
        link = folder / canonical_tag(MERGED_TAGS.get(tag, tag)) / name
        link.parent.mkdir(parents=True, exist_ok=True)
        if link.is_symlink():
            link.unlink()
        link.symlink_to(path.resolve())


def copy_prior_tables(corpora: Path, folder: Path) -> None:
    for name, hidden_name in PRIOR_TABLES.items():
        shutil.copyfile(corpora / name, folder / hidden_name)


def write_wordfreq_lists(folder: Path) -> None:
    for code, path in wordfreq.available_languages("best").items():
        if code == MIXED_WORDFREQ_LIST:
            continue
        lists = wordfreq.read_cBpack(path)  # Each a centibel rarer than the last.
        per_billion = [round(wordfreq.cB_to_freq(-at) * 1e9, 1) for at in range(len(lists))]
        rows = ((word, per_billion[at]) for at, words in enumerate(lists) for word in words)
        write_counts(folder / canonical_tag(code), "wordfreq", rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpora", type=Path)
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    if not any(corpus_files(arguments.corpora)):
        parser.error(f"{arguments.corpora} has no gutenberg/, text/ or words/ files")
    for table in PRIOR_TABLES:
        if not (arguments.corpora / table).is_file():
            parser.error(f"{arguments.corpora} has no {table}: see training_texts/README.md")
    link_corpora(arguments.corpora, arguments.folder)
    copy_prior_tables(arguments.corpora, arguments.folder)
    write_wordfreq_lists(arguments.folder)
    write_romanised_lists(arguments.corpora, arguments.folder)
    write_second_scripts(arguments.folder)
    write_alphabets(arguments.folder)
    write_noise_lists(arguments.corpora, arguments.folder)
