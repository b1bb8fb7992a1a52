import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from langid_ngram.words import Tokenizer
from langid_ngram.words.build.corpus import number_corpus
from langid_ngram.words.symbols import FIRST_WORD

TOKENIZERS = [
    Tokenizer(language="en"),
    Tokenizer(language="fr"),
    Tokenizer(language="en", pretokenized=True),
]
each_tokenizer = pytest.mark.parametrize("tokenizer", TOKENIZERS, ids=["en", "fr", "pretokenized"])
FORMS = """
    Zorblax ZORBLAX ZorBlax zorblax's Zorblax’s zorblaxʼs zorblax' l'zorblax quelqu’Zorblax
    anti-zorblax zorblax-like a‑zorblax zorblax—so @zorblax @zorblax_42 zorblax42 #zorblax
    #TeamZorblax #ZORBLAXRules https://zorblax.example/a?q=1 example.org/%20zorblax
    zorblax@example.org a.zorblax+b@example.org (zorblax), "Zorblax!" _zorblax_ ZORBLAX™
    zor\u00adblax zorblax\ufe0f zorblax\u200bso ｚｏｒｂｌａｘ zorblaxさん
"""


def left(text, exclude, tokenizer=TOKENIZERS[0]):
    """The text that remains, which must use every word of the vocabulary."""
    corpus = number_corpus([text], tokenizer, exclude=exclude)
    words = [corpus.words[number] for number in corpus.tokens if number >= FIRST_WORD]
    assert set(words) == set(corpus.words[FIRST_WORD:])
    return " ".join(words)


@each_tokenizer
def test_a_word_goes_however_it_is_joined_to_others(tokenizer):
    for form in FORMS.split():
        remains = left(f"ask {form} now", ["zorblax"], tokenizer)
        assert "blax" not in unicodedata.normalize("NFKC", remains).lower(), form
        assert remains.startswith("ask ") and remains.endswith(" now")


@each_tokenizer
def test_a_word_that_only_has_the_same_letters_stays(tokenizer):
    text = "class assume bass-line well résumé"
    assert left(f"{text} ass", ["ass", "we'll", "resume"], tokenizer) == text


@each_tokenizer
@pytest.mark.parametrize(
    ("entry", "written"),
    [
        ("jean-luc", "Jean-Luc's"),
        ("jean-luc", "ex-Jean‑Luc"),
        ("O’Hara", "o'hara"),
        ("l'oréal", "L’Ore\u0301al"),
        ("ann@example.org", "Ann@Example.org"),
        ("New York", "new york"),
        ("McCoy", "mccoy"),
        ("@ann", "Ann"),
        ("Straße", "STRASSE"),
        ("राम", "राम-जी"),
        ("’", "'"),
        ("💩", "💩"),
    ],
)
def test_a_listed_compound_goes_and_its_parts_stay(tokenizer, entry, written):
    others = "luc or jean hara oréal example york new रामू"
    assert left(f"{others} so {written} now", [entry], tokenizer) == f"{others} so now"


def test_a_compound_goes_whole_when_one_of_its_parts_is_listed_too():
    assert left("to ann@example.org now", ["ann", "ann@example.org"]) == "to now"


def test_a_compound_does_not_cross_sentences():
    assert left("so new\nyork too", ["new-york"]) == "so new york too"


def test_turkish_keeps_its_two_letters_apart():
    assert left("SIK SİK'e", ["sik"], Tokenizer(language="tr")) == "sık"


@given(
    st.text("abéßжω", min_size=1, max_size=6),
    st.sampled_from([str.upper, str.title, lambda word: unicodedata.normalize("NFD", word)]),
    st.sampled_from(["", "x-", "x'", "x’", "@", "#", "x_", "x.", "7", "«"]),
    st.sampled_from(["", "-x", "'x", "’x", "@x.x", "_x", "7", "…", "/x"]),
    st.sampled_from(TOKENIZERS),
)
def test_no_letter_of_a_listed_word_is_left(word, respell, before, after, tokenizer):
    remains = left(f"x {before}{respell(word)}{after}", [word], tokenizer)
    assert set(filter(str.isalpha, remains)) == {"x"}


def test_excluded_words_are_not_in_the_file(cli):
    Path("text.txt").write_text("Ask Zorblax now. Ask Zorblax's now.")
    Path("names.txt").write_text("ZORBLAX\n")
    assert cli("words", "train", "text.txt", "--exclude", "names.txt", "-o", "m.model").status == 0
    assert b"orblax" not in Path("m.model").read_bytes().lower()
    suggested = cli("words", "suggest", "Ask ", "-m", "m.model", "-f", "jsonl").records
    assert suggested[0]["suggestion"] == "now"
