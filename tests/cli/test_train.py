import random
import shlex
from pathlib import Path

import pytest

from langid_ngram import Detector
from langid_ngram.modelfile import IDENTIFIER, ModelFile

# Two made-up languages, under codes that ISO 639 keeps for private use.
SYLLABLES = {"qaa": "ka ki ku ta ti tu pa pi", "qab": "zor vez wyx zem vyr wox gze yv"}


def made_up_text(tag, sentences=400, seed=0):
    chance = random.Random(seed)
    syllables = SYLLABLES[tag].split()

    def word():
        return "".join(chance.choices(syllables, k=chance.randint(1, 4)))

    return "".join(" ".join(word() for _ in range(8)) + ".\n" for _ in range(sentences))


def write_texts(*tags):
    for tag in tags:
        Path("texts", tag).mkdir(parents=True)
        Path("texts", tag, "story.txt").write_text(made_up_text(tag))


def verdicts(cli, model, text):
    [row] = cli("classify", "-", "-m", model, "-f", "jsonl", "--no-traces", stdin=text).records
    return row["unigram"], row["bigram"], row["full"]


def test_train_gives_three_models_and_the_same_bytes_again(cli):
    write_texts("qaa", "qab")
    run = cli("train", "texts", "-o", "my models/a.model")
    assert shlex.split(run.stdout.splitlines()[-1])[-2:] == ["--model", "my models/a.model"]
    assert "Counting letters" in run.stderr
    for tag in SYLLABLES:
        assert verdicts(cli, "my models/a.model", made_up_text(tag, 1, seed=1)) == (tag,) * 3
    first = Path("my models/a.model").read_bytes()
    Path("texts").rename("moved")
    assert cli("train", "moved", "-o", "my models/a.model").status == 0
    assert Path("my models/a.model").read_bytes() == first


def test_extend_adds_a_language_to_the_bundled_models(cli):
    write_texts("qab")
    assert "--extend" in cli("train", "texts").error
    assert cli("train", "texts", "--extend", "-o", "a.model").status == 0
    assert verdicts(cli, "a.model", made_up_text("qab", 1, seed=1)) == ("qab",) * 3
    assert verdicts(cli, "a.model", "Les enfants jouent dans le jardin.") == ("fr",) * 3


def test_refusals(cli):
    assert "No such file" in cli("train", "texts").error
    Path("texts").mkdir()
    assert "no training texts" in cli("train", "texts").error
    write_texts("qaa", "qab")
    Path("thesis.txt").write_text("mine")
    assert "is not a language identifier model" in cli("train", "texts", "-o", "thesis.txt").error
    assert "cannot write in" in cli("train", "texts", "-o", "thesis.txt/a.model").error
    assert Path("thesis.txt").read_text() == "mine"
    assert cli("train", "texts", "--model", "a.model").status == 2
    Path("texts/qaa/blank.txt").write_text("\n12\n")
    assert "blank.txt has no words" in cli("train", "texts").error


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data, big: data[: len(data) // 2], "damaged"),
        (lambda data, big: data[:16] + b"\x63" + data[17:], "newer"),
        (lambda data, big: data.replace(big, big[:-1] + bytes([big[-1] ^ 1])), "checksum"),
    ],
)
def test_verify_finds_damage(cli, damage, message):
    write_texts("qaa", "qab")
    cli("train", "texts", "-o", "a.model")
    assert "intact" in cli("languages", "-m", "a.model", "--verify").stderr
    largest = bytes(max(ModelFile("a.model", IDENTIFIER).sections().values(), key=len))
    Path("b.model").write_bytes(damage(Path("a.model").read_bytes(), largest))
    assert message in cli("languages", "-m", "b.model", "--verify").error


def test_a_flat_folder_and_labelled_files_give_the_same_model(cli):
    write_texts(*SYLLABLES)
    Path("flat").mkdir()
    rows = []
    for tag in SYLLABLES:
        Path("flat", f"{tag}-moby-dick.txt").write_text(made_up_text(tag))
        rows += [(tag, line) for line in made_up_text(tag).splitlines()]
    Path("my-set.txt").write_text("".join(f"{tag}\t{line}\n" for tag, line in rows))
    Path("set.csv").write_text("n,text,Lang\n" + "".join(f"1,{line},{tag}\n" for tag, line in rows))
    assert cli("train", "texts", "-o", "a.model").status == 0
    for source in ("flat", "flat/qaa-moby-dick.txt flat/qab*", "my-set.txt", "set.csv -c text"):
        assert cli("train", *source.split(), "-o", "b.model").status == 0, source
        assert Path("b.model").read_bytes() == Path("a.model").read_bytes(), source


def test_an_unreadable_text_can_be_skipped(cli):
    write_texts(*SYLLABLES)
    Path("texts/qaa/cover.png").write_bytes(b"\x89PNG")
    with open("texts/qab/story.txt", "ab") as story:
        story.write(b"\xff")
    assert "cover.png" in cli("train", "texts").error
    run = cli("train", "texts", "--on-error", "skip")
    assert run.status == 0
    assert all(part in run.stderr for part in ("cover.png", "story.txt, line 401", "1 broken"))


def test_own_text_after_a_book_is_trained_on(cli):
    write_texts(*SYLLABLES)
    start, end = (f"*** {mark} OF THE PROJECT GUTENBERG EBOOK X ***\n" for mark in ("START", "END"))
    Path("texts/qaa/story.txt").write_text(f"{start}ka ki\n{end}\n{made_up_text('qaa')}")
    assert cli("train", "texts", "-o", "a.model").status == 0
    assert verdicts(cli, "a.model", made_up_text("qaa", 1, seed=1)) == ("qaa",) * 3
    counts = cli("words", "count", "texts/qaa", "-k", 1, "-f", "jsonl").records
    assert (counts[0]["ngram"], counts[0]["count"]) == (".", 400)


def test_a_model_does_not_depend_on_how_the_bytes_arrive(cli, monkeypatch):
    Path("texts").mkdir()
    for tag in SYLLABLES:
        Path("texts", f"{tag}.txt").write_text(made_up_text(tag, 5000))
    assert cli("train", "texts", "-o", "a.model").status == 0
    monkeypatch.setattr("langid_ngram.files.blocks.BLOCK_BYTES", 7001)
    assert cli("train", "texts", "-o", "b.model").status == 0
    assert Path("a.model").read_bytes() == Path("b.model").read_bytes()


@pytest.mark.parametrize("line", ["{1}\t{0}", "__label__{0} {1}"])
def test_a_labelled_file_is_not_taken_for_the_language_in_its_name(cli, sentences, tmp_path, line):
    rows = (line.format(code, sentences[code]) for code in ("de", "fr"))
    (tmp_path / "en-set.txt").write_text("\n".join(rows), "utf-8")
    assert cli("train", "en-set.txt", "-o", "a.model").status == 0
    assert Detector(model="a.model").languages == ("de", "fr")
