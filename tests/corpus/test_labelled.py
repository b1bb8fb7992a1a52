import pytest

from langid_ngram.corpus.labelled import read_labelled
from langid_ngram.errors import InputError


def read(tmp_path, text):
    path = tmp_path / "set.tsv"
    path.write_text(text, "utf-8")
    return list(read_labelled(path))


@pytest.mark.parametrize(
    "text",
    [
        "en\tYes, sir\nnb\tJa",
        "\ufeffEN\tYes, sir\r\n\r\n\t\r\nno \t Ja\t\r\n",
        "My test set\t\n\ntag\ttext\nen-GB\tYes, sir\nnob_Latn\tJa",
        'Language,Text\n"English","Yes, sir"\nnb,Ja',
        "en;Yes, sir\nnb;Ja",
    ],
)
def test_files_as_people_save_them(tmp_path, text):
    assert read(tmp_path, text) == [("en", "Yes, sir"), ("nb", "Ja")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no labelled texts"),
        ("en\tYes\nJust a sentence", "line 2"),
        ("en\tYes\nfr\t", "line 2"),
        ("en Yes sir\nfr\tOui", "line 1"),
        ("englsh\tYes\nfr\tOui", "line 1"),
        ("tag,text,notes\nen,Yes,checked", "more than two columns"),
        ("Good morning\ten", "line 1"),
    ],
)
def test_no_row_is_dropped_silently(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text)


def test_isoko_is_not_a_heading(tmp_path):
    assert read(tmp_path, "iso\ttext\nen\tYes\niso\tEe") == [("en", "Yes"), ("iso", "Ee")]
    assert read(tmp_path, "iso_Latn\tEe") == [("iso", "Ee")]
