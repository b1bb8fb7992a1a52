from itertools import groupby

import pytest
from hypothesis import given
from hypothesis import strategies as st

from langid_ngram.errors import InputError
from langid_ngram.web.assistant import Assistant
from langid_ngram.web.limits import IDLE_SECONDS, MOST_WRITERS, NotFound
from langid_ngram.web.schemas import SuggestRequest
from langid_ngram.web.writers import Writers
from langid_ngram.words import WordModel, accept


@pytest.fixture(scope="module")
def assistant():
    return Assistant()


def offers(client, text, **fields):
    answer = client.post("/suggest", json={"text": text, **fields}).json()
    return {offer["word"]: offer["kind"] for offer in answer["suggestions"]}


@pytest.mark.parametrize(
    ("text", "word", "kind"),
    [
        ("thank you very ", "much", "next"),
        ("thank you very mu", "much", "completion"),
        ("for the fisrt", "first", "correction"),
        ("je vous remercie beauc", "beaucoup", "completion"),
    ],
)
def test_three_suggestions_with_their_kinds(client, text, word, kind):
    offered = offers(client, text)
    assert len(offered) == 3
    assert offered[word] == kind


@given(
    st.lists(st.sampled_from([*" .,'-\n(é🙂", "the", "l'", "hom", "Thank you", "  "])).map("".join)
)
def test_an_edit_does_what_accepting_does(assistant, text):
    answer = assistant.suggest(SuggestRequest(text=text, k=8))
    for offer in answer["suggestions"]:
        accepted = accept(text, offer["word"], answer["language"])
        assert text.endswith(offer["erase"])
        assert text.removesuffix(offer["erase"]) + offer["insert"] == accepted


@pytest.mark.parametrize(
    ("text", "word", "result"),
    [
        ("a wonderf|evening", "wonderful", "a wonderful evening"),
        ("what a won|evening", "wonderful", "what a wonderful evening"),
        ("my dear frien|Zorblax", "friend", "my dear friend Zorblax"),
        ("I will rec|ieve, then", "receive", "I will receive, then"),
        ("two seper|ate rooms", "separate", "two separate rooms"),
        ("I don|'t know", "don't", "I don't know"),
        ('say "teh|" now', "the", 'say "the" now'),
        ("I will recieve|\nit", "receive", "I will receive\nit"),
        ("thank you very |for it", "much", "thank you very much for it"),
    ],
)
def test_an_edit_inside_a_text(assistant, text, word, result):
    before, after = text.split("|")
    answer = assistant.suggest(SuggestRequest(text=before, after=after))
    [offer] = [offer for offer in answer["suggestions"] if offer["word"] == word]
    kept = before.removesuffix(offer["erase"]), after.removeprefix(offer["erase_after"])
    assert offer["insert"].join(kept) == result


@pytest.mark.parametrize("following", ["evening", "house", "Zorblax", "beautiful", "people"])
@pytest.mark.parametrize("word", ["wonderful", "amazing", "strange", "other"])
def test_no_suggestion_removes_the_next_word(assistant, word, following):
    for size in range(1, len(word) + 1):
        request = SuggestRequest(text=f"It is a {word[:size]}", after=following, language="en")
        for offer in assistant.suggest(request)["suggestions"]:
            assert not offer["erase_after"] or following in offer["insert"]


def test_a_language_with_no_model_is_named_and_gets_nothing(client):
    answer = client.post("/suggest", json={"text": "Dziękuję bardzo za twój "}).json()
    note = "There is no word model for Polish."
    assert answer == {"language": "pl", "suggestions": [], "note": note}
    assert len(offers(client, "Thank you very much for ", previous="pl")) == 3
    assert client.post("/suggest", json={"text": "", "previous": "nonsense"}).status_code == 422


def test_each_sentence_teaches_its_own_language_and_can_be_replaced(client):
    session = client.post("/sessions").json()["session"]
    text = "We have met Zorblux there. Nous avons vu Quuxley hier soir."
    client.post("/learn", json={"session": session, "text": text})
    assert "Quuxley" in offers(client, "Je vois Quu", session=session, language="fr")
    assert "Zorblux" in offers(client, "I saw Zorb", session=session, language="en")
    lesson = {"text": "We have met Zorblax there.", "replaces": "We have met Zorblux there."}
    client.post("/learn", json={"session": session, **lesson})
    offered = offers(client, "I saw Zorb", session=session, language="en")
    assert "Zorblax" in offered and "Zorblux" not in offered


def test_it_follows_each_language_soon_and_without_flickering(assistant):
    sentences = {
        "en": "We met Maria at the restaurant and ate a pizza. No, it was not good. ",
        "fr": "Je suis très content de vous voir ce week-end à Londres. ",
        "it": "Questa sera andiamo al cinema con gli amici di Paul.\n",
        "pt": "Não sei quando eles vão chegar a casa. ",
    }
    text, picked = "", ["en"]
    for language, sentence in sentences.items():
        for key in sentence:
            text += key
            picked.append(
                assistant.suggest(SuggestRequest(text=text, previous=picked[-1]))["language"]
            )
        assert set(picked[-len(sentence) + 25 :]) == {language}
    assert [language for language, _ in groupby(picked)] == list(sentences)


@pytest.mark.parametrize("opening", ["", "Je ", "Oui. Je "])
@pytest.mark.parametrize("previous", ["en", "fr"])
def test_a_new_sentence_opens_in_the_language_of_the_last(assistant, opening, previous):
    text = f"We waited for them all through the night. Nous sommes très fatigués. {opening}"
    assert assistant.suggest(SuggestRequest(text=text, previous=previous))["language"] == "fr"


def test_the_language_can_be_fixed(client):
    request = {"text": "thank you very much for the ", "language": "IT"}
    assert client.post("/suggest", json=request).json()["language"] == "it"


def test_what_one_writer_teaches_reaches_no_other(client):
    first, second = (client.post("/sessions").json()["session"] for _ in range(2))
    client.post("/learn", json={"session": first, "text": "We met Zorblax.", "language": "en"})
    assert "Zorblax" in offers(client, "I saw Zorb", session=first, language="en")
    assert "Zorblax" not in offers(client, "I saw Zorb", session=second, language="en")
    assert "Zorblax" not in offers(client, "I saw Zorb", language="en")
    client.delete(f"/sessions/{first}")
    assert client.post("/suggest", json={"text": "", "session": first}).status_code == 404


def test_a_client_cannot_choose_its_session(client):
    lesson = {"session": "1", "text": "Hello.", "language": "en"}
    assert client.post("/learn", json=lesson).status_code == 404


def test_idle_writers_expire():
    now, model = 0, WordModel.load("en")
    writers = Writers(lambda: now)
    idle, busy = writers.open(), writers.open()
    now = IDLE_SECONDS
    session = writers.session(busy, model)
    now += 1
    with pytest.raises(NotFound):
        writers.session(idle, model)
    writers.forget_idle()
    assert len(writers) == 1
    assert writers.session(busy, model) is session


def test_the_longest_idle_writer_makes_room():
    writers, model = Writers(), WordModel.load("en")
    first, second, *_ = (writers.open() for _ in range(MOST_WRITERS))
    session = writers.session(first, model)
    writers.open()
    assert len(writers) == MOST_WRITERS
    assert writers.session(first, model) is session
    with pytest.raises(NotFound):
        writers.session(second, model)


def test_followers_are_the_models(client):
    answer = client.post("/followers", json={"word": "je", "language": "fr"}).json()
    assert answer["followers"] == [f._asdict() for f in WordModel.load("fr").followers("je")]
    assert len(answer["followers"]) == 10


def test_a_users_word_model_comes_first(own_word_model):
    answer = Assistant([own_word_model]).suggest(SuggestRequest(text="this is the alpha be"))
    assert answer["language"] == own_word_model.stem
    assert answer["suggestions"][0]["word"] == "beta"
    with pytest.raises(InputError, match="second word model"):
        Assistant([own_word_model, own_word_model])
