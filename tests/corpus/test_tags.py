import pytest

from langid_ngram import Detector
from langid_ngram.tags import language_name, parse_tag, unknown_language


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
        ("en-fr-it", ("en-fr-it", None)),
    ],
)
def test_parse(text, expected):
    assert parse_tag(text) == expected


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("french", "fr"), ("Frnech", "fr"), ("ger", "de"), ("deu", "de"), ("jp", "ja"), ("enn", "en")],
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
