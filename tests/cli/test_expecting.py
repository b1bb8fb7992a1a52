"""--hint and --priors, and what is said about a low confidence."""

from pathlib import Path

import pytest

from langid_ngram import Detector

ASKED = {
    "detect -t motor": lambda rows: rows[0]["language"] == "pl",
    "classify words.txt": lambda rows: rows[0]["full"] == "pl",
    "explain motor": lambda rows: rows[0]["traces"]["full"]["result"]["language"] == "pl",
    "evaluate labelled.tsv": lambda rows: rows[0]["value"] == 1,
}


@pytest.fixture(autouse=True)
def inputs(cli):
    Path("words.txt").write_text("motor\n")
    Path("labelled.tsv").write_text("pl\tmotor\n")
    Path("counts.csv").write_text("language,count\nPolish,900\nund,50\nen,1\n")


@pytest.mark.parametrize("command", ASKED)
def test_they_settle_a_short_text(cli, command):
    def is_polish(*options):
        return ASKED[command](cli(*command.split(), "-f", "jsonl", *options).records)

    assert not is_polish()
    assert is_polish("--hint", "pl-PL,pl;q=0.9,xx;q=0.5")
    assert is_polish("--priors", "pl=900,en=1")
    assert is_polish("--priors", "counts.csv")


@pytest.mark.parametrize("command", ASKED)
@pytest.mark.parametrize(
    ("option", "value", "message"),
    [
        ("--hint", "portugese", "did you mean pt"),
        ("--hint", "", "--hint names no language"),
        ("--priors", "en,fr", "weights such as en=8,fr=2"),
        ("--priors", "en=8,xx=2", "--priors: unknown language 'xx'"),
        ("--priors", "en=0,und=4", "no language a weight"),
        ("--priors", "absent.tsv", "cannot read absent.tsv"),
        ("--priors", "-", "standard input"),
    ],
)
def test_slips(cli, command, option, value, message):
    assert message in cli(*command.split(), option, value).error


def said(cli, text):
    """By the tables, by the trace's text, and by the trace that `classify` writes."""
    assert cli("classify", "-", stdin=text).status == 0
    trace = Path("output/sentences/out1.txt").read_text("utf-8")
    return [cli("explain", text).stdout, cli("explain", text, "-f", "text").stdout, trace]


def test_doubts_are_said(cli, sentences):
    mixed = f"{sentences['en']} {sentences['ru']}"
    for text in ("motor", "xqzt vbnm klrp", mixed):
        explanation = Detector().explain(text)
        messages = [doubt.message for doubt in explanation.doubts]
        assert messages
        assert all(message in output for message in messages for output in said(cli, text))
        data = cli("explain", text, "-f", "jsonl").records[0]["traces"]["full"]
        assert [doubt["message"] for doubt in data["doubts"]] == messages
        assert (data["shares"], data["is_sampled"]) == (explanation.shares, False)


def test_every_share_is_said(cli, sentences):
    for output in said(cli, " ".join(sentences.values())):
        assert all(f"% {name}" in output for name in ("French", "German", "Russian", "Japanese"))


def test_samples_are_owned_up_to(cli, sentences):
    assert not any("samples" in output for output in said(cli, sentences["ru"]))
    assert all("samples" in output for output in said(cli, f"{sentences['ru']} " * 200))


def test_a_word_that_was_not_spelled(cli, sentences):
    tables, *traces = said(cli, f"{sentences['de']} {sentences['de'].lower()} zugverspätungslos")
    assert "unlisted" in tables
    assert all("zugverspätungslos (in no list" in trace for trace in traces)
