"""A model that the user names is verified when a process first opens it."""

import os
import pickle
import shutil
import time
from pathlib import Path

import pytest

from langid_ngram import Detector, modelfile
from langid_ngram.errors import ModelError
from langid_ngram.letters.counts import LetterCounts
from langid_ngram.modelfile import DATA_FOLDER, IDENTIFIER, WORDS, ModelFile, write_model
from langid_ngram.web.app import create_app
from langid_ngram.words import WordModel

BUNDLED_WORDS = os.path.join(DATA_FOLDER, "words", "en.model")


def damage(path, place=-1):
    """Alter a byte where it lies, and leave the file's size and modification time as they were."""
    before = os.stat(path)
    data = bytearray(Path(path).read_bytes())
    data[place] ^= 1
    with open(path, "r+b") as stream:
        stream.write(data)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


@pytest.fixture
def identifier(tiny_model, tmp_path):
    """Its last section is too large for the quick check."""
    sections = ModelFile(tiny_model, IDENTIFIER).sections()
    write_model(path := tmp_path / "own.model", IDENTIFIER, {**sections, "large": bytes(100_000)})
    return path


@pytest.fixture
def damaged_words(tmp_path):
    path = Path(shutil.copy(BUNDLED_WORDS, tmp_path))
    damage(path, path.stat().st_size // 2)
    return path


@pytest.fixture
def verified(monkeypatch):
    """The paths that have been read whole."""
    paths, verify = [], ModelFile.verify
    monkeypatch.setattr(ModelFile, "verify", lambda file: (paths.append(file.path), verify(file)))
    return paths


def test_the_library_and_the_server_refuse_damage(identifier, damaged_words):
    sent_to_a_worker = pickle.dumps(Detector(model=identifier))
    damage(identifier)
    for opening in (
        lambda: Detector(model=identifier),
        lambda: LetterCounts(identifier),
        lambda: pickle.loads(sent_to_a_worker),
        lambda: WordModel.load(str(damaged_words)),
        lambda: create_app(model=identifier),
        lambda: create_app(word_models=[damaged_words]),
    ):
        with pytest.raises(ModelError, match="fails its checksum"):
            opening()


@pytest.mark.parametrize(
    "command",
    ["classify a.tsv", "detect a.tsv", "explain kaki", "dump", "evaluate a.tsv", "languages"],
)
def test_commands_refuse_damage(cli, identifier, command):
    Path("a.tsv").write_text("qaa\tkaki tuku\n")
    damage(identifier)
    assert "fails its checksum" in cli(*command.split(), "--model", identifier).error


def test_a_file_is_verified_once_until_it_changes(identifier, verified):
    time.sleep(0.05)
    verified.clear()
    Detector(model=identifier)
    Detector(model=os.path.relpath(identifier), languages="qaa")
    assert verified == [str(identifier)]
    write_model(identifier, IDENTIFIER, {"large": bytes(100_000)})
    ModelFile(identifier, IDENTIFIER)
    assert len(verified) == 2


@pytest.mark.skipif(os.name == "nt", reason="Windows keeps no time of a file's last change")
@pytest.mark.parametrize("pause", [0, 0.05])
def test_damage_after_the_first_opening_is_found(identifier, pause):
    time.sleep(pause)
    ModelFile(identifier, IDENTIFIER)
    damage(identifier)
    for _ in range(2):
        with pytest.raises(ModelError, match="fails its checksum"):
            ModelFile(identifier, IDENTIFIER)


def test_a_bundled_model_is_verified_only_if_it_is_named(verified, monkeypatch):
    monkeypatch.setattr(modelfile, "_verified", set())
    Detector(), LetterCounts(), WordModel.load("en")
    assert verified == []
    WordModel.load(BUNDLED_WORDS)
    assert verified == [BUNDLED_WORDS]


def test_a_very_large_model_is_verified_only_on_request(cli, damaged_words, monkeypatch):
    monkeypatch.setattr(modelfile, "_LARGEST_VERIFIED", damaged_words.stat().st_size - 1)
    assert not ModelFile(damaged_words, WORDS).is_verified
    assert "checksum" in cli("words", "export", "-m", damaged_words, "-o", "en.arpa").error
