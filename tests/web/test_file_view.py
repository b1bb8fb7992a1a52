import gzip
import io
import json

import openpyxl
import pytest

ENGLISH = "The lighthouse keeper wrote home every Thursday."
FRENCH = "Les enfants jouent dans le jardin jusqu'à la nuit."
ROWS = f"1,Ann,{ENGLISH},5,2024-01-02\n2,Zoé,{FRENCH},3,2024-01-03\n"
TABLE = f"id,author,comment,stars,date\n{ROWS}"
PHONE = {"width": 340, "height": 560}


@pytest.fixture
def page(visit, server):
    opened = visit(server.url + "/", viewport=PHONE)
    opened.wait_for_selector(".verdict")
    return opened


def upload(page, name, content):
    page.set_input_files("#file", {"name": name, "mimeType": "text/plain", "buffer": content})


def choose(page, control, label):
    page.get_by_label(control).select_option(label=label)


def sentences(page):
    return page.locator("#file-results .sentence")


def problem(page):
    return page.locator("#file-results").get_by_role("alert")


@pytest.mark.chromium_only
def test_a_table_offers_its_columns(page, expect):
    upload(page, "reviews.csv.gz", gzip.compress(TABLE.encode()))
    expect(page.locator("#file-results")).to_contain_text("Choose the column")
    expect(page.get_by_label("Column of text").locator("option")).to_have_text(
        ["Choose…", "id", "author", "comment", "stars", "date", "None: judge whole lines"]
    )
    choose(page, "Column of text", "comment")
    expect(sentences(page)).to_have_text([ENGLISH, FRENCH])
    page.evaluate("() => { HTMLAnchorElement.prototype.click = function () { top.link = this; }; }")
    page.get_by_text("Download CSV").click()
    assert page.evaluate("link.download") == "reviews-languages.csv"
    choose(page, "Column of text", "author")
    expect(sentences(page)).to_have_text(["Ann", "Zoé"])
    choose(page, "Column of text", "None: judge whole lines")
    expect(sentences(page)).to_have_count(3)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_a_table_without_a_header_keeps_its_first_row(page, expect):
    upload(page, "bare.csv", ROWS.encode())
    choose(page, "Column of text", ENGLISH)
    expect(sentences(page)).to_have_text([FRENCH])
    choose(page, "First row", "Data")
    expect(sentences(page)).to_have_text([ENGLISH, FRENCH])


def test_the_heading_of_an_only_column_can_be_left_out(page, expect):
    upload(page, "avis.csv", f"avis\n{FRENCH}\n".encode())
    expect(sentences(page)).to_have_text(["avis", FRENCH])
    page.get_by_text("How to read it").click()
    page.get_by_label("Its only column has a heading").check()
    expect(sentences(page)).to_have_text([FRENCH])


def test_columns_of_one_name_can_be_told_apart(page, expect):
    upload(page, "twins.csv", f"text,text\n{ENGLISH},{FRENCH}\n".encode())
    page.get_by_label("Column of text").select_option("2")
    expect(sentences(page)).to_have_text([FRENCH])


def test_json_offers_its_fields_as_text(page, expect, markup):
    upload(page, "posts.jsonl", json.dumps({markup: 1, "post": {"body": FRENCH}}).encode())
    choose(page, "Column of text", "post.body")
    expect(sentences(page)).to_have_text([FRENCH])


def test_a_workbook_offers_its_sheets_and_then_their_columns(page, expect):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active.append([ENGLISH])
    sheet = book.create_sheet("Avis")
    sheet.append(["id", "avis"])
    sheet.append([1, FRENCH])
    book.save(saved)
    upload(page, "book.xlsx", saved.getvalue())
    choose(page, "Sheet to read", "Avis")
    choose(page, "Column of text", "avis")
    expect(sentences(page)).to_have_text([FRENCH])
    choose(page, "Sheet to read", "Sheet")
    expect(sentences(page)).to_have_text([ENGLISH])


def test_an_error_can_be_put_right_in_the_page(page, expect):
    upload(page, "old.csv", f"{TABLE}3,Bob\n".encode("cp1252"))
    choose(page, "Column of text", "comment")
    expect(problem(page)).to_contain_text("not utf-8 text")
    choose(page, "Encoding", "Western European (cp1252)")
    expect(problem(page)).to_contain_text("line 4: this row has 2 fields")
    page.get_by_label("Skip broken records").check()
    expect(sentences(page)).to_have_text([ENGLISH, FRENCH])
    expect(page.locator("#file-results")).to_contain_text("Skipped 1 broken record")


def test_an_error_stays_until_it_is_dismissed(page, expect):
    upload(page, "scan.pdf", b"%PDF-1.7")
    expect(problem(page)).to_contain_text("scan.pdf is not plain text")
    expect(problem(page)).to_be_in_viewport(ratio=1)
    page.fill("#text", FRENCH)
    expect(page.locator(".verdict[data-model=full] .answer")).to_have_text("French")
    page.fill("#hint", "Catalan")
    page.press("#hint", "Enter")
    for view in ("Models", "Identify"):
        page.get_by_role("link", name=view, exact=True).click()
    expect(problem(page)).to_contain_text("scan.pdf is not plain text")
    page.locator("#file-results").get_by_role("button", name="Dismiss").click()
    expect(problem(page)).to_have_count(0)
    expect(page.locator("#choose-file")).to_be_focused()


def test_results_come_into_view_on_a_phone(page, expect):
    upload(page, "long.txt", f"{FRENCH}\n".encode() * 300)
    expect(sentences(page).first).to_be_in_viewport()
    expect(page.locator("#file-results h2")).to_be_in_viewport()


def test_a_file_can_be_tried_again_once_the_server_is_back(page, expect):
    page.evaluate("() => { window.online = fetch; window.fetch = () => Promise.reject(); }")
    upload(page, "a.txt", FRENCH.encode())
    expect(problem(page)).to_contain_text("does not answer")
    page.evaluate("() => { window.fetch = online; }")
    page.locator("#file-results").get_by_role("button", name="Try again").click()
    expect(sentences(page)).to_have_text([FRENCH])
