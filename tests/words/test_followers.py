"""What follows a phrase or a character, and a corpus without its profanity."""

from pathlib import Path

import pytest

from langid_ngram.words import Tokenizer, WordModel

TEXT = """Thank you for it. Thank you for that. Thank you kindly.
You are late. You are here. You are right. Ask Mr. Hale, not me.
"""
FRENCH = "L'homme voit l'homme et l’eau. Il dit qu'il pleut."


def counted(cli, text, *options):
    rows = cli("words", "count", "-", *options, "-f", "jsonl", stdin=text).records
    return [(row["ngram"], row["count"]) for row in rows]


def test_a_phrase_is_answered_for_as_a_whole(trained):
    model = trained(
        TEXT.replace(". ", ".\n").replace("Mr.\n", "Mr. "), tokenizer=Tokenizer(language="en")
    )
    assert dict(model.followers("thank you")) == pytest.approx(
        {"for": 2 / 3, "kindly": 1 / 3}, rel=2e-3
    )
    assert model.followers("you", 1)[0].word == "are"
    assert [word.lower() for word, _ in model.followers("Mr.")] == ["hale"]
    assert model.followers("late you") == model.followers("unseen you") == model.followers("") == []


@pytest.mark.parametrize(
    ("typed", "words"), [("l'", ["homme", "eau"]), ("Qu’ ", ["il"]), ("voit l'", ["homme"])]
)
def test_an_elision_is_one_word(cli, trained, typed, words):
    model = trained(FRENCH, tokenizer=Tokenizer(language="fr"))
    assert [word for word, _ in model.followers(typed)] == words
    found = counted(cli, FRENCH, "--language", "fr", "--followers", typed)
    assert [word for word, _ in found] == words


def test_the_command_asks_a_model_and_says_how_much_it_knows(cli):
    assert cli("words", "followers", "thank", "you", "-f", "jsonl").records[0]["word"] == "for"
    assert 'what follows "you very"' in cli("words", "followers", "thank you very").stderr
    assert "seen nothing" in cli("words", "followers", "zzkj").stderr
    assert "il" in dict(WordModel.load("fr").followers("qu'"))


def test_the_followers_of_characters(cli):
    text = "Quick queens in Iraq quit Qatar."
    assert counted(cli, text, "--characters", "--followers", "Q") == [("u", 3), ("a", 1)]
    assert counted(cli, text, "--characters", "--followers", "qu") == [("i", 2), ("e", 1)]
    assert (
        "within words"
        in cli("words", "count", "-", "--characters", "--followers", " ", stdin=text).error
    )


def test_profanity_can_be_dropped(cli):
    text = "The Shit-faced class passed the fucking test."
    kept = counted(cli, text, "--drop-profanity", "--drop-punctuation", "--language", "en")
    assert kept == [("the", 2), ("class", 1), ("passed", 1), ("test", 1)]
    assert counted(cli, "con mierda", "--drop-profanity", "--language", "es") == [("con", 1)]
    assert cli("words", "train", "-", "--drop-profanity", "-o", "m", stdin=text).status == 0
    assert b"fuck" not in Path("m").read_bytes()
    assert WordModel("m").score("the fucking test") == WordModel("m").score("the test")
    assert (
        "--exclude"
        in cli("words", "count", "-", "--drop-profanity", "--language", "nl", stdin=text).error
    )
