"""Training on lists of words with counts."""

from pathlib import Path

import pytest

from langid_ngram.words import WordModel
from langid_ngram.words.sources import read_corpus

COUNTS = {"the": 23_135_851_162, "that": 1315, "London": 900, "this": 263, "The": 38}


@pytest.mark.parametrize(
    ("name", "heading", "row"),
    [
        ("a.tsv", "", "{word}\t{count}"),
        ("a.txt", "", "{word} {count}"),
        ("a.txt", "word\tcount\n", "{word}\t{count}"),
        ("a.csv", "Word,Frequency\n", '{word},"{count:,}"'),
        ("a.csv", "My words\n\nWord;Count\n", "{word};{count}\r"),
        ("a", "", "{count:7} {word}"),
    ],
)
def test_a_list_gives_each_word_its_frequency(cli, name, heading, row):
    rows = [row.format(word=word, count=count) for word, count in COUNTS.items()]
    Path(name).write_text(heading + "\n".join(rows))
    assert "the order is 1" in cli("words", "train", name, "-o", "m").stderr
    model = WordModel("m")
    assert model.tables.all_words()[3:] == ["london", "that", "the", "this"]
    assert model.suggest("in ", 4) == ["the", "that", "London", "this"]
    assert 10 ** (model.score("that") - model.score("this")) == pytest.approx(5, rel=1e-4)
    assert sum(10**score for score in model.tables.trie.distribution(b"")) == pytest.approx(1)


def test_lists_widen_a_texts_vocabulary_and_are_cleaned_like_it(cli, story_file):
    Path("list.tsv").write_text("zebra\t50\nzeal\t5\nzed\t500\nshit\t900\n")
    Path("secret").write_text("zed")
    options = ("--exclude", "secret", "--drop-profanity")
    assert cli("words", "train", "list.tsv", story_file, *options, "-o", "m").status == 0
    model = WordModel("m")
    assert model.suggest("a ze", 2) == ["zebra", "zeal"]
    assert model.suggest("The cat sat ", 1) == ["on"]
    assert not {"zed", "shit", "50"} & set(model.tables.all_words())


@pytest.mark.parametrize(
    "text",
    [
        "we met in 1984\nshe was born in 1990\nit costs 15\n",
        "Chapter 1\nChapter 2\nChapter 3\n",
        "Room 101\n",
        "Route 66\nApollo 11\nWe drove all night.\nIt rained.\n",
    ],
)
def test_prose_with_numbers_is_no_list(tmp_path, text):
    (path := tmp_path / "a.txt").write_text(text)
    assert list(read_corpus([path])) == text.splitlines()


def test_an_option_settles_it_and_counts_are_never_lost(cli):
    text = "route 66\napollo 11\n"
    for command in (["count"], ["train", "-o", "m", "--sample", 0.5], ["split", "-o", "parts"]):
        assert "--no-counts" in cli("words", *command, "-", stdin=text).error
    assert "66" in cli("words", "count", "-", "--no-counts", stdin=text).stdout
    assert "route 66" in cli("words", "score", stdin=text).stdout
    assert cli("words", "train", "-", "--counts", "-o", "m", stdin="one\t5\n").status == 0
    assert WordModel("m").tables.all_words()[3:] == ["one"]
    broken = "a\t5\nb\t4\nc\t3\nd\tmany\n"
    assert "line 4" in cli("words", "train", "-", "-o", "m", stdin=broken).error


@pytest.mark.parametrize(
    "text",
    [
        "word,count,note\nthe,50,common\nof,10,\n",
        "1\tthe\t50\n2\tof\t10\n",
        "the 50 DET\nof 10 ADP\n",
    ],
)
def test_with_the_option_a_list_may_have_other_columns(cli, text):
    Path("a.csv").write_text(text)
    assert cli("words", "train", "a.csv", "--counts", "-o", "m").status == 0
    model = WordModel("m")
    assert model.tables.all_words()[3:] == ["of", "the"]
    assert 10 ** (model.score("the") - model.score("of")) == pytest.approx(5, rel=1e-4)


def test_rows_that_are_taken_for_headings_are_named(cli):
    Path("a.csv").write_text("word,count\nthe,n/a\nof,9\nto,8\nin,7\n")
    assert "after 'word,count', 'the,n/a'" in cli("words", "train", "a.csv", "-o", "m").stderr
