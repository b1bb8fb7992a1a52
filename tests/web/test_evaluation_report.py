import pytest

from langid_ngram import Detector

PHONE = {"width": 360, "height": 640}


@pytest.fixture
def report(cli, tmp_path, visit):
    def open_report(pairs, **options):
        cli("evaluate", "-", "--html", stdin="".join(f"{tag}\t{text}\n" for tag, text in pairs))
        return visit((tmp_path / "output/evaluate.html").as_uri(), **options)

    return open_report


@pytest.fixture
def page(report, sentences):
    right = [(code, sentences[code]) for code in ("en", "fr", "de")]
    return report([*right, ("it", sentences["fr"]), ("qqq", sentences["en"]), right[1]])


def test_the_evaluation_is_drawn(page, expect):
    expect(page.locator(".figures .answer")).to_have_text(["66.7%", "60.0%", "49.3%", "9.0%"])
    expect(page.locator(".columns .group")).to_have_text(["51-100"])
    expect(page.locator(".calibration circle").first).to_be_visible()
    expect(page.get_by_role("group", name="Choosing a threshold")).to_contain_text("66.67%")
    expect(page.locator("main")).to_contain_text("counted wrong: 1 text in 1 language (qqq).")


def test_models_stand_side_by_side_only_on_the_same_texts(page, report, sentences, expect):
    expect(page.locator(".legend li")).to_have_text(["full"])
    expect(page.locator(".letter-models")).to_contain_text("only on the 4 texts in those")
    same = report((code, sentences[code]) for code in ("en", "fr"))
    expect(same.locator(".legend li")).to_have_text(["full", "bigram", "unigram"])


def test_the_worst_language_comes_first_and_the_order_is_kept(page, expect):
    names = page.locator(".by-language td button")
    expect(names).to_have_text(["Italian", "English", "French", "German", "qqq"])
    expect(page.locator(".by-language tr").last).to_contain_text("not a candidate")
    heading = page.get_by_role("button", name="False positive rate")
    heading.press("Enter")
    expect(names).to_have_text(["French", "English", "German", "Italian", "qqq"])
    expect(heading).to_be_focused()
    heading.press("Enter")
    page.get_by_label("Find a language").fill("en")
    page.reload()
    expect(names).to_have_text(["English", "French"])


def test_a_language_leads_to_its_errors_and_the_choice_is_kept(page, expect):
    page.get_by_role("button", name="Italian").click()
    rows = page.locator(".confusion-grid [scope=row]")
    expect(rows).to_have_text(["Italian", "French"])
    expect(page.locator(".confusion-grid td")).to_have_text(["", "1", "", "2"])
    page.get_by_label("Model", exact=True).select_option("bigram")
    page.get_by_label("Language", exact=True).select_option("de")
    page.reload()
    expect(page.locator(".confusions")).to_contain_text("bigram model was not scored on German")


def test_a_rare_error_is_read_beside_its_cell(report, sentences, expect):
    page = report([("de", sentences["de"])] * 2999 + [("de", sentences["ru"])])
    cell, tip = page.locator(".confusion-grid td").last, page.locator(".confusions .tip")
    cell.hover()
    expect(tip).to_have_text("German answered as Russian: 1 text, 0.033%")
    assert abs(tip.bounding_box()["y"] - cell.bounding_box()["y"]) < 60


def test_every_language_can_be_read_on_a_phone(report, sentences, expect):
    codes = Detector().languages
    page = report(((code, sentences["fr"]) for code in codes), viewport=PHONE)
    rows = page.locator(".confusion-grid [scope=row]")
    expect(rows).to_have_count(20)
    expect(rows.first).to_have_text("French")
    matrix = page.get_by_role("application", name="Confusion matrix")
    matrix.press("End")
    for part in (page.locator(".confusions .tip"), page.locator(".confusions .cursor"), rows.last):
        expect(part).to_be_in_viewport(ratio=0.9)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    page.locator(".confusions").get_by_role("button", name="Next").click()
    page.reload()
    expect(page.locator(".confusions .pager")).to_contain_text(f"21 to 40 of {len(codes):,}")
