"""The recipes in docs/large-corpora.md, which need libraries that the other pages do not."""

import doctest
import re
import shutil
import sys

import pytest


@pytest.mark.parametrize("library", ["pandas", "polars", "pyspark"])
def test_recipe(root, needs, missing, tmp_path, monkeypatch, library):
    needs(library)
    needs("pyarrow")
    if library == "pyspark" and not shutil.which("java"):
        missing("needs Java 17 or later")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYSPARK_PYTHON", sys.executable)
    monkeypatch.setenv("PYSPARK_SUBMIT_ARGS", "--conf spark.ui.enabled=false pyspark-shell")
    monkeypatch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
    page = (root / "docs/large-corpora.md").read_text("utf-8")
    [recipe] = re.findall(rf"^```pycon needs={library}\n(.*?)^```", page, re.S | re.M)
    test = doctest.DocTestParser().get_doctest(recipe, {}, library, "docs/large-corpora.md", 0)
    results = doctest.DocTestRunner(verbose=False).run(test)
    assert results.attempted
    assert not results.failed
