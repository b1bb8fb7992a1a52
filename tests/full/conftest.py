import pytest

from langid_ngram import Detector

from .tiny import FORMAT_1, thaw, train_tiny


@pytest.fixture(scope="session")
def detector():
    return Detector()


@pytest.fixture(scope="session", params=[None, "en,fr", "sr-Latn,hr,zh-Hant,ja,ru"])
def any_detector(request):
    """With every language, and with named candidates."""
    return Detector(languages=request.param)


@pytest.fixture(scope="session")
def tiny_model(tmp_path_factory):
    return train_tiny(tmp_path_factory.mktemp("tiny"))


@pytest.fixture(scope="session")
def format_1_model(tmp_path_factory):
    return thaw(FORMAT_1, tmp_path_factory.mktemp("old"))
