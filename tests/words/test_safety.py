"""Damaged models, absurd input, and the promise that old files stay readable."""

import random
import struct
from contextlib import suppress
from pathlib import Path

import pytest

from langid_ngram.errors import InputError, ModelError
from langid_ngram.modelfile import WORDS, write_model
from langid_ngram.words import Tokenizer, WordModel
from langid_ngram.words.reports.arpa import write_arpa
from langid_ngram.words.reports.evaluation import evaluate
from langid_ngram.words.reports.generation import generate

ROUNDS = 400


def exercise(path):
    model = WordModel(path)
    session = model.session()
    session.learn("The cat saw a zebra.")
    for text in ("", "the cat ", "the cat sat on th", "a fisrt", "zzz"):
        model.suggest(text, 5)
        session.suggest(text)
        model.correct(text)
        model.word_scores(text)
        model.followers(text)
    evaluate(model, ["The cat sat on the mat, and I saw it first."], typed_words=2)
    next(generate(model, seed=1, most_words=5))
    write_arpa(model, path.with_suffix(".arpa"))


def mangled(data, chance):
    data = bytearray(data)
    place = chance.randrange(len(data))
    match chance.randrange(5):
        case 0:
            del data[place:]
        case 1:
            data[place] ^= 1 << chance.randrange(8)
        case 2:
            data[place:] = chance.randbytes(len(data) - place)
        case 3:
            data[place:] = b"\xff" * (len(data) - place)
        case 4:
            extreme = chance.choice([0, 1, 32, 33, 2**31, 2**32 - 1, 2**63, 2**64 - 1])
            start = 8 * chance.randrange(4)
            data[start : start + 8] = struct.pack("<Q", extreme)
    return bytes(data)


def test_damage_behind_valid_checksums_is_refused_or_harmless(story, tmp_path):
    chance, path, survived = random.Random(1), tmp_path / "damaged.model", 0
    for _ in range(ROUNDS):
        sections = story.tables.file.sections()
        for name in chance.sample(sorted(sections), chance.randint(1, 2)):
            sections[name] = mangled(sections[name], chance)
        write_model(path, WORDS, sections)
        with suppress(ModelError):
            exercise(path)
            survived += 1
    assert 0 < survived < ROUNDS  # Both the checks and the kernels were reached.


def test_a_damaged_file_is_refused_or_unchanged(story, tmp_path):
    chance, original = random.Random(2), Path(story.tables.file.path).read_bytes()
    for number in range(ROUNDS):
        (path := tmp_path / str(number)).write_bytes(mangled(original, chance))
        with suppress(ModelError):
            assert WordModel(path).tables.file.sections() == story.tables.file.sections()


def test_a_model_of_format_1_still_opens():
    model = WordModel(Path(__file__).with_name("format-1.model"))
    model.tables.file.verify()
    assert model.suggest("The cat came from ", 1) == ["London"]
    assert model.score("The cat sat on the mat.") == pytest.approx(-4.58896, abs=1e-4)
    assert model.followers("sat") == [("on", 1)]


@pytest.mark.parametrize("pretokenized", [False, True])
@pytest.mark.parametrize(
    "monster",
    [
        "x" * 10_000_000,
        "e" + "\u0301\u0316" * 500_000,
        "." * 1_000_000,
        "\ud800\0" * 60 + "y" * 101,
    ],
    ids=["word", "marks", "dots", "surrogates"],
)
def test_an_endless_word_is_an_unknown_word(trained, monster, pretokenized):
    tokenizer = Tokenizer(
        language="en", pretokenized=pretokenized, drop_links=True, drop_emoji=True
    )
    model = trained(f"a {monster} b", tokenizer=tokenizer, exclude=[monster[::-1] + "z"])
    assert {"a", "b"} <= set(model.tables.all_words())
    assert max(map(len, model.tables.all_words())) < 10
    assert not model.word_scores(monster)[-2].known
    assert model.correct(monster) == model.followers(monster) == []
    session = model.session()
    session.learn(monster)
    assert session.suggest(f"{monster} b ") and not session.suggest(monster + "x" * 101)
    assert evaluate(model, [f"a {monster}"]).unknown == 1


@pytest.mark.parametrize("k", [0, -1, 1001])
def test_the_number_of_places_is_limited(story, k):
    with pytest.raises(InputError, match="from 1 to 1000"):
        story.suggest("the ", k)
