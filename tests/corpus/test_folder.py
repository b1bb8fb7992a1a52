import gzip
import pickle

import pytest

from langid_ngram.corpus.folder import find_sources
from langid_ngram.corpus.wordlists import parse_counts, parse_ranks
from langid_ngram.errors import InputError


def make(folder, *names):
    for name in names:
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(gzip.compress(b"word\t2\n") if name.endswith(".gz") else b"word\t2\n")


def test_layout(tmp_path):
    make(tmp_path, "ZH_hant/b.TXT", "no/z.ranks.txt", "no/old/a.counts.tsv.gz")
    make(tmp_path, "books.tsv", "no/.DS_Store", "no/README.md", "no/Thumbs.db", ".git/config")
    (tmp_path / "empty").mkdir()
    sources = find_sources(tmp_path)
    assert [(source.tag, source.name, source.kind) for source in sources] == [
        ("nb", "a", "counts"),
        ("nb", "z", "ranks"),
        ("zh-Hant", "b", "text"),
    ]
    assert sources[0].word_counts() == (["word"], [2])
    assert list(sources[2].lines()) == ["word\t2"]
    assert pickle.loads(pickle.dumps(sources)) == sources


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("loose.txt", "no training texts"),
        ("fr/novel.html", "cannot train on"),
        ("fr/novel.docx", "save it as .txt"),
        ("README.txt", "no training texts"),
        ("French.counts.tsv.gz", "the tag of French is fr"),
        ("French/a.txt", "the tag of French is fr"),
        ("fra-a.txt", "the tag of French is fr"),
        ("may-report.txt", "the tag of Malay is ms"),
        ("bench.txt", "no training texts"),
        ("my-texts/a.txt", "not a language tag"),
        ("raw-data/a.txt", "not a language tag"),
        ("novels/a.txt", "not a language tag"),
        ("und/a.txt", "not a language tag"),
    ],
)
def test_refusals(tmp_path, name, message):
    make(tmp_path, name)
    with pytest.raises(InputError, match=message):
        find_sources(tmp_path)


@pytest.mark.parametrize(
    "lines",
    [
        ["le\t1200", "été\t3"],
        ["My list", "", "word\tcount", "le\t1200\t", "\t", " été \t 3", "rien\t0"],
        ["le\t1 200", "été\t3", "Total\t1\xa0203"],
        ["le 1200", "été  3"],
        ["word;count", "le;1200", ";", "été;3.0"],
        ['"le","1,200"', '"été","3"'],
        ['"le"\t1200', '"été"\t3'],
        ["Word list 2024", "word\tcount", "le\t1200", "été\t3"],
    ],
)
def test_counts_as_people_save_them(lines):
    assert parse_counts(lines, "list") == (["le", "été"], [1200, 3])


@pytest.mark.parametrize("row", ["été", "été\t-1", "été\tnan", "été\tinf", "été\tmany"])
def test_a_bad_count_names_its_line(row):
    with pytest.raises(InputError, match="list, line 2"):
        parse_counts(["le\t5", row], "list")


def test_a_point_that_may_mark_thousands_is_not_guessed_at():
    with pytest.raises(InputError, match="line 1: the count's point"):
        parse_counts(["le\t1.200", "été\t3"], "list")
    assert parse_counts(["le\t1.200", "été\t0.030"], "list")[1] == [1.2, 0.03]


def test_a_first_row_with_a_bad_count_is_not_a_header():
    with pytest.raises(InputError, match="line 1"):
        parse_counts(["le\t3,5", "été\t3"], "list")


def test_ranks_follow_zipf_s_law():
    assert parse_ranks(["le", "", "de ", "un"]) == (["le", "de", "un"], [1, 1 / 2, 1 / 3])


def test_a_flat_folder(tmp_path):
    make(tmp_path, "en-moby-dick.txt", "EN_Emma.txt", "sr-latn-news.ranks.txt", "zh-TW.txt")
    make(tmp_path, "fr2.counts.tsv.gz", "README.md")
    notes = []
    assert [
        (one.tag, one.name, one.kind) for one in find_sources(tmp_path, notify=notes.append)
    ] == [
        ("en", "EN_Emma", "text"),
        ("en", "en-moby-dick", "text"),
        ("fr", "fr2", "counts"),
        ("sr-Latn", "sr-latn-news", "ranks"),
        ("zh-Hant", "zh-TW", "text"),
    ]
    assert "README.md" in notes[0]
    make(tmp_path, "moby-dick.txt")
    with pytest.raises(InputError, match="does not say its language"):
        find_sources(tmp_path)


def test_no_title_is_taken_for_a_tag_in_a_language_s_own_folder(tmp_path):
    make(tmp_path, "fr/la-peste.txt")
    assert [source.tag for source in find_sources(tmp_path)] == ["fr"]
    with pytest.raises(InputError, match="the folder above"):
        find_sources(tmp_path / "fr")
    make(tmp_path, "vot.txt")
    with pytest.raises(InputError, match=r"vot\.txt would be left out"):
        find_sources(tmp_path)


def test_other_tools_tags_name_files_and_folders(tmp_path):
    make(tmp_path, "flat/amh_Ethi.txt", "flat/zh-yue-news.txt", "flat/kmr-news.txt")
    make(tmp_path, "flat/en-Thai-food.txt", "flat/zh-the-news.txt", "flat/zho_Hant.txt")
    tags = [source.tag for source in find_sources(tmp_path / "flat")]
    assert tags == ["am", "en", "ku", "yue", "zh", "zh-Hant"]
    make(tmp_path, "nested/fra/a.txt", "nested/hin_Latn/a.txt", "nested/ca-valencia/a.txt")
    assert [source.tag for source in find_sources(tmp_path / "nested")] == ["ca", "fr", "hi-Latn"]


def test_short_names_are_not_taken_for_small_languages(tmp_path):
    make(tmp_path, "nested/fr/a.txt", "nested/not.txt", "nested/bench.txt", "nested/big-list.txt")
    assert [source.tag for source in find_sources(tmp_path / "nested")] == ["fr"]
    make(tmp_path, "run/fr-a.txt")
    assert [source.tag for source in find_sources(tmp_path / "run")] == ["fr"]
