import itertools

import pytest

from langid_ngram.words import Tokenizer, WordModel
from langid_ngram.words.training import train

STORY = """The cat sat on the mat.
The cat sat on the floor.
The cat saw the dog in London.
A dog sat on the mat, and I saw it first.
I think that the first cat came from London.
Then the dog filled in the form.
"""


@pytest.fixture(scope="session")
def trained(tmp_path_factory):
    """`trained(text, order=2, tokenizer=...)` is a model, of pretokenized text by default."""
    folder, numbers = tmp_path_factory.mktemp("words"), itertools.count()

    def make(text, **options):
        options.setdefault("tokenizer", Tokenizer(language="en", pretokenized=True))
        return train(text, folder / f"{next(numbers)}.model", **options)

    return make


@pytest.fixture(scope="session")
def story(trained):
    return trained(STORY, tokenizer=Tokenizer(language="en"))


@pytest.fixture
def story_file(tmp_path):
    path = tmp_path / "story.txt"
    path.write_text(STORY)
    return path


@pytest.fixture(scope="session")
def english():
    return WordModel.load("en")
