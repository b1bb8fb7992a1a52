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
    for offer in assistant.suggest(SuggestRequest(text=text, k=8))["suggestions"]:
        assert text.endswith(offer["erase"])
        assert text.removesuffix(offer["erase"]) + offer["insert"] == accept(text, offer["word"])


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
