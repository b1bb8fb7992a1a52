import json
import re
import subprocess
import sys

import pytest

ENGLISH = "The lighthouse keeper wrote home every Thursday."
FRENCH = "Les enfants jouent dans le jardin jusqu'à la nuit."
LABELLED = f"en\t{ENGLISH}\nfr\t{FRENCH}\nit\t{FRENCH}\nde\tGuten Morgen, liebe Kinder\n"


def rows_of(report):
    data = re.search(r'id="data">(.*?)</script>', report.read_text("utf-8"), re.DOTALL)
    return json.loads(data[1])[1:]


def test_the_report_holds_the_commands_verdicts(cli, tmp_path):
    run = cli("classify", "-", "--html", "-f", "jsonl", stdin=f"{ENGLISH}\n\n{FRENCH}\n")
    assert "Report: output/classify.html" in run.stderr
    rows = rows_of(tmp_path / "output/classify.html")
    assert [row.pop("sketch")["text"] for row in rows] == [ENGLISH, FRENCH]
    assert [row.pop("notes") for row in rows][1] == []
    assert [row | {"line": line} for row, line in zip(rows, [1, 3], strict=True)] == run.records


@pytest.mark.parametrize("command", ["classify", "evaluate"])
def test_reports_need_no_extra(tmp_path, command):
    (tmp_path / "in.txt").write_text(LABELLED, "utf-8")
    script = (
        "import sys\n"
        "extra = 'anyio fastapi starlette uvicorn'.split()\n"
        "sys.modules.update(dict.fromkeys(extra))\n"
        "from langid_ngram.cli import main; main()"
    )
    subprocess.run(
        [sys.executable, "-c", script, command, "in.txt", "--html"], cwd=tmp_path, check=True
    )
    assert rows_of(tmp_path / f"output/{command}.html")


def test_a_report_replaces_only_its_own_file(cli, tmp_path):
    report = tmp_path / "evaluate.html"
    for _ in range(2):
        assert cli("evaluate", "-", "--html", "-o", ".", stdin=LABELLED).status == 0
    report.write_text("mine")
    assert "not written by" in cli("evaluate", "-", "--html", "-o", ".", stdin=LABELLED).error
    assert report.read_text() == "mine"


def test_traces_open_by_mouse_and_by_key_and_markup_stays_text(
    cli, tmp_path, visit, expect, markup
):
    name = "<img src=x onerror=document.title='ran'>{title}.txt"
    (tmp_path / name).write_text(f"{ENGLISH}\n{FRENCH}\n<!--<script> {markup}\n12345\n", "utf-8")
    cli("classify", tmp_path / name, "--html")
    page = visit((tmp_path / "output/classify.html").as_uri())
    expect(page.locator("h1")).to_have_text(f"The languages of {name}")
    rows = page.locator("summary.row")
    rows.nth(1).press("Enter")
    rows.nth(2).click()
    rows.nth(3).click()
    expect(page.locator(".verdicts-card")).to_have_count(4)
    expect(page.locator(".verdict[data-model=full] .answer").nth(1)).to_have_text("French")
    expect(page.locator(".race").first.locator(".series")).to_have_count(5)
    expect(page.locator(".sentence").nth(2)).to_have_text(f"<!--<script> {markup}")
    expect(page.locator("main img, main script")).to_have_count(0)


def test_a_long_report_without_traces_comes_a_page_at_a_time(cli, tmp_path, visit, expect):
    cli("classify", "-", "--html", "--no-traces", stdin=f"{FRENCH}\n" * 150)
    page = visit((tmp_path / "output/classify.html").as_uri())
    expect(page.locator(".sentence")).to_have_count(100)
    turn = page.get_by_role("button", name="Next")
    turn.press("Enter")
    expect(page.locator(".sentence")).to_have_count(50)
    expect(turn).to_be_focused()
    page.reload()
    expect(page.get_by_role("status")).to_have_text("Sentences 101 to 150 of 150")
    page.get_by_role("link", name="140").click()
    expect(page.locator("#sentence-140.addressed")).to_be_in_viewport()


def test_a_sentence_has_an_address_and_stays_open(cli, tmp_path, visit, expect):
    cli("classify", "-", "--html", stdin="merci\n" * 150)
    page = visit((tmp_path / "output/classify.html").as_uri())
    page.evaluate("location.hash = 'sentence=130'")
    expect(page.locator("#sentence-130 .verdicts-card")).to_be_in_viewport()
    page.locator("#sentence-130 > summary").click()
    page.locator("#sentence-145 > summary").click()
    chart = page.locator("#sentence-145").get_by_role("button", name="bigram")
    chart.click()
    page.reload()
    expect(chart).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#sentence-145 .verdicts-card")).to_be_in_viewport()
    expect(page.locator(".verdicts-card")).to_have_count(1)
    page.evaluate("location.hash = 'sentence=7&page=2&show=nonsense&language=none'")
    expect(page.locator("#sentence-7 .verdicts-card")).to_be_in_viewport()


def test_disagreements_are_marked_counted_filtered_and_searched(cli, root, tmp_path, visit, expect):
    cli("classify", root / "input/sentences.txt", "--html")
    page = visit((tmp_path / "output/classify.html").as_uri())
    expect(page.locator("main")).to_contain_text("The models disagree on 2 sentences.")
    expect(page.locator(".dissent")).to_have_text(["≠ Italian"] * 3)
    page.get_by_label("Show").select_option(label="Disagreements (2)")
    expect(page.locator(".sentence")).to_contain_text(["Où est la gare", "quiet piazza"])
    page.get_by_label("Search the sentences").fill("OU EST")
    page.reload()
    expect(page.locator(".sentence")).to_have_text(["Où est la gare, s'il vous plaît ?"])
    page.get_by_label("Language", exact=True).select_option("en")
    expect(page.get_by_role("status")).to_have_text("Nothing matches.")


@pytest.mark.parametrize("traces", ["--traces", "--no-traces"])
def test_the_report_says_why_a_confidence_is_low(cli, tmp_path, visit, expect, traces):
    lines = [FRENCH, f"{FRENCH} Завтра мы пойдём в библиотеку.", "la casa", f"{FRENCH} " * 200]
    cli("classify", "-", "--html", traces, stdin="\n".join(lines))
    page = visit((tmp_path / "output/classify.html").as_uri())
    expect(page.locator(".remarks")).to_contain_text(
        [re.compile(r"mixed: \d+% French, \d+% Russian"), "close rival", "samples"]
    )
    expect(page.locator(".remarks")).to_have_count(3)


def test_the_report_follows_the_commands_hint(cli, tmp_path):
    cli("classify", "-", "--html", "--hint", "ca", stdin="la casa\n")
    [row] = rows_of(tmp_path / "output/classify.html")
    assert row["full"] == row["sketch"]["ranking"][0][0] == row["sketch"]["spans"][0][2] == "ca"
