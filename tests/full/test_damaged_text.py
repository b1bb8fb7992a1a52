"""Text as PDFs and file systems leave it: without spaces, letter-spaced, or decomposed."""

import unicodedata

import pytest

from .texts import PAGES


@pytest.mark.parametrize("language", PAGES)
def test_text_that_has_lost_its_spaces(detector, language):
    page = PAGES[language]
    for text in (*page.split(". ")[:-1], page, page * 30):
        assert detector.detect(text.replace(" ", "")).language == language, text[:100]


def test_the_pieces_are_the_words(detector):
    words = ["the", "children", "were", "playing", "behind", "the", "house", "yesterday"]
    assert [word.word for word in detector.explain("".join(words)).words] == words


def test_a_long_word_among_others_is_left_whole(detector):
    word = "donaudampfschifffahrtskapitänin"
    found = detector.explain(f"Sie ist seit einem Jahr {word} in Wien").words
    assert len(found) == 8


def test_a_run_of_letters_costs_a_long_text_none_of_its_words(detector):
    """There is no room for its pieces beside so many words."""
    text = "qwrtzpfgxkvbqwrtzpfgxkvb" + "中" * 9000
    assert detector.explain(text).words[-1].end > 8000


@pytest.mark.parametrize("language", PAGES)
def test_letter_spaced_text(detector, language):
    for sentence in PAGES[language].split(". ")[:-1]:
        assert detector.detect(" ".join(sentence)).language == language, sentence


@pytest.mark.parametrize("text", ["안녕하세요", "오늘 날씨가 정말 좋네요", "회의록 최종본", "네"])
def test_decomposed_korean(detector, text):
    composed = detector.detect(text)
    decomposed = detector.detect(unicodedata.normalize("NFD", text))
    assert composed.language == "ko"
    assert decomposed == ("ko", pytest.approx(composed.confidence, abs=0.05), composed.script)
