import doctest
import re
import runpy
from pathlib import Path

import pytest
from typer.main import get_command

from langid_ngram.cli import build_app

ROOT = Path(__file__).resolve().parents[2]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), ROOT / "training_texts/README.md"]
REFERENCE = runpy.run_path(str(ROOT / "scripts/write_command_reference.py"))


def name(page):
    return page.relative_to(ROOT).as_posix()


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "pycon")], ids=name)
def test_python_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = "\n".join(blocks(page, "pycon"))
    test = doctest.DocTestParser().get_doctest(examples, {}, name(page), str(page), 0)
    results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS, verbose=False).run(test)
    assert results.attempted
    assert not results.failed


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#\s]+)[)#]", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_readme_shows_the_main_job_s_real_output(cli):
    run = cli("classify", ROOT / "input/sentences.txt")
    assert run.stdout in blocks(ROOT / "README.md", "text"), f"paste into README.md:\n{run.stdout}"


def test_command_reference_is_current():
    current = REFERENCE["PAGE"].read_text("utf-8") == REFERENCE["reference"]()
    assert current, "run python scripts/write_command_reference.py"


@pytest.mark.parametrize(
    "command", ["langid-ngram", *dict(REFERENCE["commands"](get_command(build_app())))]
)
def test_every_help_has_an_example(cli, command):
    run = cli(*command.split()[1:], "--help")
    assert run.status == 0
    assert re.search(rf"Examples?:.*?{command} ?", " ".join(run.stdout.split()))
