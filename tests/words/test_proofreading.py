import gzip
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from langid_ngram.words import WordModel


@pytest.mark.parametrize(
    ("language", "text", "mended"),
    [
        (
            "en",
            "Teh  goverment's plan\twas (recieved).\r\n",
            "The  government's plan\twas (received).\r\n",
        ),
        ("en", "It’s fine, I dont mind.", "It’s fine, I don’t mind."),
        ("en", "See you nextweek, it is well-recieved.", "See you next week, it is well-received."),
        ("en", "THIS IS DEFINATELY IT", "THIS IS DEFINITELY IT"),
        ("en", "We left on Wendesday.", "We left on Wednesday."),
        ("en", "teh qick borwn fox", "the quick brown fox"),
        ("en", "<p>We beleive&nbsp;it</p>", "<p>We believe&nbsp;it</p>"),
        ("fr", "Je suis tres content de l'hopital.", "Je suis très content de l'hôpital."),
        ("de", "Das ist vieleicht eine Adrese.", "Das ist vielleicht eine Adresse."),
        ("de", "Ich weiß, daß Videobearbeitung geht.", "Ich weiß, dass Videobearbeitung geht."),
    ],
)
def test_misspellings_are_mended_and_nothing_else(language, text, mended):
    assert WordModel.load(language).proofread(text) == mended


@pytest.mark.parametrize(
    "text",
    [
        "",
        "On the 4th at 11pm it cost $75.",
        "Ask Zorblax or Okonkwo about NASA's iPhone.",
        "See https://exmaple.org/recieve, teh@exmaple.org, @teh, #teh and recieve_all().",
        'Call `recieve` or <a class="recieve">this</a>.\n```\nteh end\n```\n',
        "The govern-\nment and the inter-\r\nnational press.",
        'He said "Dziękuję bardzo za twoje listy i prezenty" and left.',
        "Nous avons une adresse et un exemple pour le gouvernement.",
        "It is fine, thx, so pls go.",
        "The colour of the center is grey.",
    ],
)
def test_what_is_no_misspelling_stays(english, text):
    assert english.proofread(text) == text


@given(st.text(max_size=40) | st.lists(st.sampled_from([*" '’-.\n`é", "teh", "s"])).map("".join))
def test_a_mend_names_what_it_replaces(english, text):
    end = 0
    for start, typed, meant in english.mends(text):
        assert start >= end and text.startswith(typed, start) and typed != meant
        assert typed[0].isalpha()
        end = start + len(typed)


def test_a_model_of_your_own_proofreads(story, trained):
    assert story.proofread("The cat sat on teh flooor.") == "The cat sat on the floor."
    assert trained("we saw London\n" * 3).proofread("We saw London") == "We saw London"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("end", ["", "\r\n", "\r"])
def test_a_file_keeps_every_other_byte(cli, encoding, end):
    text = "We recieved the café’s letter.\r\n\r\n```\nteh code\n```\n  It was teh last." + end
    Path("in.txt").write_bytes(text.encode(encoding))
    assert cli("words", "proofread", "in.txt", "--encoding", encoding, "-o", "out.gz").status == 0
    mended = text.replace("recieved", "received").replace("teh last", "the last")
    assert gzip.decompress(Path("out.gz").read_bytes()) == mended.encode(encoding)


def test_each_line_is_read_in_its_own_language(cli):
    lines = (
        "We will recieve it soon.\nJe suis tres content de vous voir.\nDziękuję bardzo za list.\n"
    )
    run = cli("words", "proofread", stdin=lines * 2)
    assert run.stdout == 2 * lines.replace("recieve", "receive").replace("tres", "très")
    assert "There is no word model for Polish. 2 lines went unchecked." in run.stderr


def test_the_changes_can_be_listed(cli):
    run = cli("words", "proofread", "-t", "It is fine.\nI saw teh cat.", "--changes", "-f", "jsonl")
    assert run.records == [{"line": 2, "column": 7, "typed": "teh", "meant": "the"}]


def test_what_it_cannot_mend_safely_is_refused(cli):
    Path("in.txt").write_bytes(b"teh caf\xe9\n")
    Path("rows.csv").write_text("adress\nI saw teh cat\n")
    assert "--encoding" in cli("words", "proofread", "in.txt", "-o", "out.txt").error
    assert not Path("out.txt").exists()
    assert "also an input" in cli("words", "proofread", "in.txt", "-o", "in.txt").error
    assert "--lines" in cli("words", "proofread", "rows.csv").error
