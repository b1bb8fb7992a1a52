import math
import struct
import unicodedata
from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from langid_ngram.corpus.folder import find_sources
from langid_ngram.errors import InputError, ModelError
from langid_ngram.files import blocks
from langid_ngram.letters.counts import PAIRS, LetterCounts
from langid_ngram.letters.folding import ALPHABET, fold
from langid_ngram.letters.model import letter_models
from langid_ngram.letters.training import letter_sections
from langid_ngram.modelfile import IDENTIFIER, write_model

BUNDLED = letter_models(LetterCounts())


def trained(folder, files, **options):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    write_model(folder / "model", IDENTIFIER, letter_sections(find_sources(folder), **options))
    return LetterCounts(folder / "model")


def nonzero(grams, counts):
    return {gram: count for gram, count in zip(grams, counts, strict=True) if count}


@pytest.mark.parametrize(
    ("text", "letters"),
    [("Ça, Æsir ß!", "caaesirss"), ("5 € ™ ½ ©", ""), ("ﬁＡ𝐁İ", "fiabi"), ("a\0\ud800b", "ab")],
)
def test_folding(text, letters):
    assert fold(text).letters == letters


@given(st.text(st.characters(exclude_categories=())))
def test_folding_gives_a_to_z_in_any_normal_form(text):
    assert set(fold(text).letters) <= set(ALPHABET)
    assert fold(unicodedata.normalize("NFD", text)) == fold(text)


def test_long_text_folds_the_same_when_decomposed():
    text = "й 한글 été " * 300
    assert fold(unicodedata.normalize("NFD", text)).letters == "ihangeulete" * 300


@pytest.mark.parametrize("delta", [0.5, 2])
def test_exact_probabilities(tmp_path, delta):
    counts = trained(tmp_path, {"en/a.txt": "Ab a\nb!", "fr/a.txt": "é"})
    unigram, bigram = letter_models(counts, delta=delta)
    assert unigram.probabilities["en"]["a"] == (2 + delta) / (4 + 26 * delta)
    assert unigram.probabilities["fr"]["z"] == delta / (1 + 26 * delta)
    assert bigram.probabilities["en"]["ab"] == (2 + delta) / (2 + 26 * delta)
    assert bigram.probabilities["en"]["ba"] == (1 + delta) / (2 + 26 * delta)


@given(st.text("abÉz \n.").map("a".__add__))
def test_counts_match_a_naive_count(tmp_path_factory, text):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(blocks, "BLOCK_BYTES", 3)
        counts = trained(tmp_path_factory.mktemp("counts"), {"en/a.txt": text})["en"]
    letters = [letter for letter in text.replace("É", "e") if letter.isalpha()]
    assert nonzero(ALPHABET, counts.letters) == Counter(letters)
    assert nonzero(PAIRS, counts.pairs) == Counter(map("".join, pairwise(letters)))


@pytest.mark.parametrize("model", BUNDLED, ids=lambda model: model.name)
@given(letters=st.text(ALPHABET, min_size=2))
def test_scores_match_a_naive_sum_and_the_steps(model, letters):
    grams = [letters[i : i + model.order] for i in range(len(letters) - model.order + 1)]
    naive = [sum(math.log10(table[g]) for g in grams) for table in model.probabilities.values()]
    verdict, steps = model.verdict(fold(letters)), list(model.steps(fold(letters)))
    assert verdict.scores == pytest.approx(naive)
    assert verdict.language == model.languages[naive.index(max(naive))]
    assert [step.gram for step in steps] == grams
    assert steps[-1].running == pytest.approx(naive)


def test_no_pair_is_lost_in_a_long_text():
    table = BUNDLED[1].probabilities["en"]
    expected = 20_000 * math.log10(table["ab"]) + 19_999 * math.log10(table["ba"])
    assert BUNDLED[1].verdict(fold("ab" * 20_000)).scores[0] == pytest.approx(expected, rel=1e-10)


@pytest.mark.parametrize(
    ("text", "reason"),
    [("12 + 3", "no letters"), ("a", "no pair"), ("Привет, мир OK", "not Latin")],
)
def test_undetermined(text, reason):
    verdict = BUNDLED[1].verdict(fold(text))
    assert verdict.language == "und"
    assert reason in verdict.reason


def test_a_tie_names_the_tied_languages(tmp_path):
    counts = trained(tmp_path, {"en/a.txt": "aaabbc", "fr/a.txt": "abbccc", "it/a.txt": "zzzzzz"})
    verdict = letter_models(counts)[0].verdict(fold("aabbbcc"))
    assert (verdict.language, verdict.reason) == ("und", "English and French tie")


def test_only_latin_text_gets_a_model(tmp_path):
    files = {"el/a.txt": "λόγος ok", "sr/a.txt": "реч", "sr-Latn/a.txt": "reč", "vi/a.txt": "ữ"}
    counts = trained(tmp_path, files)
    assert counts.languages == counts.default_candidates == ("sr", "vi")
    assert sum(counts["sr"].letters) == 3


def test_a_list_stands_in_for_missing_text(tmp_path):
    files = {"en/a.counts.tsv": "ab\t30\nc\t10\n12\t10", "fr/a.ranks.txt": "xy", "fr/b.txt": "z"}
    counts = trained(tmp_path, files)
    assert nonzero(ALPHABET, counts["en"].letters) == pytest.approx({"a": 3, "b": 3, "c": 1})
    across_words = {"ba": 9 / 4, "bc": 3 / 4, "ca": 3 / 4, "cc": 1 / 4}
    assert nonzero(PAIRS, counts["en"].pairs) == pytest.approx({"ab": 3, **across_words})
    assert nonzero(ALPHABET, counts["fr"].letters) == {"z": 1}


def test_extending_adds_counts_and_candidates(tmp_path):
    base = LetterCounts()
    counts = trained(tmp_path, {"de/a.txt": "aa", "haw/a.txt": "aloha"}, base=base)
    assert counts["de"].letters[0] == base["de"].letters[0] + 2
    assert counts["pt"] == base["pt"]
    assert counts.default_candidates == ("de", "en", "fr", "haw", "it")


@pytest.mark.parametrize("delta", [0, -1, math.nan, math.inf])
def test_bad_delta(delta):
    with pytest.raises(InputError, match="delta"):
        letter_models(LetterCounts(), delta=delta)


@pytest.mark.parametrize(
    "section", [b"short", *(struct.pack("<d", bad) * 702 for bad in (-1, math.nan, 1e308, 1e300))]
)
def test_impossible_counts_are_damage(tmp_path, section):
    write_model(tmp_path / "model", IDENTIFIER, {"letters": b"en", "letters/en": section})
    with pytest.raises(ModelError, match="damaged"):
        letter_models(LetterCounts(tmp_path / "model"))
