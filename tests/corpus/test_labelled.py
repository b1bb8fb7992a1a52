import shlex

import pytest

from langid_ngram.corpus.labelled import labelled_files, tagged_texts
from langid_ngram.errors import InputError
from langid_ngram.files.options import ReadOptions
from langid_ngram.files.text import PLAIN


def read(tmp_path, text, options=PLAIN):
    path = tmp_path / "set.tsv"
    path.write_text(text, "utf-8")
    return [(one.language, one.text) for one in tagged_texts(labelled_files([path], options))]


@pytest.mark.parametrize(
    "text",
    [
        "en\tYes, sir\nnb\tJa",
        "\ufeffEN\tYes, sir\r\n\r\n\t\r\nno \t Ja\t\r\n",
        "My test set\t\n\ntag\ttext\nen-GB\tYes, sir\nnob_Latn\tJa",
        'Language,Text\n"English","Yes, sir"\nnb,Ja',
        "en;Yes, sir\nnb;Ja",
        "Yes, sir\ten\nJa\tnb",
        "My test set\n\nSentence\tLanguage\nYes, sir\tEnglish\t\nJa\tnob_Latn",
        'text,label\n"Yes, sir",en\nJa,nb',
        "Yes, sir,en\nJa,nb",
        '"Yes, sir";"en"\r\n"Ja";"nb"\r\n',
        "__label__en Yes, sir\n__label__nb Ja",
        "__label__eng_Latn\tYes, sir\n\nJa __label__nob_Latn",
        "__label__English Yes, sir\n__label__nb __label__nb Ja",
        "__label__en,Yes, sir\n__label__nb,Ja",
        '{"id":1,"text":"Yes, sir","lang":"en"}\n{"lang":"__label__nb","text":"Ja"}',
    ],
)
def test_files_as_people_save_them(tmp_path, any_block_size, text):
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
        ("Good morning\ten\nfr\tBonjour à tous\nMerci bien\tfr", "line 2: expected a text, a tab"),
        ("text,label\nYes,englsh\nOui,fr", "line 2: expected a language tag .* not 'englsh'$"),
        ("text,label\nYes,0\nOui,1", "line 2: expected a language tag .* not '0'$"),
        ("en\tYes\nFrensh\tOui", "line 2: expected a language tag .* not 'Frensh'$"),
        ("text,label\nYes,en\nOui,NA", "line 3: expected a language tag .* not 'NA'$"),
        ('{"text":"Oui","lang":"NaN"}', "line 1: expected a language tag .* not 'NaN'$"),
        ("Good morning,en.\nOui,fr", "line 1"),
        ("__label__en Yes\nOui", "line 2: expected a label such as"),
        ("Oui\n__label__en Yes", "line 1"),
        ("__label__en Yes\n__label__fr", "line 2"),
        ("__label__en __label__fr Yes oui", "several labels"),
        ("en\tYes\n" * 30 + "fr\tOui\tchecked", "line 31: it has a third column"),
        ('en,Yes\nde,Ja\nfr,"Oui, merci",checked', "line 3: it has a third column"),
        ('{"body":"Yes","lang":"en"}', "its columns are: body, lang; name .* --column"),
    ],
)
def test_no_row_is_dropped_silently(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("en\tok\tGood morning", "--column 3 --label-column 1"),
        ("1\teng\tGood morning\n2\tfra\tBonjour", "--column 3 --label-column 2"),
        ("Good morning\ten\tok\nBonjour\tfr\t", "--column 1 --label-column 2"),
        ("7,Good morning,en\n8,Bonjour,fr", "--column 2 --label-column 3"),
        ("Title\nid;My text;lang\n1;Good morning;en", '--column "My text" --label-column lang'),
        ("text\tlabel\tnote\nGood morning\ten", "--column 1 --label-column 2"),
    ],
)
def test_a_wider_table_asks_for_its_columns_and_the_advice_works(tmp_path, text, advice):
    with pytest.raises(InputError, match=f"more than two columns.*as in {advice}$"):
        read(tmp_path, text)
    _, column, _, label = shlex.split(advice)
    options = ReadOptions(columns=(column,), label=(label,))
    assert read(tmp_path, text, options)[0] == ("en", "Good morning")


@pytest.mark.parametrize("header", ["", "lang\ttext\tnote\n"])
def test_numbered_columns_read_rows_of_which_only_some_have_a_note(tmp_path, header):
    text = f"{header}en\tYes\tchecked\nfr\tOui\nde\tJa\nit\tSì\n"
    found = read(tmp_path, text, ReadOptions(columns=("2",), label=("1",)))
    assert found == [("en", "Yes"), ("fr", "Oui"), ("de", "Ja"), ("it", "Sì")]


@pytest.mark.parametrize(
    "text",
    [
        'lang,text\nen,"Yes,\nsir"\nnb,Ja',
        'text,lang\n"Yes,\nsir",en\nJa,nb',
        '"Yes,\nsir"\ten\nJa\tnb',
    ],
)
def test_a_quoted_text_may_have_several_lines(tmp_path, text):
    assert read(tmp_path, text) == [("en", "Yes,\nsir"), ("nb", "Ja")]


def test_quotes_that_are_the_text_s_own(tmp_path):
    texts = ['"Yes, he said', '"No", she said', "one\ttwo"]
    lines = f'en\t{texts[0]}\nen\t{texts[1]}\nen\t"{texts[2]}"'
    assert [text for _, text in read(tmp_path, lines)] == texts


def test_a_list_of_short_words_is_read_in_either_order(tmp_path):
    pairs = [("en", "tag"), ("en", "the"), ("de", "und"), ("fr", "de"), ("en", "code")]
    assert read(tmp_path, "".join(f"{tag}\t{word}\n" for tag, word in pairs)) == pairs
    assert read(tmp_path, "".join(f"{word}\t{tag}\n" for tag, word in pairs)) == pairs


def test_isoko_is_not_a_heading(tmp_path):
    assert read(tmp_path, "iso\ttext\nen\tYes\niso\tEe") == [("en", "Yes"), ("iso", "Ee")]
    assert read(tmp_path, "iso_Latn\tEe") == [("iso", "Ee")]
