"""The rules by which a bundled model's vocabulary is weeded."""

from collections import Counter

import pytest

from langid_ngram.words.build.misspellings import Evidence, Misspellings
from langid_ngram.words.rare import Standing, rare_section, standing_of

CHECKED = {
    "definitely": 1e-4,
    "until": 4e-4,
    "can't": 5e-4,
    "cant": 1e-5,
    "café": 1e-5,
    "cat": 1e-4,
}
WRONG = {"definetly": 4e-7, "untill": 5e-7, "cafe": 1e-6, "alot": 4e-6, "nao": 1e-7}
RARE = {"podcast": 1e-6, "vat": 1e-6, "catt": 1e-6}


@pytest.mark.parametrize("word", [*CHECKED, *WRONG, *RARE])
def test_a_misspelling_is_rare_beside_its_word_and_edited_text_lacks_it(word):
    evidence = Evidence(
        frequencies=CHECKED | WRONG | RARE,
        checked=CHECKED,
        edited_counts=Counter({"can't": 500, "catt": 9}),
        edited_sources=Counter({"can't": 9, "catt": 4}),
        pairs={"alot": 3e-4},
    )
    assert (word in Misspellings(evidence, abroad={"nao": 1e-2})) == (
        word in WRONG or word == "cant"
    )


def test_rare_words_are_all_found_and_few_others():
    words = {f"word{number}": [*Standing][number % 3] for number in range(3000)}
    section = rare_section(words)
    assert all(standing_of(word, section) for word in words)
    assert sum(standing_of(word, section) == own for word, own in words.items()) > 2950
    assert sum(bool(standing_of(f"other{number}", section)) for number in range(3000)) < 60
    assert standing_of("word1", rare_section({})) is None
