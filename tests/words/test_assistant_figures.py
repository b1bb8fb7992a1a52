"""The typing assistant's published figures, on the held-out half of the misspellings."""

import json
from statistics import fmean

import pytest
from typists import is_offered_at_last_letter, sloppy_savings
from words_typing import Bench, is_mended

from langid_ngram.files.text import read_lines
from langid_ngram.words.reports.evaluation import words_to_type


@pytest.fixture(scope="module")
def bench(shared):
    return Bench(shared)


def test_a_misspelling_typed_key_by_key_gets_its_correction(bench, english):
    assert fmean(is_offered_at_last_letter(english, *pair) for pair in bench.held_out) >= 0.93


def test_proofreading_mends_misspellings_and_leaves_clean_sentences(bench, english):
    assert fmean(is_mended(case, english.proofread(case.text)) for case in bench.misspelt()) >= 0.9
    assert fmean(english.proofread(sentence) == sentence for sentence in bench.clean()) >= 0.95


def test_a_session_helps_a_sloppy_typist(shared, trained):
    model = trained(read_lines(shared / "eval/austen-train.txt.xz"), order=4)
    words = words_to_type(model, read_lines(shared / "eval/austen-test.txt.xz"), 3000)
    session = model.session()
    assert sloppy_savings(words, session.suggest, session.learn) >= 0.46


def test_the_reported_corrections(shared, english):
    cases = map(json.loads, read_lines(shared / "eval/cases-2.jsonl"))
    answers = [
        english.correct(case["text"])[0] in case["expect"]
        for case in cases
        if case.get("call") == "correct"
    ]
    assert answers and all(answers)
