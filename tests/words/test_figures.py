"""The published figures, and the bundled models."""

import os
import statistics

import pytest

from langid_ngram.files.text import read_lines
from langid_ngram.words import BUNDLED_LANGUAGES, WordModel
from langid_ngram.words.bundled import MOST_BYTES, build_bundled
from langid_ngram.words.languages import bundled_path
from langid_ngram.words.reports.evaluation import evaluate
from langid_ngram.words.symbols import START


def test_the_austen_model_matches_kenlm(shared, trained):
    model = trained(read_lines(shared / "eval/austen-train.txt.xz"), order=4)
    assert model.tables.trie.counts() == [10_526, 121_005, 266_572, 322_526]
    result = evaluate(model, list(read_lines(shared / "eval/austen-test.txt.xz")))
    assert result.perplexity == pytest.approx(155.56, abs=0.01)
    assert result.perplexity_with_unknown == pytest.approx(203.66, abs=0.01)
    assert result.keystrokes_saved_in_session >= 0.56


def test_misspellings(shared, english):
    pairs = [line.split("\t") for line in read_lines(shared / "eval/misspellings-en.tsv")]
    assert statistics.fmean(english.correct(typed, 1) == [meant] for typed, meant in pairs) >= 0.9


def test_the_bundled_models_fit_their_budget():
    assert sum(os.path.getsize(bundled_path(code)) for code in BUNDLED_LANGUAGES) <= MOST_BYTES


@pytest.mark.parametrize(
    ("language", "text", "word"),
    [
        ("en", "thank you very ", "much"),
        ("de", "Ich gehe nach ha", "Hause"),
        ("es", "muchas ", "gracias"),
        ("fr", "je ne sais ", "pas"),
        ("it", "per fa", "favore"),
        ("pt", "muito ", "obrigado"),
    ],
)
def test_a_bundled_model(language, text, word):
    tables = (model := WordModel.load(language)).tables
    tables.file.verify()
    assert word in model.suggest(text)
    # Pruned and rounded, it is still a distribution.
    for history in ([], ["<s>"], text.split()[:2]):
        scores = list(tables.trie.distribution(tables.encode(history)))
        del scores[START]
        assert sum(10**score for score in scores) == pytest.approx(1, abs=0.05)


@pytest.mark.parametrize(
    ("language", "wrong", "right"),
    [
        ("en", "definetly alot untill publically dont cant tres nao", "definitely don't colour"),
        ("de", "fuer uber daß vieleicht garnicht dont", "für über dass straße älter"),
        ("es", "tambien aqui fué desición nao dont", "también tres dé llego llegó aun seria"),
        ("fr", "tres etre ca jai nao", "très dont ça où ou"),
        ("it", "perche perchè piu sopratutto nao dont", "perché più soprattutto"),
        ("pt", "nao tres voce tambem possivel dont", "não três você esta está"),
    ],
)
def test_a_bundled_model_has_no_common_misspelling(language, wrong, right):
    find = WordModel.load(language).tables.vocabulary.find
    assert [word for word in f"{wrong} {right}".split() if find(word)] == right.split()


def test_building_widens_the_vocabulary_and_leaves_out_the_test_book(tmp_path):
    for language in BUNDLED_LANGUAGES:
        (folder := tmp_path / "corpus" / language).mkdir(parents=True)
        (folder / "story.txt").write_text("The cat sat.\nThe cat ran.\nThe dog sat.\n")
        (folder / "gutenberg-1342.txt").write_text("The cat zebra.\nA cat zebra.\nMy cat zebra.\n")
        (folder / "aosp-keyboard.ranks.txt").write_text("the\ncat\nsat\nran\ndog\nzebra\nOslo\n")
    build_bundled(tmp_path / "corpus", tmp_path / "data")
    model = WordModel(bundled_path("it", tmp_path / "data"))
    assert model.suggest("the os", 1) == ["Oslo"]
    assert "zebra" not in [follower.word for follower in model.followers("cat")]
    assert model.suggest("The ", 1) == ["cat"]
