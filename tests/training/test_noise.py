import hashlib

import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from langid_ngram.training.noise import invented_noise
from langid_ngram.training.noise.keyboards import KEYBOARDS, compose_hangul
from langid_ngram.training.scripts import SCRIPTS

WORDS = {
    "Latn": "café über the",
    "Cyrl": "привет и город",
    "Grek": "και λόγοσ το",
    "Arab": "في مدينة من",
    "Hebr": "של שלום את",
    "Hani": "的 是 の 中",
    "Hang": "한국 이 사람",
    "Thai": "ภาษา ไทย การ",
    "Cher": "ᏣᎳᎩ ᎠᎴ ᎯᎠ",
}


def noise_of(script):
    words = WORDS[script].split()
    return invented_noise(SCRIPTS.index(script), words, [1 / len(words)] * len(words))


@pytest.mark.parametrize("script", WORDS)
def test_each_kind_has_a_bounded_number_of_words(script):
    noise = noise_of(script)
    assert set(noise) == {"mashing", "mojibake"}
    for text in noise.values():
        assert 100 < len(regex.findall(r"[\p{Han}\p{Hiragana}]|[\p{L}\p{M}]+", text)) <= 32_000


def test_noise_is_the_same_in_every_python():
    digest = hashlib.sha256(ascii(noise_of("Grek")).encode()).hexdigest()
    assert digest[:12] == "f7dda0367f82"


@pytest.mark.parametrize("script", KEYBOARDS)
def test_a_keyboard_has_three_rows_of_its_own_script(script):
    name = {"Hani": "Hira"}.get(script, script)
    for keyboard in KEYBOARDS[script]:
        assert regex.fullmatch(
            rf"\p{{scx={name}}}{{6,}}( \p{{scx={name}}}{{6,}}){{2}}", keyboard.rows
        )


@pytest.mark.parametrize(
    ("script", "run"), [("Latn", "asdf"), ("Cyrl", "фыва"), ("Hang", "ㅁㄴㅇㄹ"), ("Thai", "ฟหกด")]
)
def test_mashing_runs_along_the_home_row(script, run):
    assert noise_of(script)["mashing"].count(run) > 100


def test_a_script_without_a_keyboard_is_mashed_in_its_common_letters():
    noise = invented_noise(SCRIPTS.index("Cher"), ["ᏣᎳᎩ", "Ꭰ"], [0.999, 0.001])
    assert set(noise["mashing"]) == set("ᏣᎳᎩ ")


@pytest.mark.parametrize(
    ("keys", "shown"),
    [
        ("ㅎㅏㄴㄱㅡㄹ", "한글"),
        ("ㅎㅏㄴㅏ", "하나"),
        ("ㄷㅏㄹㄱ", "닭"),
        ("ㄷㅏㄹㄱㅣ", "달기"),
        ("ㄱㅗㅏㅇ", "광"),
        ("ㅁㄴㅇㅏㅓ", "ㅁㄴ아ㅓ"),
    ],
)
def test_jamo_are_composed_as_an_input_method_does(keys, shown):
    assert compose_hangul(keys) == shown


@pytest.mark.parametrize(
    ("script", "garbled"),
    [
        ("Cyrl", "Ð¿Ñ€Ð¸Ð²ÐµÑ‚"),
        ("Cyrl", "РїСЂРёРІРµС‚"),
        ("Cyrl", "ïðèâåò"),
        ("Cyrl", "РТЙЧЕФ"),
        ("Grek", "ëüãïò"),  # With its final sigma.
        ("Hani", "çš„æ˜¯"),
        ("Hani", "鐨勬槸"),
    ],
)
def test_mojibake_has_the_familiar_shapes(script, garbled):
    assert garbled in noise_of(script)["mojibake"]


def test_damaged_latin_text_is_not_noise():
    assert not regex.search(r"Ã|caf", noise_of("Latn")["mojibake"])


@settings(max_examples=15, deadline=None, derandomize=True)
@given(
    st.integers(1, len(SCRIPTS) - 1),
    st.dictionaries(st.text(st.characters(categories=["L"]), min_size=1), st.floats(0, 1)),
)
def test_any_words_give_noise_without_markup(script, weights):
    for text in invented_noise(script, list(weights), list(weights.values())).values():
        assert not regex.search(r"[<>`@\n\ufffd]", text)
