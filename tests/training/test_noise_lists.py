import lzma
import tomllib
from importlib import metadata

import noise_lists
import pytest
from noise_samples import hard_negatives, noise_samples

from langid_ngram.corpus.wordlists import parse_counts
from langid_ngram.errors import InputError
from langid_ngram.tags import canonical_tag


@pytest.fixture
def corpora(tmp_path, monkeypatch):
    monkeypatch.setattr(noise_lists, "FILES_OF_A_PACKAGE", 5)
    monkeypatch.setattr(noise_lists, "CODE_PACKAGES", {"pytest": metadata.version("pytest")})
    for name, text in {
        "names/faker": "Will\nWanda\nWalter\nde Vries\nΕλένη",
        "names/popular-names": "Nguyen",
        "names/geonames": "Shanghai\nTartu",
        "text/news/en": "Walter will come. " * 100,
        "text/folded/en": "wanda is here " * 100,
    }.items():
        path = tmp_path / f"{name}.txt.xz"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(lzma.compress(text.encode()))
    return tmp_path


def test_the_lists_can_be_trained_on(corpora, tmp_path):
    noise_lists.write_noise_lists(corpora, tmp_path)
    lists = {
        path.name.partition(".")[0]: dict(
            zip(*parse_counts(path.read_text("utf-8").splitlines(), path.name), strict=True)
        )
        for path in (tmp_path / ".noise").glob("*.counts.tsv")
    }
    assert set(lists) == {"code", "lorem", "names", "sequences"}
    assert lists["code"]["return"] > 100 * lists["code"].get("the", 0)
    assert next(iter(lists["lorem"])) == "lorem"
    assert {"atg", "leu", "nacl"} <= lists["sequences"].keys()


def test_a_name_that_is_an_ordinary_word_weighs_little(corpora):
    names = noise_lists.name_words(corpora)
    assert names["walter"] > names["wanda"] == names["vries"] > 50 * names["will"]
    assert not {"de", "ελένη"} & names.keys()


@pytest.mark.parametrize(
    ("language", "code", "words"),
    [
        ("python", 'def f(x):\n    """The end."""\n    return "you"  # is it\n', "def f x return"),
        ("cpp", "#include <map>\nint a_b; /* the end */\n", "include int a b"),
        ("html", '<p class="you">The end</p>', "p class p"),
    ],
)
def test_code_loses_its_prose(language, code, words):
    assert noise_lists.words_of(noise_lists.without_prose(code, language)) == words.split()


def test_what_is_missing_is_named(tmp_path):
    with pytest.raises(InputError, match=r"cannot read .*faker"):
        noise_lists.write_noise_lists(tmp_path, tmp_path)
    with pytest.raises(InputError, match=r"pip install pytest==0\.1"):
        noise_lists.package_files("pytest", "0.1")


def test_the_corpora_extra_pins_the_packages_of_code(root):
    project = tomllib.loads((root / "pyproject.toml").read_text("utf-8"))["project"]
    pins = {f"{name}=={version}" for name, version in noise_lists.CODE_PACKAGES.items()}
    assert pins <= set(project["optional-dependencies"]["corpora"])


def test_every_kind_has_hundreds_of_samples():
    samples = noise_samples()
    assert {kind for kind, texts in samples.items() if len(set(texts)) < 200} == set()
    assert samples == noise_samples()


def test_hard_negatives_are_labelled():
    negatives = hard_negatives()
    assert len(negatives) >= 100
    assert all(canonical_tag(language) == language and text for language, text in negatives)
