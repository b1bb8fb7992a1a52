import csv
import json

import pytest

ENGLISH = "The lighthouse keeper wrote home every Thursday."
FRENCH = "Les enfants jouent dans le jardin jusqu'à la nuit."
ARABIC = "وصل القطار اليوم."
VERDICT = ".verdict[data-model=full] .answer"


@pytest.fixture
def page(visit, server):
    opened = visit(server.url + "/")
    opened.wait_for_selector(VERDICT)
    return opened


def upload(page, name, content):
    with page.expect_file_chooser() as chooser:
        page.get_by_text("Open a file").press("Enter")
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})


def places(locator):
    """In one step, once there are any: a chart is drawn a frame later, and again if it resizes."""
    locator.first.wait_for(state="attached")
    return locator.evaluate_all("all => all.map(x => [x.getBoundingClientRect().x, x.textContent])")


def left_edges(locator):
    return [left for left, _ in places(locator)]


def axis_from_the_left(page):
    placed = places(page.locator(".race .word"))
    return [word for _, word in sorted(placed)]


def test_typing_replaces_the_example_and_shows_the_evidence(page, expect):
    page.keyboard.type(FRENCH)
    expect(page.locator(".spans")).to_have_text(f"French{FRENCH}")
    expect(page.locator(".verdict .answer")).to_have_text(["French"] * 3)
    expect(page.locator(".bars li")).to_have_count(5)
    expect(page.locator(".words li", has_text="enfants")).to_contain_text("French +")
    expect(page.locator(".race .series")).to_have_count(5)
    page.get_by_text("The numbers").click()
    expect(page.locator("tr", has_text="jardin")).to_contain_text("word lists")


def test_mixed_text_names_each_language(page, expect):
    page.fill("#text", f"🙂 {ENGLISH} {FRENCH}")
    expect(page.locator(".span")).to_have_text([f"English🙂 {ENGLISH}", f"French{FRENCH}"])


def test_the_chart_is_read_by_keys_and_by_mouse(page, expect):
    page.fill("#text", "velvet")
    expect(page.locator(".words li")).to_have_count(1)
    page.get_by_role("button", name="unigram").press("Enter")
    chart = page.get_by_role("application")
    chart.press("Home")
    chart.press("ArrowRight")
    expect(page.locator(".readout")).to_contain_text("After v ")
    expect(page.locator(".readout")).to_contain_text("English −2.04")  # log10 of 0.009044
    chart.hover(position={"x": chart.bounding_box()["width"] / 2, "y": 50})
    expect(page.locator(".readout")).to_contain_text("After vel ")


def test_right_to_left_text_runs_from_the_right_and_english_in_it_from_the_left(page, expect):
    page.fill("#text", f"{ARABIC} We were late.")
    expect(page.locator(".words li")).to_have_count(6)
    chips = left_edges(page.locator(".words .chip"))
    assert chips[0] > chips[1] > chips[2]
    assert chips[3] < chips[4] < chips[5] < chips[2]
    axis = left_edges(page.locator(".race .word"))
    assert axis[0] > axis[1]
    expect(page.locator(".spans")).to_have_css("direction", "rtl")


def test_arabic_english_and_japanese_fall_as_in_the_text_box(visit, server, expect):
    page = visit(server.url + "/", viewport={"width": 850, "height": 900})
    page.wait_for_selector(VERDICT)
    page.fill("#text", f"{ARABIC} We were late. 今日は駅に行きました。")
    expect(page.locator(".span .tag")).to_have_text(["Arabic", "English", "Japanese"])
    arabic, english, japanese = left_edges(page.locator(".span .tag"))
    assert english < japanese < arabic
    assert axis_from_the_left(page)[:3] == ["We", "were", "late"]
    assert axis_from_the_left(page)[3].startswith("今日は")
    assert axis_from_the_left(page)[4:] == ["اليوم", "القطار", "وصل"]


def test_arabic_inside_english_keeps_its_order_and_the_totals(page, server, expect):
    text = f"We were late. {ARABIC} It was dark."
    page.fill("#text", text)
    expect(page.locator(".spans")).to_contain_text("It was dark")
    assert " ".join(axis_from_the_left(page)) == "We were late اليوم القطار وصل It was dark"
    full = server.post("/sketch", text=text)["models"][-1]
    total = full["scores"][-1][full["languages"].index("ar")]
    expect(page.locator(".readout")).to_contain_text(f"Arabic {total:.2f}")
    page.fill("#text", "We were late وصل القطار")
    expect(page.locator(".race .word")).to_have_text(["We", "were", "late", "القطار", "وصل"])


def test_the_opening_example_reads_as_a_mix(page, expect):
    expect(page.locator(VERDICT)).to_have_text("Mixed")
    shares = page.get_by_role("list", name="Shares of the text").locator("li").all_inner_texts()
    parts = dict(share.removesuffix("%").split() for share in shares)
    assert parts.keys() == {"English", "French", "Italian"}
    assert sum(map(float, parts.values())) == pytest.approx(100, abs=0.15)
    expect(page.locator(".words li", has_text="missed")).to_contain_text("English +")
    page.fill("#text", f"{FRENCH} {FRENCH} {FRENCH} Завтра мы пойдём в театр.")
    expect(page.locator(VERDICT)).to_have_text("Mostly French")
    page.fill("#text", FRENCH)
    expect(page.locator(VERDICT)).to_have_text("French")
    expect(page.get_by_text("Shares of the text")).to_have_count(0)


def test_a_long_article_has_a_counted_axis_and_a_table_in_pages(page, expect):
    page.fill("#text", f"{ENGLISH} " * 100 + f"{FRENCH} " * 90)
    expect(page.locator(".race .count")).to_contain_text(["0 characters", "2,000", "8,000"])
    expect(page.locator(".race .word")).to_have_count(0)
    expect(page.locator(".race .band")).to_have_count(2)
    expect(page.locator(".words-card")).to_contain_text("A nat is")
    page.get_by_text("The numbers").click()
    rows = page.locator("tbody").last.locator("tr")
    expect(rows).to_have_count(150)
    expect(page.locator("tfoot")).to_contain_text("Total")
    page.locator("details").get_by_text("Show more").press("Enter")
    expect(rows.nth(150)).to_be_focused()


def test_a_phone_has_the_verdict_beside_the_text_and_names_for_the_lines(visit, server, expect):
    page = visit(server.url + "/", viewport={"width": 340, "height": 400})
    page.wait_for_selector(VERDICT)
    page.fill("#text", FRENCH)
    expect(page.locator("#brief-verdict")).to_have_text("French")
    expect(page.locator("#brief-verdict")).to_be_in_viewport(ratio=1)
    assert page.locator("#brief-verdict").bounding_box()["width"] > 100
    expect(page.locator(".scores-card .legend li").first).to_have_text("French")
    expect(page.locator(".scores-card .legend")).to_be_visible()


def test_the_trace_of_a_files_sentence_comes_into_view(visit, server, expect):
    page = visit(server.url + "/", viewport={"width": 340, "height": 600})
    page.wait_for_selector(VERDICT)
    upload(page, "class.txt", f"{FRENCH}\n".encode() * 20)
    page.locator(".sentences button").first.click()
    expect(page.locator(".spans")).to_have_text(f"French{FRENCH}")
    expect(page.locator(".spans")).to_be_in_viewport()


def test_a_hint_settles_a_close_call_in_the_text_and_in_a_file(page, expect):
    page.get_by_role("button", name="A close call").click()
    expect(page.locator(".doubts")).to_contain_text("is a close rival")
    upload(page, "short.txt", b"la casa")
    page.fill("#hint", "Catalan")
    page.press("#hint", "Enter")
    expect(page.locator(VERDICT)).to_have_text("Catalan")
    expect(page.locator(".sentences [data-model=full]")).to_have_text(["Catalan"])
    page.get_by_role("button", name="Remove Catalan").click()
    expect(page.locator(VERDICT)).not_to_have_text("Catalan")


def test_a_word_that_was_not_spelled_says_so(page, expect):
    page.fill("#text", "Wczoraj wieczorem długo rozmawialiśmy o książkach i blorptastykach.")
    expect(page.locator(".words li", has_text="blorptastykach")).to_contain_text("unlisted")
    page.get_by_text("The numbers").click()
    expect(page.locator("tr", has_text="blorptastykach")).to_contain_text("not needed")


def test_each_lines_label_is_in_the_order_of_the_scores(page, expect):
    page.fill(
        "#text", "Завтра мы пойдём в библиотеку, а потом в театр. We were very late that day."
    )
    expect(page.locator(".bars .label")).to_have_text(["Russian", "English"])
    heights = {
        label.text_content(): label.bounding_box()["y"]
        for label in page.locator(".series text").all()
    }
    assert max(heights, key=heights.get) == "English"  # Second by its share, last by its score.


def test_a_late_reply_does_not_replace_a_newer(page, expect, hold_back):
    release = hold_back(page, "/sketch", FRENCH)
    with page.expect_request("**/sketch"):
        page.fill("#text", FRENCH)
    page.fill("#text", ENGLISH)
    expect(page.locator(".spans")).to_have_text(f"English{ENGLISH}")
    release()
    assert page.inner_text(VERDICT) == "English"


def test_no_letters_no_text_and_too_much(page, expect):
    page.fill("#text", "12 345")
    expect(page.locator(".verdict .answer")).to_have_text(["Unknown"] * 3)
    page.fill("#text", "")
    expect(page.locator("#verdicts")).to_contain_text("Type something")
    page.fill("#text", f"🙂 {FRENCH} " * 400)
    expect(page.locator(VERDICT)).to_have_text("French")
    expect(page.locator("#text-note")).to_be_visible()
    expect(page.locator(".doubts")).to_contain_text("samples")


@pytest.mark.chromium_only
def test_a_file_is_classified_and_downloaded(page, expect):
    upload(page, "class.txt", f'\ufeff{ENGLISH}\r\n\r\n=1+1 "{FRENCH}"\r\n'.encode())
    expect(page.locator(".sentences [data-model=full]")).to_have_text(["English", "French"])
    with page.expect_download() as download:
        page.get_by_text("Download CSV").click()
    assert download.value.suggested_filename == "class-languages.csv"
    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert [(row["line"], row["sentence"], row["full"]) for row in rows] == [
        ("1", ENGLISH, "en"),
        ("3", f'\'=1+1 "{FRENCH}"', "fr"),
    ]
    with page.expect_download() as download:
        page.get_by_text("Download JSON Lines").press("Enter")
    lines = download.value.path().read_text("utf-8").splitlines()
    assert json.loads(lines[1])["sentence"] == f'=1+1 "{FRENCH}"'
    page.locator(".sentences button").first.click()
    expect(page.locator(".spans")).to_have_text(f"English{ENGLISH}")


def test_a_dropped_file_and_its_name_stay_text(page, expect, markup):
    transfer = page.evaluate_handle(
        "text => { const t = new DataTransfer(); t.items.add(new File([text], text)); return t; }",
        markup,
    )
    page.dispatch_event("#text", "drop", {"dataTransfer": transfer})
    expect(page.locator(".sentence")).to_have_text(markup)
    expect(page.locator("#file-results h2")).to_have_text(markup)
    page.fill("#text", f"{ENGLISH} {markup}")
    expect(page.locator(".spans")).to_contain_text("<script>")
    expect(page.locator("main img, main script")).to_have_count(0)


@pytest.mark.parametrize(
    ("content", "cause"), [(FRENCH.encode("cp1252"), "not utf-8 text"), (b"\n\n", "is empty")]
)
def test_a_bad_file_is_told_the_cause(page, expect, content, cause):
    upload(page, "bad.txt", content)
    expect(page.get_by_role("alert")).to_contain_text("bad.txt")
    expect(page.get_by_role("alert")).to_contain_text(cause)
