import pytest
from hypothesis import given
from hypothesis import strategies as st

from langid_ngram.corpus.sentences import line_sentences, split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["It rained.", "Did it stop?", "No!"],
        ["Mr. Darcy met Dr. J. Watson, e.g. in the U.S. Army.", "So did I.", "We left."],
        ["“Who is there?” she asked.", "“Me.”", "Nobody moved."],
        ["« Qui est là ? »", "M. Nemo répondit.", "« Moi ! » dit-il."],
        ["It cost 3.50 at example.org.", "That was in 1999.", "Prices rose."],
        ["Am 3. Oktober kam er z. B. nach Hause.", "Er blieb."],
        ["Hace frío.", "¿Vienes?", "¡Sí!"],
        ["यह घर है।", "वह पेड़ है।"],
        ["ეს სახლია.", "ის ხეა."],
    ],
)
def test_cuts(sentences):
    assert [text for _, text in split_sentences([" ".join(sentences)])] == sentences


def test_scripts_without_spaces():
    assert [text for _, text in split_sentences(["下雨了。你来吗？"])] == ["下雨了。", "你来吗？"]


def test_wrapped_lines_join_and_keep_their_numbers():
    lines = ["", "TITLE", " ", "One goes", "  on. Two", "ends.", "Three."]
    expected = [(2, "TITLE"), (4, "One goes on."), (5, "Two ends."), (7, "Three.")]
    assert list(split_sentences(lines)) == expected


def test_a_long_paragraph_is_cut_only_at_sentences():
    lines = ["This sentence", "is wrapped", "twice."] * 700
    expected = [(1 + 3 * index, "This sentence is wrapped twice.") for index in range(700)]
    assert list(split_sentences(lines)) == expected


def test_blank_lines_are_not_sentences():
    assert list(line_sentences(["", " a ", "\t\xa0", "b"])) == [(2, "a"), (4, "b")]


@given(st.lists(st.text("aB1 .?!»”。\t")))
def test_no_text_is_lost_or_misplaced(lines):
    sentences = list(split_sentences(lines))
    assert "".join("".join(text for _, text in sentences).split()) == "".join(
        "".join(lines).split()
    )
    assert all(text[0] in lines[line - 1] for line, text in sentences)
