import csv
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from langid_ngram import Detector, Result
from langid_ngram.registry import LANGUAGES, MEMBERS, OWN_CODES, SCRIPT_NAMES
from langid_ngram.tags import canonical_tag, language_name, parse_tag, unknown_language


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (" FR ", ("fr", None)),
        ("no", ("nb", None)),
        ("pt_BR", ("pt", None)),
        ("es-419", ("es", None)),
        ("zh-tw", ("zh", "Hant")),
        ("zh-Hans-HK", ("zh", "Hans")),
        ("SR_latn", ("sr", "Latn")),
        ("eng_Latn", ("en", "Latn")),
        ("__label__zho_Hant", ("zh", "Hant")),
        ("cmn-TW", ("zh", "Hant")),
        ("zh-cmn-Hans-CN", ("zh", "Hans")),
        ("zh-yue", ("yue", None)),
        ("zh-min-nan", ("nan", None)),
        ("kor_Hang", ("ko", "Kore")),
        ("jpn_Jpan", ("ja", "Jpan")),
        ("ur-Aran-PK", ("ur", "Arab")),
        ("ca-valencia", ("ca", None)),
        ("de-CH-1901", ("de", None)),
        ("sr-Latn-RS-ijekavsk", ("sr", "Latn")),
        ("en-US-u-ca-gregory", ("en", None)),
        ("fr-x-mine", ("fr", None)),
        ("als_Latn", ("sq", "Latn")),
        ("__label__als", ("gsw", None)),
        *[(text, (text, None)) for text in ("en-fr-it", "en-yue", "en-novels", "en-", "x-en", "")],
    ],
)
def test_parse(text, expected):
    assert parse_tag(text) == expected


def test_a_member_that_stands_for_its_macrolanguage():
    theirs = "dik kmr prs arb pes swh npi ory zsm lvs ekk khk plt uzn azj gaz pbt ydd quy ayr fuv"
    ours = "din ku fa ar fa sw ne or ms lv et mn mg uz az om ps yi qu ay ff"
    assert list(map(canonical_tag, theirs.split())) == ours.split()
    assert parse_tag("prs", known=["fa", "prs"]) == ("prs", None)


def test_a_canonical_tag_has_only_an_unusual_script():
    tags = ["eng_Latn", "cmn_Hani", "zho_Hant", "hin_Latn", "kor_Hang", "qaa-Cyrl"]
    assert list(map(canonical_tag, tags)) == ["en", "zh", "zh-Hant", "hi-Latn", "ko", "qaa-Cyrl"]


@given(st.lists(st.sampled_from(["zh", "yue", "Latn", "x", "US", "1901", "", "é", "-", "_"])))
def test_parsing_what_was_parsed_changes_nothing(parts):
    language = parse_tag("-".join(parts))[0]
    assert parse_tag(language) == (language, None)


def test_the_table_is_consistent():
    assert not OWN_CODES.keys() & LANGUAGES.keys()
    assert MEMBERS.keys() <= LANGUAGES.keys()
    assert {language.script for language in LANGUAGES.values()} <= {"", *SCRIPT_NAMES}
    for code, language in LANGUAGES.items():
        if language.script and code != "und":
            result = Result(code, 1.0, language.script)
            assert canonical_tag(result.label) == canonical_tag(result.tag) == code


def test_every_language_of_the_corpora_is_listed(shared):
    with open(shared / "corpora/languages.tsv", encoding="utf-8") as table:
        tags = [row["tag"] for row in csv.DictReader(table, delimiter="\t")]
    assert [tag for tag in tags if canonical_tag(tag) != tag] == ["dik"]
    assert all(LANGUAGES[parse_tag(tag)[0]].script for tag in tags)


@pytest.mark.parametrize(
    ("language", "script", "expected"),
    [
        ("hi", "Latn", ("Hindi", "hi-Latn", "hin_Latn")),
        ("en", "Latn", ("English", "en", "eng_Latn")),
        ("zh", "Hant", ("Chinese", "zh-Hant", "zho_Hant")),
        ("und", "Zyyy", ("no language", "und", "und_Zyyy")),
        ("qaa", "Latn", ("qaa", "qaa", "qaa_Latn")),
    ],
)
def test_a_result_s_names(language, script, expected):
    result = pickle.loads(pickle.dumps(Result(language, 0.5, script)))
    assert (result.name, result.tag, result.label) == expected
    assert result == (language, 0.5, script)
    assert not hasattr(result, "__dict__")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("french", "fr"),
        ("Frnech", "fr"),
        ("ger", "de"),
        ("deu", "de"),
        ("jp", "ja"),
        ("enn", "en"),
        ("ayn", "ar"),
    ],
)
def test_the_nearest_language_is_suggested(typed, meant):
    assert f"did you mean {meant} (" in str(unknown_language(typed, Detector().languages))


@pytest.mark.parametrize("typed", ["de", "german", "es", "xx"])
def test_a_language_that_the_model_lacks_is_not_taken_for_a_typing_error(typed):
    assert "choose among en, fr" in str(unknown_language(typed, ["fr", "en"]))


def test_names():
    assert [code for code in Detector().languages if language_name(code) == code] == []
    assert language_name("zh-Hant") == "Traditional Chinese"
    assert language_name("qqq") == "qqq"
