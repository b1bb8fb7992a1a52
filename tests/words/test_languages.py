"""Following the language of a writer."""

from itertools import groupby

import pytest

from langid_ngram.words import follow_language, pick_language


@pytest.mark.parametrize(
    ("text", "current", "picked"),
    [
        ("", "en", "en"),
        ("ocasion", "en", "en"),
        ("Bonjour ", "en", "fr"),
        ("Guten Morgen ", "en", "de"),
        ("muchas gracias por ", "en", "es"),
        ("Ik weet het echt niet ", "it", "it"),
        ("12 ", "it", "it"),
        ("je ne sais pas ", "en", "fr"),
        ("Thank you very much for all of that. Non lo so ancora ", "en", "it"),
        ("eu não sei se ", "fr", "pt"),
        ("Thank you very much for the long letter that you sent me. Non lo so. Ma ", "it", "it"),
    ],
)
def test_picking_a_language(text, current, picked):
    assert pick_language(text, current) == picked


@pytest.mark.parametrize(
    ("text", "languages"),
    [
        ("I went to Rio de Janeiro with Leonardo da Vinci. ", ["en"]),
        ("Rio de Janeiro is lovely. ", ["en"]),
        ("São Paulo is large. ", ["en"]),
        ("Giuseppe Verdi wrote it. ", ["en"]),
        ("Dear Maria de la Cruz, thanks. ", ["en"]),
        ("teh qick borwn fox ", ["en"]),
        ("im going home ", ["en"]),
        ("lol omg brb ", ["en"]),
        ("I like π a lot ", ["en"]),
        ("Привет, как у тебя дела? Thank you for the letter. ", ["en", "ru", "en"]),
        ("Dziękuję bardzo za list. To jest dobre. ", ["en", "pl"]),
    ],
)
def test_following_key_by_key(text, languages):
    followed = ["en"]
    for size in range(len(text) + 1):
        followed.append(follow_language(text[:size], followed[-1]))
    # The first letters of another script could be those of any of its languages.
    settled = [language for language, keys in groupby(followed) if len(list(keys)) > 5]
    assert settled == languages or settled == languages[1:]
    assert len(languages) > 1 or set(followed) == {"en"}


def test_an_emptied_text_has_a_model_again():
    assert follow_language("", "pl") == "en"
