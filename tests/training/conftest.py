import pytest

from langid_ngram.training.train import train

from .languages import write_folder


@pytest.fixture
def trained(tmp_path):
    """`trained({"fr": lines, "de/more": lines})` extends a model, and returns the new one."""
    folders = (tmp_path / str(number) for number in range(100))

    def run(texts, *, base=None, extend=True):
        folder = write_folder(next(folders), texts)
        train(folder, folder.with_suffix(".model"), extend=extend, base=base)
        return folder.with_suffix(".model")

    yield run
    for model in tmp_path.glob("*.model"):
        model.unlink()  # Each is as large as the bundled one, and pytest would keep them all.
