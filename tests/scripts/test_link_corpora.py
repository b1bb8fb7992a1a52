import lzma
import subprocess
import sys
from importlib import import_module

import pytest

CORPORA = {
    "text/tatoeba/ru.txt.xz": "Я тебя люблю. Это спорт.\n",
    "text/tatoeba/ja.txt.xz": "私は寿司を食べました。\n",
    "text/tatoeba/hi.txt.xz": "टीम नहीं\n",
    "text/doda/ary-Latn.txt.xz": "bzaf dyal l7lib\n",
    "text/afrisenti/ary.txt.xz": "بزاف ديال الحليب\n",
    "words/opensubtitles/zh.tsv.xz": "你好\t5\n",
    "romanisations/dakshina/hi.tsv.xz": "नहीं\tnahi\t9\nटीम\tteam\t9\n",
}


@pytest.fixture(scope="module")
def script(missing):
    try:
        return import_module("link_corpora")
    except ImportError:
        return missing("needs the word-lists extra: pip install '.[word-lists]'")


@pytest.fixture(scope="module")
def corpora(tmp_path_factory):
    corpora = tmp_path_factory.mktemp("corpora")
    for name, text in CORPORA.items():
        (corpora / name).parent.mkdir(parents=True, exist_ok=True)
        (corpora / name).write_bytes(lzma.compress(text.encode()))
    return corpora


@pytest.fixture(scope="module")
def folder(script, corpora, tmp_path_factory):
    folder = tmp_path_factory.mktemp("folder")
    script.link_corpora(corpora, folder)
    script.write_romanised_lists(corpora, folder)
    return folder


def words(folder, tag):
    return set((folder / tag / "romanised.counts.tsv").read_text("utf-8").split()[::2])


@pytest.mark.parametrize(
    ("tag", "typed"),
    [
        ("ru-Latn", "ya tebya lyublyu ljublju eto"),
        ("ja-Latn", "watashi wa sushi o wo tabemashita"),
        ("zh-Latn", "ni hao nihao nǐhǎo"),
        ("hi-Latn", "nahi nhi"),
        ("ar-Latn", "bzaf dyal l7lib"),
    ],
)
def test_lists_have_the_words_as_typed(folder, tag, typed):
    assert set(typed.split()) <= words(folder, tag)


def test_only_languages_with_sources_get_a_list(folder):
    tags = sorted(path.name for path in folder.glob("*-Latn"))
    assert tags == ["ar-Latn", "hi-Latn", "ja-Latn", "ru-Latn", "zh-Latn"]
    assert (folder / "ar-Latn/doda.txt.xz").is_file()


def test_a_second_run_writes_the_same_lists(script, corpora, folder):
    before = {path: path.read_bytes() for path in folder.glob("*/romanised.counts.tsv")}
    script.link_corpora(corpora, folder)
    script.write_romanised_lists(corpora, folder)
    assert {path: path.read_bytes() for path in before} == before


def test_the_tables_for_priors_are_hidden(script, tmp_path):
    for name in ["languages.tsv", "web-shares.tsv"]:
        (tmp_path / name).write_text(name)
    script.copy_prior_tables(tmp_path, tmp_path)
    assert (tmp_path / ".speakers.tsv").read_text() == "languages.tsv"
    assert (tmp_path / ".web-shares.tsv").read_text() == "web-shares.tsv"


def test_a_missing_table_is_a_clear_error(script, corpora, tmp_path):
    command = [sys.executable, script.__file__, corpora, tmp_path]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode == 2
    assert "has no languages.tsv" in run.stderr
