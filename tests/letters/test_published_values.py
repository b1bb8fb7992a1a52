import pytest

from langid_ngram.corpus.folder import find_sources
from langid_ngram.letters.bundled import bundled_letter_sections
from langid_ngram.letters.counts import LetterCounts
from langid_ngram.letters.folding import fold
from langid_ngram.letters.model import letter_models
from langid_ngram.tags import canonical_tag

BOOKS = {"en": 2701, "fr": 5097, "it": 46898}
GRAMS = ["v", "e", "l", "ve", "el", "lv"]
PUBLISHED = {
    "en": [0.009044, 0.123006, 0.044898, 0.669452, 0.046862, 0.005917],
    "fr": [0.014865, 0.171015, 0.053925, 0.329699, 0.063211, 0.003196],
    "it": [0.022002, 0.123011, 0.065303, 0.327503, 0.146352, 0.011468],
}


def check(counts):
    unigram, bigram = letter_models(counts)
    assert unigram.languages == tuple(PUBLISHED)
    for language, published in PUBLISHED.items():
        table = unigram.probabilities[language] | bigram.probabilities[language]
        assert [table[gram] for gram in GRAMS] == pytest.approx(published, rel=0.01)
    for model in (unigram, bigram):
        assert model.verdict(fold("Velvet robes are incredibly awesome.")).language == "en"


def copy_books(paths, folder):
    for path in paths:
        copy = folder / canonical_tag(path.parent.name) / f"gutenberg-{path.name}"
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(path.read_bytes())


def test_the_bundled_models():
    check(LetterCounts())
    assert len(LetterCounts().languages) == 22


def test_train_on_the_three_books(cli, shared, tmp_path):
    books = [shared / f"corpora/gutenberg/{tag}/{ebook}.txt.xz" for tag, ebook in BOOKS.items()]
    copy_books(books, tmp_path / "books")
    assert cli("train", "books", "-o", "three.model").status == 0
    check(LetterCounts(tmp_path / "three.model"))


def test_the_bundled_file_is_what_the_listed_books_give(shared, tmp_path):
    copy_books(shared.glob("corpora/gutenberg/*/*.txt.xz"), tmp_path)
    assert bundled_letter_sections(find_sources(tmp_path)) == LetterCounts().file.sections()
