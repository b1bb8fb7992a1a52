import json
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from langid_ngram.words import Smoothing, Tokenizer
from langid_ngram.words.build.corpus import number_corpus
from langid_ngram.words.reports.frequencies import word_ngrams

JSONL = ("--format", "jsonl")


@pytest.fixture
def model(cli, story_file):
    assert cli("words", "train", story_file, "--language", "en", "-o", "story.model").status == 0
    return Path("story.model")


def test_the_bundled_model_follows_the_language(cli):
    assert cli("words", "suggest", "thank you very ").stdout.split()[0] == "much"
    assert cli("words", "suggest", "je ne sais ").stdout.split()[0] == "pas"
    assert cli("words", "correct", "fisrt", "-k", 1, *JSONL).records == [
        {"rank": 1, "correction": "first"}
    ]


def test_the_prompt_accepts_learns_and_saves(cli, model):
    typed = "the cat \n1\nWe met Zorblax.\n"
    run = cli("words", "suggest", "-m", model, "--session", "me.json", stdin=typed)
    assert run.stdout.split("\n")[1].startswith("the cat sat _  1 on")
    assert cli("words", "suggest", "a zo", "--session", "me.json").stdout.split()[0] == "Zorblax"


@given(
    st.lists(st.lists(st.sampled_from("abc"), min_size=1, max_size=9), min_size=1),
    st.integers(1, 8),
)
def test_counts_of_any_order(sentences, order):
    corpus = number_corpus(map(" ".join, sentences), Tokenizer(language="en"))
    expected = Counter(
        " ".join(words[start : start + order])
        for words in sentences
        for start in range(len(words) - order + 1)
    )
    ranked = sorted(expected.items(), key=lambda item: (-item[1], item[0]))
    assert word_ngrams(corpus, order) == [(*item, item[1] / expected.total()) for item in ranked]


def test_count(cli, story_file):
    def first(*options):
        return tuple(cli("words", "count", story_file, *options, *JSONL).records[0].values())

    assert first("--followers", "The cat") == ("sat", 2, pytest.approx(2 / 3))
    assert first("--characters", "-n", 3)[:2] == ("the", 11)
    Path("list.csv").write_text('\ufeff"The",.\r\n')
    assert first("--exclude", "list.csv")[:2] == ("cat", 4)
    assert "█" in cli("words", "count", story_file, "--bars").stdout
    assert cli("words", "count", "-", "--pretokenized", "-f", "csv", stdin="=A1").stdout.endswith(
        "'=A1,1,1.0\n"
    )


def test_a_chart_keeps_words_as_text(cli):
    run = cli("words", "count", "-", "--pretokenized", "--chart", "c.svg", stdin="<b> $\\x$")
    assert run.status == 0
    assert "&lt;b&gt;" in Path("c.svg").read_text() and "$\\x$" in Path("c.svg").read_text()
    assert ".svg" in cli("words", "count", "-", "--chart", "c.txt", stdin="a").error


def test_a_sentences_score_is_the_sum_of_its_words(cli, model):
    text = "The cat purred. A dog sat."
    totals = cli("words", "score", "-m", model, *JSONL, stdin=text).records
    terms = cli("words", "score", "-m", model, "--text", text, "--words", *JSONL).records
    assert [term["word"] for term in terms if not term["known"]] == ["purred"]
    assert [total["log10"] for total in totals] == pytest.approx(
        [sum(term["log10"] for term in terms if term["number"] == number) for number in (1, 2)]
    )


def test_evaluate(cli, model, story_file):
    rows = cli("words", "evaluate", story_file, "--compare", *JSONL).records
    assert [row["model"] for row in rows] == list(Smoothing)
    assert [row["model"] for row in rows if row["perplexity_with_unknown"] is None] == ["mle"]
    [alone] = cli("words", "evaluate", story_file, "-m", model, *JSONL).records
    beside = cli("words", "evaluate", story_file, "--train", story_file, *JSONL).records[0]
    assert alone | {"model": "kneser-ney"} == beside
    assert 0 < alone["top_1"] < alone["top_3"] <= 1
    assert cli("words", "evaluate", story_file, "-m", model, "--drop-emoji").status == 2


def test_generate_follows_its_seed_and_its_model(cli):
    cli("words", "train", "-", "--smoothing", "mle", "-o", "m", stdin="A cat sat.\nA cat ran, too.")

    def sampled(seed):
        return cli("words", "generate", "-m", "m", "--seed", seed, "--sentences", 20).stdout

    assert sampled(1) == sampled(1) != sampled(2)
    assert set(sampled(1).splitlines()) == {"A cat sat.", "A cat ran, too."}


def test_split_keeps_every_sentence_and_replaces_nothing(cli, story_file):
    assert cli("words", "split", story_file, "-o", "parts").status == 0
    parts = Path("parts/train.txt").read_text() + Path("parts/test.txt").read_text()
    assert sorted(parts.splitlines()) == sorted(story_file.read_text().splitlines())
    assert "exists" in cli("words", "split", story_file, "-o", "parts").error


def test_bad_input_leaves_the_model_untouched(cli, model, story_file):
    before = model.read_bytes()
    Path("empty.txt").write_text(" \n\n")
    Path("a.jsonl").write_text(json.dumps({"body": "Hello"}))
    for arguments, cause in [
        (["empty.txt"], "has no words"),
        (["missing.txt"], "cannot read"),
        (["a.jsonl", "--field", "text"], "no field 'text'"),
        ([story_file, "--order", 6], "from 1 to 5"),
        ([story_file, "--order", 0], "from 1 to 5"),
        ([story_file, "--k", "nan"], "positive number"),
        ([story_file, "--sample", 2], "a share"),
        ([story_file, "--language", "nl", "--drop-stop-words"], "--exclude"),
    ]:
        assert cause in cli("words", "train", *arguments, "-o", model).error
    assert "not ARPA" in cli("words", "export", "-m", "en", "-o", model).error
    assert "not a word model" in cli("words", "train", story_file, "-o", story_file).error
    assert model.read_bytes() == before


def test_a_flipped_bit_in_a_large_section_is_noticed(cli, english):
    data = bytearray(Path(english.tables.file.path).read_bytes())
    data[len(data) // 2] ^= 1
    Path("damaged.model").write_bytes(data)
    assert "damaged" in cli("words", "suggest", "a", "-m", "damaged.model").error
    assert "choose among" in cli("words", "suggest", "a", "-m", "nl").error
