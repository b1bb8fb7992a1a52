"""Suggestions, corrections and sessions."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import OSA

from langid_ngram.errors import InputError
from langid_ngram.words import WordModel, pick_language
from langid_ngram.words.assist.session import MOST_CHARACTERS
from langid_ngram.words.kernels.typos import TypoIndex
from langid_ngram.words.reports.evaluation import keystrokes_saved


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("the cat ", "sat"),
        ("the cat sat on the m", "mat"),
        ("the cat sat on the mat ", "."),
        ("the dog fi", "filled"),
        ("I think that the fi", "first"),
        ("in lo", "London"),
        ("", "The"),
        ("It sat. ", "The"),
        ("it sat. ", "the"),
        ("the Ca", "Cat"),
        ("THE CA", "CAT"),
        ("THE CAT ", "SAT"),
        ("the flor", "floor"),
        ("the lnod", "London"),
    ],
)
def test_the_first_suggestion(story, text, first):
    assert story.suggest(text)[0] == first


@given(st.text(max_size=30) | st.text("the cas.'- \n", max_size=12), st.integers(1, 12))
def test_every_place_is_filled_with_a_different_word(story, text, k):
    assert len(set(story.suggest(text, k))) == len(set(story.session().suggest(text, k))) == k


def test_a_small_vocabulary_gives_all_that_it_has(trained):
    assert sorted(trained("a b").suggest("a")) == ["a", "b"]


def test_completions_come_before_corrections(story):
    assert story.suggest("the fro", 2) == ["from", "form"]


def test_missing_accents_outrank_only_far_rarer_completions():
    assert WordModel.load("pt").suggest("eu nao", 1) == ["não"]
    assert WordModel.load("fr").suggest("je suis tres", 1) == ["très"]
    assert WordModel.load("fr").suggest("le pres", 1)[0].startswith("pres")


def test_pretokenized_models_take_ordinary_typing(trained):
    assert trained("it is a truth\nso it was").suggest("Well. It is, a T", 1) == ["Truth"]
    assert trained("the U.S. Army\nthe us army").suggest("the U.S. ", 1) == ["Army"]


def test_profanity_is_never_volunteered(trained, english):
    rude = trained("oh shit\n" * 9 + "oh dear\noh shirt\noh well")
    assert "shit" not in rude.suggest("oh ", 9) + rude.suggest("oh shi") + rude.correct("shti")
    assert rude.correct("shit", 1) == ["shit"]
    assert not any("fuck" in word for word in english.suggest("what the fuc", 20))
    assert "merde" not in WordModel.load("fr").suggest("oh merd", 20)
    assert "con" in WordModel.load("it").suggest("vieni co")


@pytest.mark.parametrize(
    ("language", "typed", "meant"),
    [
        ("en", "fisrt", "first"),
        ("en", "Teh", "The"),
        ("en", "dont", "don't"),
        ("en", "form", "form"),
        ("en", "a piece of cak", "cake"),
        ("en", "I cak", "can"),
        ("en", "nesesary!", "necessary"),
        ("fr", "deja", "déjà"),
        ("fr", "l'hopital", "l'hôpital"),
        ("it", "grazzie", "grazie"),
        ("pt", "tambem", "também"),
    ],
)
def test_corrections(language, typed, meant):
    assert WordModel.load(language).correct(typed)[0] == meant


def test_nothing_is_near_nonsense(english):
    assert english.correct("zzqqxxkkzz") == english.correct("") == []


short_words = st.text("abcde", min_size=1, max_size=8)


@given(st.lists(short_words, unique=True, max_size=60), short_words, st.integers(0, 3))
def test_the_index_misses_no_near_word(words, typed, edits):
    found = TypoIndex(words, [-1.0] * len(words)).shortlist(typed, edits, 100)
    near = {word for word in words if OSA.distance(word, typed) <= edits}
    assert near <= {words[number] for _, _, number in found}


@given(st.lists(short_words, unique=True, max_size=60), short_words)
def test_abandoning_an_alignment_loses_no_better_word(words, typed):
    typos = TypoIndex(words, [-(number % 7) / 2 for number in range(len(words))])
    best, everything = (
        sorted((entry[0] for entry in typos.shortlist(typed, 2, k)), reverse=True) for k in (2, 99)
    )
    assert best == pytest.approx(everything[:2], abs=1e-4)


def test_a_session_learns_words_and_phrases_for_itself(english):
    session = english.session()
    session.learn("We met Zorblax at the purple lighthouse.")
    assert session.suggest("I saw zor")[0] == "Zorblax"
    assert session.suggest("Meet me at the purple ")[0] == "lighthouse"
    assert "Zorblax" not in english.suggest("I saw zor") + english.session().suggest("I saw zor")


def test_what_was_passed_over_is_not_repeated_within_the_word(english):
    session = english.session()
    offers = [session.suggest("I think " + "there"[:size]) for size in range(5)]
    assert len({word for offer in offers for word in offer}) == 15
    assert session.suggest("I think ther") == offers[4]
    assert session.suggest("I think t") == offers[1]
    assert session.suggest("So I think th") == english.suggest("So I think th")


def test_a_session_is_saved_and_loaded(english, tmp_path):
    first, second = english.session(), english.session()
    first.learn("Ask Zorblax. Then ask Quuxley.")
    first.save(tmp_path / "me.json")
    first.save(tmp_path / "me.json")
    second.load(tmp_path / "me.json")
    assert second.suggest("Then ask ") == first.suggest("Then ask ")
    assert second.suggest("Then ask ")[0] == "Quuxley"
    (other := tmp_path / "notes.json").write_text('{"sentences": 1}')
    for action in (second.load, second.save):
        with pytest.raises(InputError, match="not a saved session"):
            action(other)
    assert other.read_text() == '{"sentences": 1}'


def test_a_session_forgets_its_oldest_sentences(story, tmp_path):
    session = story.session()
    session.learn("The zorblax sat.")
    for number in range(MOST_CHARACTERS // 10):
        session.learn(f"The word{number} sat.")
    session.save(tmp_path / "me.json")
    assert (tmp_path / "me.json").stat().st_size < 1.5 * MOST_CHARACTERS
    assert "zorblax" not in session.suggest("The zorb")
    assert session.suggest("The word999", 1) == ["word9999"]


def test_followers_are_counted_not_smoothed(story):
    followers = story.followers("THE", 2)
    assert [follower.word for follower in followers] == ["cat", "dog"]
    assert [follower.share for follower in followers] == pytest.approx([3 / 10, 2 / 10], rel=1e-3)
    assert story.followers("unseen") == []


def test_a_slip_that_starts_a_known_word_is_still_corrected():
    assert "the" in WordModel.load("en").suggest("I saw teh")


def test_keystrokes_are_counted_as_defined():
    # "abc" is offered after one letter (2 keys of 4), and "de" never (3 of 3).
    saved = keystrokes_saved([["abc", ",", "de"]], lambda text: ["ABC"] if text == "a" else [])
    assert saved == pytest.approx(2 / 7)


@pytest.mark.parametrize(
    ("text", "current", "picked"),
    [
        ("", "en", "en"),
        ("ocasion", "en", "en"),
        ("12 ", "it", "it"),
        ("je ne sais pas ", "en", "fr"),
        ("Thank you very much for all of that. Non lo so ancora ", "en", "it"),
        ("eu não sei se ", "fr", "pt"),
        ("Thank you very much for the long letter that you sent me. Non lo so. Ma ", "it", "it"),
    ],
)
def test_picking_a_language(text, current, picked):
    assert pick_language(text, current) == picked
