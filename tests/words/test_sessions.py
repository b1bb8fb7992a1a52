"""A writer who types key by key, slips, and is learned from."""

import json

import pytest

from langid_ngram.errors import InputError
from langid_ngram.words import WordModel
from langid_ngram.words.assist.session_file import MOST_CHARACTERS, read_sentences


def type_keys(session, text):
    """What is offered after the last key."""
    return [session.suggest(text[:size]) for size in range(len(text) + 1)][-1]


@pytest.mark.parametrize(
    ("language", "typed", "meant"),
    [
        ("en", "teh", "the"),
        ("en", "recieve", "receive"),
        ("en", "definately", "definitely"),
        ("en", "dont", "don't"),
        ("en", "becuase", "because"),
        ("en", "it is beuat", "beautiful"),
        ("en", "thank you very muc", "much"),
        ("en", "nextweek", "next week"),
        ("en", "in london", "London"),
        ("en", "I saw Teh", "The"),
        ("de", "das ist fuer", "für"),
        ("fr", "tres", "très"),
        ("fr", "cest", "c'est"),
        ("it", "perche", "perché"),
        ("it", "un po'", "po' di"),
        ("pt", "nao", "não"),
        ("es", "tambien", "también"),
        ("de", "vieleicht", "vielleicht"),
    ],
)
def test_the_word_that_was_meant_comes_first(language, typed, meant):
    assert type_keys(WordModel.load(language).session(), typed)[0] == meant


@pytest.mark.parametrize("word", ["definitely", "because", "receive", "tomorrow", "necessary"])
def test_a_right_word_gets_no_correction(english, word):
    offered = type_keys(english.session(), word)
    assert offered
    assert [other for other in offered if not other.lower().startswith(word)] == []


@pytest.mark.parametrize("text", ["4th", "$75", "11pm", "at 9/11", "@teh", "teh.org/teh"])
def test_numbers_and_addresses_are_left_alone(english, text):
    typed = text.replace("/", "@").rpartition("@")[2].lstrip("$")
    offered = type_keys(english.session(), text)
    assert [word for word in offered if not word.lower().startswith(typed)] == []
    assert not offered or typed.isalpha()


@pytest.mark.parametrize(("language", "text"), [("fr", "Je vois l'"), ("it", "Vedo dell’")])
def test_only_a_vowel_or_an_h_follows_an_elision(language, text):
    offered = WordModel.load(language).suggest(text, 50)
    initials = {word.replace("’", "'").split("'")[1][0].lower() for word in offered}
    assert len(offered) == 50
    assert initials <= set("aeiouyhàâéèêîôœ")


@pytest.mark.parametrize("name", ["Zorblax", "Zoe", "Zofia", "Thabo", "Anneka", "Maike"])
def test_a_learned_name_is_offered_until_it_is_typed(english, name):
    session = english.session()
    session.learn(f"We met {name} at noon.")
    for size in range(1, len(name)):
        assert name in session.suggest("Then I saw " + name[:size])


def test_a_learned_name_is_corrected(english):
    session = english.session()
    session.learn("We met Zorblax at noon.")
    assert type_keys(session, "I saw Zorbalx")[0] == "Zorblax"


def test_only_an_attentive_writer_is_spared_what_was_passed_over(english):
    def repeats(session):
        offers = [session.suggest("I think " + "there"[:size]) for size in range(4)]
        return 12 - len({word for offer in offers for word in offer})

    attentive, absent = english.session(), english.session()
    for _ in range(30):
        for text in ("thank you very ", "thank you very much "):
            attentive.suggest(text)
        type_keys(absent, "thank you very much ")
    assert repeats(attentive) < repeats(absent)
    assert type_keys(attentive, "thank you very muc")[0] == "much"


def test_going_back_within_a_word_gives_the_same_offers(english):
    session = english.session()
    offers = [session.suggest("I think " + "there"[:size]) for size in range(5)]
    assert session.suggest("I think ther") == offers[4]
    assert session.suggest("I think t") == offers[1]
    assert session.suggest("So I think th") == english.suggest("So I think th")


@pytest.mark.parametrize(
    ("lessons", "is_learned"),
    [
        (["I will recieve it."], False),
        (["I will recieve it.", "They recieve them."], True),
        (["I will recieve it.", "They recieve them.", "They receive them."], False),
        (["I receive it.", "I will recieve it.", "They recieve them."], False),
    ],
)
def test_a_typo_is_learned_only_from_a_writer_who_insists(english, lessons, is_learned):
    session = english.session()
    for lesson in lessons:
        session.learn(lesson)
    assert ("recieve" in session.suggest("I will rec", 20)) == is_learned
    assert "receive" in session.suggest("I will recieve")


def test_a_typo_with_a_capital_is_no_name(english):
    session = english.session()
    session.learn("Definately. We left on Wendesday.")
    offered = session.suggest("Defin", 20) + session.suggest("We left on We", 20)
    assert not {"Definately", "Wendesday"} & set(offered)


def test_a_sentence_can_be_forgotten(english):
    session = english.session()
    session.learn("We met Zorblux. We met Quuxley.")
    session.forget("We met Zorblux.")
    assert "Zorblux" not in session.suggest("I saw Zorb")
    assert "Quuxley" in session.suggest("I saw Quu")


def test_a_session_learns_words_and_phrases_for_itself(english):
    session = english.session()
    session.learn("We met Zorblax at the purple lighthouse.")
    assert session.suggest("I saw zor")[0] == "Zorblax"
    assert session.suggest("Meet me at the purple ")[0] == "lighthouse"
    assert "Zorblax" not in english.suggest("I saw zor") + english.session().suggest("I saw zor")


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


def test_two_sessions_on_one_file_lose_nothing(story, tmp_path):
    path, first, second = tmp_path / "me.json", story.session(), story.session()
    first.learn("One. Wrong.")
    first.save(path)
    second.load(path)
    for session, sentence in [(first, "Two."), (second, "Three."), (first, "Two."), (second, "")]:
        session.learn(sentence)
        first.forget("Wrong.")
        session.save(path)
    assert read_sentences(path) == ["One.", "Two.", "Three.", "Two."]


def test_a_full_file_of_format_1_opens_whole(story, tmp_path):
    sentences = [f"The word{number:05} sat." for number in range(MOST_CHARACTERS // 19)]
    saved = {"format": "langid-ngram session 1", "sentences": sentences}
    (tmp_path / "old.json").write_text(json.dumps(saved, indent=1))
    session = story.session()
    session.load(tmp_path / "old.json")
    session.save(tmp_path / "new.json")
    assert json.loads((tmp_path / "new.json").read_text()) == saved
    assert "word00000" in session.suggest("The word0000", 10)
