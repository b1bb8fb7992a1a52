"""Text in several languages: the answer, the shares and the spans."""

import random
from itertools import permutations

import pytest

from langid_ngram import Detector

from .texts import PAGES

PAIRS = list(permutations(PAGES, 2))
STYLE = "<style>" + "p { color: red; }\n" * 600 + "</style>"


def sentences_of(language):
    return [f"{sentence}. " for sentence in PAGES[language].split(". ") if sentence]


def opening(language, length):
    """Whole words, of about this many characters."""
    return PAGES[language][:length].rpartition(" ")[0].rstrip(".,") + ". "


@pytest.mark.parametrize("is_first", [True, False])
def test_the_largest_share_wins(detector, is_first):
    for larger, smaller in PAIRS:
        parts = [opening(larger, 260), opening(smaller, 140)]
        text = "".join(parts if is_first else reversed(parts))
        share = len(parts[0]) / len(text)
        shares, ranked = detector.shares(text), detector.rank(text)
        assert list(shares) == [result.language for result in ranked[:2]] == [larger, smaller]
        assert shares[larger] == pytest.approx(share, abs=0.03)
        confidences = [result.confidence for result in ranked]
        assert confidences == pytest.approx([share, 1 - share, 0], abs=0.06), text


def test_an_even_mix_gets_about_a_half(detector):
    for pair in PAIRS:
        language, confidence, _ = detector.detect("".join(opening(each, 200) for each in pair))
        assert language in pair and 0.4 < confidence < 0.6, pair


@pytest.mark.parametrize(
    ("text", "languages"),
    [
        ("Vielen Dank für Ihre Bestellung. Merci pour votre commande.", {"de", "fr"}),
        ("The shop is closed on Sundays. Der Laden ist sonntags geschlossen.", {"de", "en"}),
        ("We will call you back tomorrow. Le llamaremos mañana.", {"en", "es"}),
        (
            "We Are Sorry That Your Parcel Has Not Arrived Yet. "
            "Leider ist mein Paket noch immer nicht angekommen.",
            {"de", "en"},
        ),
    ],
)
def test_a_short_notice_in_two_languages_is_mixed(detector, text, languages):
    assert set(detector.shares(text)) == languages
    assert detector.detect(text).confidence < 0.7


def test_shares_of_shuffled_sentences(detector):
    chance = random.Random(1)
    for _ in range(60):
        languages = chance.sample(sorted(PAGES), chance.randint(2, 4))
        parts = [(each, s) for each in languages for s in chance.sample(sentences_of(each), 3)]
        chance.shuffle(parts)
        text = "".join(sentence for _, sentence in parts)
        sizes = {each: sum(len(s) for code, s in parts if code == each) for each in languages}
        expected = {language: size / len(text) for language, size in sizes.items()}
        assert detector.shares(text) == pytest.approx(expected, abs=0.03), text
        ranked = detector.rank(text, len(languages))
        assert [result.language for result in ranked] == list(detector.shares(text))


@pytest.mark.parametrize("text", ["", " \n", "12 345!", "😀", "https://example.com/the/end"])
def test_a_text_without_words_has_no_shares(detector, text):
    assert detector.shares(text) == {}


def test_a_language_that_is_no_candidate_has_its_share_as_und():
    text = opening("en", 300) + opening("ru", 150)
    named = Detector(languages="en,fr")
    assert named.shares(text) == pytest.approx({"en": 2 / 3, "und": 1 / 3}, abs=0.03)
    assert named.detect(text)[:2] == ("en", pytest.approx(2 / 3, abs=0.05))


@pytest.mark.parametrize("place", range(3))
def test_markup_has_no_share_however_long(detector, place):
    parts = [opening("en", 300), opening("ru", 150)]
    text = "".join([*parts[:place], STYLE, *parts[place:]])
    assert detector.shares(text) == pytest.approx(detector.shares("".join(parts)), abs=0.01)
    assert detector.detect(text).language == "en"
    assert detector.shares(STYLE + parts[0]) == {"en": 1}


@pytest.mark.parametrize(
    ("language", "frame", "aside"),
    [
        ("en", "Yesterday we had a long talk with {} about the future of the school.", aside)
        for aside in ("José María Fernández de la Vega", "Владимир Иванович Петров", "山田太郎")
    ]
    + [
        ("en", "Last night we finally watched {} with the children.", '"La vita è bella"'),
        ("en", "She is reading {} for the second time.", "“À la recherche du temps perdu”"),
        ("ja", "昨日{}を見ました。とても面白かったです。", "「El amor en los tiempos del cólera」"),
        ("de", "Wir haben gestern Abend {} im Kino gesehen.", "„The Sound of the Sea“"),
        ("ru", "Вчера вечером мы всей семьёй смотрели {} в кино.", "«The Lord of the Rings»"),
        ("en", "There was a certain {} in the way that he told us the news.", "schadenfreude"),
        ("en", "The old house has a certain {} that visitors always notice.", "je ne sais quoi"),
        ("ru", "Мне нужно срочно установить {} на свой рабочий компьютер.", "software update"),
        ("fr", "Nous avons organisé un {} avec toute l'équipe hier soir.", "brainstorming"),
        ("es", "Gracias, ya funciona todo como antes.\n{}", "> " + PAGES["en"]),
    ],
)
def test_an_aside_lowers_nothing(detector, language, frame, aside):
    text = frame.format(aside)
    assert detector.shares(text) == {language: 1}
    without = detector.detect(frame.format("")).confidence
    assert detector.detect(text)[:2] == (language, pytest.approx(without, abs=0.035))


@pytest.mark.parametrize(
    "parts",
    [
        [
            ("tr", "Yarın sabah erkenden kalkıp "),
            ("de", "zur Arbeit fahren "),
            ("tr", "zorundayım."),
        ],
        [
            ("de", "Ich habe gestern mit meiner "),
            ("tr", "öğretmenim "),
            ("de", "darüber gesprochen, "),
            ("tr", "ama hiçbir şey anlamadım."),
        ],
        [
            ("en", "I was going to call you "),
            ("es", "pero no tuve tiempo "),
            ("en", "because of the "),
            ("es", "trabajo "),
            ("en", "that they gave me."),
        ],
    ],
)
def test_two_named_languages_are_followed_word_by_word(parts):
    text = "".join(part for _, part in parts)
    spans = Detector(languages={language for language, _ in parts}).spans(text)
    assert [(span.language, text[span.start : span.end]) for span in spans] == parts


def test_two_named_languages_leave_plain_sentences_whole():
    for language, other in PAIRS:
        named = Detector(languages=[language, other])
        for sentence in sentences_of(language):
            assert [span.language for span in named.spans(sentence)] == [language], sentence
