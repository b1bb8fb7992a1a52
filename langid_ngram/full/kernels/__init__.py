"""The compiled steps from a text to its verdict, entered through `engine`."""

import os

from langid_ngram.full.kernels.layout import has_avx2

# Imports then find the builds for AVX2 first. Both builds give the same answers.
if has_avx2() and not os.environ.get("LANGID_NGRAM_NO_AVX2"):
    __path__.insert(0, os.path.join(os.path.dirname(__file__), "avx2"))
