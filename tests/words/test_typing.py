"""Suggestions and corrections."""

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from rapidfuzz.distance import OSA

from langid_ngram.words import WordModel, typed_word
from langid_ngram.words.kernels.novelty import NewWords
from langid_ngram.words.kernels.slips import Slips
from langid_ngram.words.kernels.starts import StartIndex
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
        ("it sat. ", "The"),
        ("It sat. th", "The"),
        ("it sat. th", "the"),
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
def test_no_word_is_offered_twice(story, text, k):
    for offered in (story.suggest(text, k), story.session().suggest(text, k)):
        assert len(set(offered)) == len(offered) <= k


@given(st.text("the cas\n", max_size=12), st.integers(1, 12))
def test_every_place_is_filled_unless_the_word_is_right(story, text, k):
    assume(not story.tables.vocabulary.find(typed_word(text)))
    assert len(story.suggest(text, k)) == len(story.session().suggest(text, k)) == k


def test_a_small_vocabulary_gives_all_that_it_has(trained):
    assert sorted(trained("a b").suggest("a")) == ["a", "b"]


def test_completions_come_before_corrections(story):
    assert story.suggest("the fro", 2) == ["from", "form"]


def test_accents_may_be_left_out():
    assert WordModel.load("pt").suggest("eu nao", 1) == ["não"]
    assert WordModel.load("fr").suggest("je suis tres", 1) == ["très"]
    assert WordModel.load("fr").suggest("le presid", 1) == ["président"]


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
        ("en", "pleasesend", "please send"),
        ("en", "nextweek", "next week"),
        ("en", "$75", "$75"),
        ("en", "9/11", "9/11"),
        ("en", "on the 4th", "4th"),
        ("en", "see exmaple.org", "exmaple.org"),
        ("fr", "lhistoire", "l'histoire"),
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


@given(st.lists(short_words, unique=True, max_size=30).map(sorted), short_words, st.floats(0, 8))
def test_the_walk_finds_each_word_s_cheapest_start(words, typed, budget):
    slips = Slips()
    found = StartIndex(words, 0, slips).near(typed, budget)
    for number, word in enumerate(words):
        starts = [word[:size] for size in range(1, len(word) + 1)]
        cheapest = min(slips.cost(typed, start, 99) for start in starts)
        costs = [cost for cost, low, high, _ in found if low <= number < high]
        if cheapest and abs(cheapest - budget) > 1e-4:
            assert min(costs, default=budget) == pytest.approx(min(cheapest, budget), abs=1e-4)


def test_a_new_word_is_likelier_if_it_is_spelled_like_the_others():
    score = NewWords(["baking", "making", "taking", "taken"]).score
    assert score("raking") > score("rakign") > score("rkgnia")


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
