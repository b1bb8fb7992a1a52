import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from romanising.alignment import align
from romanising.alphabets import spell_alphabet
from romanising.arabizi import match_spellings
from romanising.chat import CHAT
from romanising.counting import MOST_ROWS, counts_table, spread, without_english
from romanising.learned import LearnedSpeller, attested_first, teaching_pairs
from romanising.native import native_words
from romanising.nepali import spell_nepali
from romanising.rules import Rules

seeded = settings(derandomize=True, max_examples=50, deadline=None)
ALPHABETS = {
    "ru": "абвгдеёжзийклмнопрстуфхцчшщъыьэюя",
    "uk": "абвгґдеєжзиіїйклмнопрстуфхцчшщьюя",
    "bg": "абвгдежзийклмнопрстуфхцчшщъьюя",
    "el": "αβγδεζηθικλμνξοπρσςτυφχψωάέήίόύώϊΐ",
}


def test_a_habit_holds_for_the_whole_word():
    assert Rules("я  ya:3 ja:1\nь  _").spell("яья", 9) == {"yaya": 0.75, "jaja": 0.25}


@seeded
@given(st.data(), st.sampled_from(list(ALPHABETS)), st.integers(1, 20))
def test_any_word_is_shared_out_among_ascii_spellings(data, language, most):
    word = data.draw(st.text(ALPHABETS[language], min_size=1, max_size=12))
    spellings = spell_alphabet(language, word, most)
    assert len(spellings) <= most
    assert "".join(spellings).isascii()
    assert sum(spellings.values()) == pytest.approx(1)


@pytest.mark.parametrize(
    ("language", "word", "typed"),
    [
        ("ru", "хорошо", "horosho khorosho xorosho"),
        ("ru", "тебя", "tebya tebja"),
        ("uk", "що", "shcho scho sho"),
        ("bg", "ще", "shte 6te"),
        ("bg", "няма", "nyama nqma"),
        ("el", "θέλω", "thelo thelw 8elw"),
        ("el", "αυτό", "afto auto"),
    ],
)
def test_common_styles_are_spelled(language, word, typed):
    assert set(typed.split()) <= set(spell_alphabet(language, word, 12))


@pytest.mark.parametrize(
    ("word", "typed"),
    [("छ", "cha chha xa"), ("हुन्छ", "huncha hunxa"), ("मलाई", "malai"), ("घरमा", "gharma")],
)
def test_nepali_has_its_chat_spellings(word, typed):
    assert set(typed.split()) <= set(spell_nepali(word, 12))


def test_hindi_is_shortened_as_in_chat():
    spellings = CHAT["hi"].respell({"hai": 1, "nahi": 1, "kar": 1}, 24)
    assert {"h", "nhi", "kr"} <= set(spellings)
    assert spellings["kar"] > spellings["kr"]


@seeded
@given(st.lists(st.tuples(st.text("कमला", min_size=1, max_size=3), st.text("kaml", max_size=4))))
def test_an_alignment_cuts_the_whole_spelling(pairs):
    aligned = align(pairs)
    assert [(word, "".join(chunks)) for word, chunks in aligned] == pairs
    assert all(len(word) == len(chunks) for word, chunks in aligned)


def test_rules_that_depend_on_the_next_letter_are_learned():
    def spelled(word):
        return word.replace("ки", "qi").translate(str.maketrans(letters))

    letters = {"к": "k", "и": "i", "а": "a", "ш": "sh", "м": "m", "ь": ""}
    draw = random.Random(0)
    words = list(dict.fromkeys("".join(draw.choices(list(letters), k=6)) for _ in range(900)))
    speller = LearnedSpeller([(word, spelled(word)) for word in words[100:]])
    right = [next(iter(speller.spell(word, 3))) == spelled(word) for word in words[:100]]
    assert sum(right) >= 95
    assert speller.spell("кот", 3) == {}


def test_attested_spellings_outweigh_the_rules():
    spell = attested_first({"हम": {"hum": 20}}, lambda word, most: {"ham": 1})
    assert list(spell("हम", 8)) == ["hum", "ham"]
    assert spell("हमें", 8) == {"ham": 1}


def test_loans_and_stray_spellings_teach_nothing():
    attested = {"टीम": {"team": 30}, "कर": {"kar": 600, "par": 1}}
    assert teaching_pairs(attested, [], {"team": 1e-4}) == [("कर", "kar")]


def test_arabizi_is_matched_by_its_consonants_and_long_vowels():
    native = {"كتب": 0.5, "كتاب": 0.1, "حليب": 0.2, "ه" * 30: 0.1, "ه" * 9: 0.1}
    typed = {"ktb": 0.2, "7lib": 0.4, "merci": 0.1, "h" * 40 + "i": 0.1}
    matched = match_spellings(native, typed)
    assert "ktb" in matched["كتب"]
    assert list(matched["حليب"]) == ["7lib"]
    assert not {"merci", "h" * 40 + "i"} & {latin for seen in matched.values() for latin in seen}


def test_sources_agree_on_a_word_however_they_encode_it():
    assert native_words("مي\u200cكنم OK کِتاب") == native_words("میکنم, كتاب 12")


def test_a_spelling_of_two_words_counts_for_both():
    shares = spread({"x": 0.5}, lambda word, most: {"el\tnas": 0.5, "3": 0.25, "nаs": 0.25})
    assert shares == {"el": 0.25, "nas": 0.25}


def test_loans_go_and_chance_likenesses_stay():
    english = {"to": 0.027, "film": 2e-4, "main": 2e-4}
    hindi = {"to": 0.008, "film": 4e-4, "main": 0.006, "nahi": 0.01}
    assert list(without_english(hindi, english)) == ["to", "main", "nahi"]


def test_a_table_keeps_the_commonest_rows():
    rows = counts_table({f"w{n}": n / 1e9 for n in range(MOST_ROWS + 9)})
    assert (len(rows), rows[0]) == (MOST_ROWS, (f"w{MOST_ROWS + 8}", MOST_ROWS + 8))
