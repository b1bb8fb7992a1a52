"""Nothing in an output folder is lost, and nothing in an input folder is passed over in silence."""

import os
import signal
import stat
from pathlib import Path

import pytest

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


@pytest.fixture
def write(cli, sentences):
    def write(name, *languages):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text("".join(f"{sentences[code]}\n" for code in languages), "utf-8")

    return write


def snapshot(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def visible(folder):
    names = (path.relative_to(folder).as_posix() for path in snapshot(folder))
    return sorted(name for name in names if not name.startswith("."))


@pytest.mark.parametrize("split", [[], ["--split"]])
def test_another_input_s_output_stops_the_job_before_it_starts(cli, write, split):
    write("jan/part-0.txt", "fr")
    write("feb/a.txt", "ru")
    write("feb/part-0.txt", "de")
    assert cli("detect", "jan", *split, "-o", "out/").status == 0
    before = snapshot("out")
    error = cli("detect", "feb", *split, "-o", "out/").error
    assert error.startswith("out/fr/part-0.txt " if split else "out/part-0.txt ")
    assert "--overwrite" in error
    assert snapshot("out") == before


def test_overwrite_replaces_what_is_in_the_way_and_deletes_nothing(cli, write, sentences):
    write("jan/part.txt", "fr", "en")
    write("feb/part.txt", "de", "en", "en")
    assert cli("detect", "jan", "--split", "-o", "out").status == 0
    assert cli("detect", "feb", "--split", "-o", "out", "--overwrite").status == 0
    assert visible("out") == ["de/part.txt", "en/part.txt", "fr/part.txt"]
    assert Path("out/en/part.txt").read_text().count("\n") == 2
    assert "out/en/part" in cli("detect", "jan", "--split", "-o", "out", "--keep", "en").error


def test_inputs_with_other_names_or_other_languages_share_a_folder(cli, write):
    write("jan/a.txt", "fr")
    write("feb/b.txt", "fr")
    write("mar/a.txt", "de")
    for job in ("jan", "feb", "mar --keep de"):
        assert cli("detect", *job.split(), "--split", "-o", "out").status == 0
    assert visible("out") == ["de/a.txt", "fr/a.txt", "fr/b.txt"]


@pytest.mark.parametrize(
    ("arguments", "own"),
    [
        ("in", "raw/a.txt"),
        ("in/a.txt", "raw/a.txt"),
        ("in --split", "raw/fr/a.txt"),
        ("in/a.txt --split", "raw/fr.txt"),
        ("- --split", "raw/ru.txt"),
        ("in --keep de -o out/ --rejects", "raw/a.txt"),
    ],
)
def test_a_user_s_own_file_is_never_replaced(cli, write, arguments, own):
    write("in/a.txt", "fr")
    write(own, "ja")
    before = snapshot("raw")
    option = [] if "--rejects" in arguments else ["-o"]
    assert cli("detect", *arguments.split(), *option, "raw/", stdin="Bonjour").error.startswith(own)
    assert snapshot("raw") == before


def test_standard_input_is_never_the_same_input_twice(cli, sentences):
    assert cli("detect", "--split", "-o", "out", stdin=sentences["fr"]).status == 0
    assert "out/fr.txt" in cli("detect", "--split", "-o", "out", stdin=sentences["fr"]).error


def test_an_output_that_was_edited_is_the_user_s(cli, write):
    write("in/a.txt", "fr", "de")
    assert cli("detect", "in", "--split", "-o", "out").status == 0
    write("out/fr/a.txt", "fr", "fr")
    assert "out/fr/a.txt" in cli("detect", "in", "--split", "-o", "out").error
    assert cli("detect", "in", "--split", "-o", "out", "--keep", "ru").status == 0
    assert visible("out") == ["fr/a.txt"]


def test_a_file_put_where_a_failed_job_wrote_nothing_is_the_user_s(cli, write):
    write("in/a.txt", "fr")
    Path("in/b.txt").write_bytes(b"\xff")
    assert "b.txt" in cli("detect", "in", "-o", "out").error
    write("in/b.txt", "de")
    write("out/b.txt", "ja")
    assert "out/b.txt" in cli("detect", "in", "-o", "out").error


@pytest.mark.parametrize(
    "damage", ["", "[[", '[[["a", "../in/a.txt", false], [{}, 0, "x", [], 9]]]']
)
def test_a_damaged_ledger_owns_nothing(cli, write, damage):
    write("in/a.txt", "fr")
    assert cli("detect", "in", "-o", "out").status == 0
    [part] = Path("out/.langid-ngram").iterdir()
    assert os.getcwd() not in part.read_text()
    part.write_text(damage)
    assert "--overwrite" in cli("detect", "in", "-o", "out").error
    assert cli("detect", "in", "-o", "out", "--overwrite").status == 0


@posix
@pytest.mark.parametrize("mode", [0o600, 0o640, 0o444])
def test_a_replaced_file_keeps_its_permissions(cli, write, mode):
    write("a.txt", "fr")
    for arguments, output in [
        ("detect a.txt -o private.tsv", "private.tsv"),
        ("detect a.txt -o out/ --top {}", "out/a.txt"),
        ("detect a.txt --per-file -o files.csv", "files.csv"),
        ("classify a.txt", "output/sentences/out1.txt"),
        ("words train a.txt -o a.model", "a.model"),
    ]:
        assert cli(*arguments.format(1).split()).status == 0
        os.chmod(output, mode)
        before = os.stat(output)
        assert cli(*arguments.format(2).split()).status == 0
        assert os.stat(output).st_ino != before.st_ino
        assert stat.S_IMODE(os.stat(output).st_mode) == mode, output


@pytest.fixture
def stalled(spawn, wait_for, write):
    """A run that has finished `a.txt`, and waits in the middle of a pipe."""
    write("a.txt", "fr")
    os.mkfifo("pipe.txt")
    process = spawn("a.txt", "pipe.txt", "-o", "out/", "--threads", 1)
    with open("pipe.txt", "w") as pipe:
        print("Good morning", file=pipe, flush=True)
        wait_for(lambda: list(Path("out").glob(".pipe.txt.*")))
        yield process, pipe


def test_two_runs_into_one_folder(cli, write, stalled):
    process, pipe = stalled
    write("b.txt", "de")
    write("other/pipe.txt", "de")
    assert cli("detect", "b.txt", "-o", "out/").status == 0
    for options in ([], ["--overwrite"]):
        assert "another run" in cli("detect", "other", "-o", "out/", *options).error
    assert cli("detect", "b.txt", "-o", "out/pipe.txt").status == 0
    pipe.close()
    assert process.wait(30) == 0
    assert Path("out/pipe.txt").read_text().startswith("en\t")
    assert "Skipped 2 files" in cli("detect", "a.txt", "b.txt", "-o", "out/").stderr


def test_a_killed_run_s_files_are_its_own(cli, write, stalled):
    process, _ = stalled
    process.send_signal(signal.SIGKILL)
    process.wait(30)
    write("out/pipe.txt", "en")  # As if it had been renamed in the last instant.
    os.remove("pipe.txt")
    write("pipe.txt", "de")
    write("other/a.txt", "ru")
    assert "out/a.txt could be replaced" in cli("detect", "other", "-o", "out").error
    assert cli("detect", "a.txt", "pipe.txt", "-o", "out/").status == 0
    assert Path("out/pipe.txt").read_text().startswith("de\t")
    assert sorted(os.listdir("out")) == [".langid-ngram", "a.txt", "pipe.txt"]
    assert len(os.listdir("out/.langid-ngram")) == 1


@pytest.mark.parametrize("argument", ["proj", "proj/**/*.txt", "proj/*"])
def test_a_user_s_files_beside_earlier_outputs_are_read(cli, write, argument):
    write("proj/data/mine.txt", "fr")
    write("other/made.txt", "de")
    assert cli("detect", "other", "-o", "proj/data/").status == 0
    assert cli("classify", "other", "-o", "proj/reports").status == 0
    run = cli("detect", argument, "--per-file", "-f", "jsonl")
    assert [record["file"] for record in run.records] == ["proj/data/mine.txt"]
    assert "Passing over 2 files or folders (written by an earlier run)" in run.stderr


def test_an_output_folder_that_is_named_is_read(cli, write):
    write("in/a.txt", "fr", "de")
    assert cli("detect", "in", "--split", "-o", "out").status == 0
    for argument in ("out", "out/*/*.txt"):
        run = cli("detect", argument, "--fields", "language")
        assert run == (0, "de\nfr\n", "")


def test_a_user_s_files_in_the_output_folder_are_read(cli, write):
    write("proj/a.txt", "fr")
    write("proj/data/mine.txt", "de")
    for _ in range(2):
        assert cli("detect", "proj", "-o", "proj/data/").status == 0
        assert visible("proj/data") == ["a.txt", "data/mine.txt", "mine.txt"]


@posix
@pytest.mark.parametrize("command", ["detect", "classify", "words count -k 0"])
def test_links_are_followed_and_the_rest_is_counted(cli, write, command):
    write("elsewhere/far.txt", "de")
    write("in/_notes.txt", "fr")
    write("in/.hidden.txt", "ru")
    os.mkfifo("in/pipe.txt")
    os.symlink("../elsewhere", "in/linked")
    os.symlink(".", "in/loop")
    os.symlink("nowhere", "in/broken.txt")
    run = cli(*command.split(), "in", *["--fields", "text"] * (command == "detect"))
    assert run.status == 0
    assert [run.stdout.lower().count(word) for word in ("gare", "bahnhof", "погода")] == [1, 1, 0]
    for name in (".hidden.txt", "pipe.txt", "loop", "broken.txt"):
        assert f"in/{name}\n" in run.stderr


def test_rejects_are_what_keep_leaves_out(cli, write, sentences):
    write("in/a.txt", "fr", "de", "ru")
    write("in/b.txt", "fr")
    others = f"{sentences['de']}\n{sentences['ru']}\n"
    run = cli("detect", "in", "--keep", "fr", "--rejects", "rest.txt")
    assert run.stdout == f"{sentences['fr']}\n" * 2
    assert Path("rest.txt").read_text("utf-8") == others
    job = ["detect", "in", "--keep", "fr", "-o", "out/"]
    assert cli(*job).status == 0
    assert "Skipped" not in cli(*job, "--rejects", "rest/").stderr
    assert "Skipped 2" in cli(*job, "--rejects", "rest/").stderr
    assert [Path("rest", name).read_text("utf-8") for name in visible("rest")] == [others, ""]
    assert "folder" in cli(*job, "--rejects", "all.txt").error
    assert "of its own" in cli(*job, "--rejects", "out").error
    assert "also an input" in cli("detect", "in", "--keep", "fr", "--rejects", "in/a.txt").error
    assert cli("detect", "in", "--per-file", "--keep", "ja", "--rejects", "files.tsv").status == 0
    assert Path("files.tsv").read_text().count("in/") == 2
