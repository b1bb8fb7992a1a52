"""Training from end to end, on made-up languages."""

import os
import subprocess
import sys

import pytest

from langid_ngram import Detector
from langid_ngram.training.train import train

from ..full.tiny import SYLLABLES, made_up_text, train_tiny, write_texts


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return train_tiny(tmp_path_factory.mktemp("tiny"))


@pytest.mark.parametrize("tag", SYLLABLES)
def test_unseen_sentences_are_identified(model, tag):
    sentences = made_up_text(tag, 20, seed=1).splitlines()
    for language, _, script in Detector(model=model).detect_many(sentences):
        assert tag in (language, f"{language}-{script}")


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_another_process_trains_the_same_bytes(model, tmp_path, hash_seed):
    texts, output = write_texts(tmp_path / "texts", reversed(SYLLABLES)), tmp_path / "a.model"
    command = [sys.executable, "-m", "langid_ngram", "train", texts, "-o", output]
    subprocess.run(command, env=os.environ | {"PYTHONHASHSEED": hash_seed}, check=True)
    assert output.read_bytes() == model.read_bytes()


@pytest.mark.parametrize("text", ["b", "b " * 1000, "bcd" * 100_000], ids=len)
def test_the_least_of_texts_gives_a_model(tmp_path, text):
    texts = write_texts(tmp_path / "texts", ["qaa", "qab"])
    (texts / "qab" / "story.txt").write_text(text)
    train(texts, tmp_path / "a.model")
    detector = Detector(model=tmp_path / "a.model")
    assert detector.detect("kaki tupa").language == "qaa"
    assert detector.detect(text).language == "qab"
