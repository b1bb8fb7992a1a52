"""ARPA files, read as models."""

import gzip
import itertools
import random
from pathlib import Path

import pytest

from langid_ngram.errors import ModelError
from langid_ngram.words import WordModel
from langid_ngram.words.reports.arpa import write_arpa

SMALL = """\\data\\
ngram 1=5
ngram 2=3

\\1-grams:
-1.5\t<unk>
-99\t<s>\t-0.5
-0.7\t</s>
-0.4\tthank\t-0.25
-6e-1\tyou\t0.125

\\2-grams:
-0.1\t<s> thank
-0.2\tthank you
-0.3\tyou </s>

\\end\\
"""


def load(folder, text):
    (path := folder / "corpus.arpa").write_bytes(text.encode())
    return WordModel.load(str(path))


def backed_off(ngrams, words):
    """The definition of an ARPA model."""
    if words in ngrams:
        return ngrams[words][0]
    return ngrams.get(words[:-1], (0, 0))[1] + backed_off(ngrams, words[1:])


@pytest.mark.parametrize("seed", range(10))
def test_scores_follow_the_definition_even_where_shorter_ngrams_were_pruned(tmp_path, seed):
    chance, order, words = random.Random(seed), seed % 5 + 1, ["a", "B", "é", "-1", "\\end\\"]
    ngrams = {}
    for size in range(1, order + 1):
        for ngram in itertools.product(["<s>", "</s>", "<unk>", *words], repeat=size):
            is_possible = "<s>" not in ngram[1:] and "</s>" not in ngram[:-1]
            if size == 1 or (is_possible and chance.random() < 0.3):
                backoff = round(chance.uniform(-2, 0.5), 6) if size < order else 0
                ngrams[ngram] = round(chance.uniform(-6, 0), 6), backoff
    text = "\\data\\\n"
    levels = [[one for one in ngrams if len(one) == size] for size in range(1, order + 1)]
    text += "".join(f"ngram {size}={len(level)}\n" for size, level in enumerate(levels, 1))
    for size, level in enumerate(levels, 1):
        chance.shuffle(level)
        text += f"\n\\{size}-grams:\n"
        text += "".join(f"{ngrams[one][0]}\t{' '.join(one)}\t{ngrams[one][1]}\n" for one in level)
    model = load(tmp_path, text + "\n\\end\\\n")
    for _ in range(50):
        sentence = chance.choices([*words, "unseen"], k=chance.randrange(9))
        tokens = ("<s>", *(word if word in words else "<unk>" for word in sentence), "</s>")
        ends = range(2, len(tokens) + 1)
        expected = sum(backed_off(ngrams, tokens[:end][-order:]) for end in ends)
        assert model.score(" ".join(sentence)) == pytest.approx(expected, abs=2e-5)


@pytest.mark.parametrize(
    "text",
    [
        SMALL,
        "\ufeff" + SMALL.replace("\n", "\r\n"),
        "Made by a toolkit\n\n" + SMALL.replace("\t", "  ").replace("=", " =  ").rstrip(),
        SMALL.replace("<unk>", "<UNK>").replace("-99", "-inf"),
        SMALL.replace("1=5", "1=6").replace("-0.7", f"-9\t{'x' * 2000}\n-0.7"),
    ],
)
def test_every_toolkits_way_of_writing(tmp_path, text):
    model = load(tmp_path, text)
    assert model.score("thank you") == pytest.approx(-0.6)
    assert model.score("you me") == pytest.approx(-0.5 - 0.6 + 0.125 - 1.5 - 0.7)
    assert model.suggest("thank ", 1) == ["you"]
    assert model.followers("thank") == [("you", pytest.approx(10**-0.2))]


def test_without_an_unknown_word_it_scores_as_kenlm_does(tmp_path):
    model = load(tmp_path, SMALL.replace("-1.5\t<unk>\n", "").replace("1=5", "1=4"))
    assert model.score("me") == pytest.approx(-0.5 - 100 - 0.7)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("\\end\\", "", "cut short"),
        ("2=3", "2=4", "has 3 2-grams, and declares 4"),
        ("ngram 2=3\n", "", "longer n-grams than it declares"),
        ("2=3", "2=3\nngram 6=1", "the highest is 5"),
        ("-0.2\t", "-0,2\t", "line 14: expected"),
        ("-0.2\t", "nan\t", "line 14: expected"),
        ("thank you", "thank", "line 14: expected"),
        ("thank you", "thank you all -1", "line 14: expected"),
        ("thank you", "thank me", "no 1-gram for its word 'me'"),
        ("-0.2\t", "0.2\t", "above 1"),
        ("</s>", "end", "no 1-gram </s>"),
    ],
)
def test_a_broken_file_is_refused(tmp_path, old, new, cause):
    with pytest.raises(ModelError, match=cause):
        load(tmp_path, SMALL.replace(old, new))


def test_a_model_survives_export_and_import(story, tmp_path):
    write_arpa(story, tmp_path / "story.arpa.gz")
    loaded = WordModel.load(tmp_path / "story.arpa.gz")
    assert loaded.tables.trie.counts() == story.tables.trie.counts()
    for sentence in ("the cat sat on the mat .", "a unicorn saw london"):
        assert loaded.score(sentence) == pytest.approx(story.score(sentence), abs=1e-5)


def test_commands_take_it_as_a_model_and_never_as_prose(cli):
    Path("lm.gz").write_bytes(gzip.compress(SMALL.encode()))
    assert cli("words", "train", "lm.gz", "-o", "lm.model").status == 0
    for name in ("lm.gz", "lm.model"):
        [row] = cli("words", "score", "-m", name, "-t", "thank you", "-f", "jsonl").records
        assert row["log10"] == pytest.approx(-0.6)
    assert "is an ARPA model" in cli("words", "count", "lm.gz").error
    assert "is an ARPA model" in cli("words", "train", "-", "-o", "m", stdin=SMALL).error
    assert cli("words", "train", "lm.gz", "--order", 2, "-o", "m").status == 2
