"""The kernels' plain build and their build for AVX2 give the same answers."""

import json
import os
import subprocess
import sys

import pytest

from langid_ngram.full.kernels.layout import has_avx2

from .texts import PAGES

JUDGE = """
import json, sys
from langid_ngram import Detector
from langid_ngram.full.kernels import scanner
texts = json.load(sys.stdin)
detectors = Detector(), Detector(languages="de,en,ru")
answers = [(d.rank(text), d.spans(text)) for d in detectors for text in texts]
print(json.dumps([scanner.__file__, answers]))
"""


def judged(texts, without_avx2):
    environment = {**os.environ, "LANGID_NGRAM_NO_AVX2": without_avx2}
    command = [sys.executable, "-c", JUDGE]
    output = subprocess.check_output(command, input=json.dumps(texts), env=environment, text=True)
    path, answers = json.loads(output)
    return os.path.basename(os.path.dirname(path)), answers


@pytest.mark.skipif(not has_avx2(), reason="only the plain build runs on this processor")
def test_both_builds_agree():
    pages = [*PAGES.values(), " ".join(PAGES.values())]
    texts = [
        page[start : start + size]
        for page in pages
        for size in (5, 12, 40, 150, 9000)
        for start in range(0, 200, 7)
    ]
    (plain, expected), (wide, answers) = judged(texts, "1"), judged(texts, "")
    assert (plain, wide) == ("kernels", "avx2")
    assert answers == expected
