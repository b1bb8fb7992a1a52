"""No command writes over a file that one of its options names."""

from pathlib import Path

import pytest


@pytest.mark.parametrize("option", ["--priors", "--min-confidence"])
@pytest.mark.parametrize(
    "command",
    [
        "detect set.txt --output",
        "detect set.txt --per-file --output",
        "detect set.txt --keep en --rejects",
        "evaluate set.txt --mistakes",
    ],
)
def test_numbers_by_language(cli, command, option):
    Path("set.txt").write_text("fr\tThe train is late.\n")
    Path("numbers.txt").write_text("en\t0.8\n")
    assert "also an input" in cli(*command.split(), "./numbers.txt", option, "numbers.txt").error
    assert Path("numbers.txt").read_text() == "en\t0.8\n"


@pytest.mark.parametrize("command", ["export", "score a.jsonl --column text"])
@pytest.mark.parametrize("model", ["own.model", "own.arpa"])
def test_a_word_model(cli, command, model):
    Path("a.jsonl").write_text('{"text": "The train is late."}\n')
    cli("words", "train", "a.jsonl", "--column", "text", "--output", "own.model")
    cli("words", "export", "--model", "own.model", "--output", "own.arpa")
    before = Path(model).read_bytes()
    run = cli("words", *command.split(), "--model", model, "--output", model)
    assert "also an input" in run.error
    assert Path(model).read_bytes() == before
