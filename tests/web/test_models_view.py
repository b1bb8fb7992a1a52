import re

import pytest


@pytest.fixture
def page(visit, server):
    return visit(server.url + "/#models")


def test_two_languages_are_compared(page, expect):
    expect(page.locator("#heat-maps h3")).to_have_text(["English", "French", "The difference"])
    page.get_by_label("Second language").select_option("it")
    expect(page.locator("#heat-maps h3")).to_have_text(["English", "Italian", "The difference"])
    page.locator(".group", has_text="v").hover()
    expect(page.locator("#frequencies .readout")).to_have_text(
        re.compile(r"v English 0\.\d\d% · Italian 2\.2%")
    )


def test_a_heat_map_is_read_by_keys_and_by_mouse(page, expect):
    difference = page.get_by_role("application", name="The difference")
    for key in ["End", *["ArrowUp"] * 4, *["ArrowLeft"] * 21]:
        difference.press(key)
    expect(page.locator("#heat-maps .readout").last).to_contain_text("e after v English 6")
    page.locator(".matrix").first.locator(".mark").nth(26 + 2).hover()
    expect(page.locator("#heat-maps .readout").first).to_contain_text("c after b")


def test_a_cells_value_is_beside_it_in_a_short_window(visit, server, expect):
    page = visit(server.url + "/#models", viewport={"width": 340, "height": 260})
    english = page.locator("#heat-maps figure").first
    tip, cursor = english.locator(".tip"), english.locator(".cursor")

    def expect_beside(pair):
        expect(tip).to_contain_text(pair)
        expect(tip).to_be_in_viewport(ratio=0.99)
        expect(cursor).to_be_in_viewport()
        assert abs(tip.bounding_box()["y"] - cursor.bounding_box()["y"]) < 40

    for key, pair in [("Home", "a after a"), ("End", "z after z"), ("ArrowDown", "z after z")]:
        english.get_by_role("application").press(key)
        expect_beside(pair)
    page.keyboard.press("Tab")
    expect(tip).to_be_hidden()
    english.locator(".mark").nth(26 + 2).hover()
    expect_beside("c after b")


@pytest.mark.parametrize(
    ("share", "text"),
    [(0, "0.0%"), (3.94e-5, "0.0039%"), (0.00999, "1.0%"), (0.123, "12.3%"), (0.9998, "99.98%")],
)
def test_a_share_keeps_its_significant_digits(page, share, text):
    percent = "async (share) => (await import('/static/draw/format.js')).percent(share)"
    assert page.evaluate(percent, share) == text


def test_a_words_followers(page, expect):
    page.get_by_label("Word model").select_option("fr")
    page.get_by_label("After").fill("je")
    expect(page.locator("#followers .label", has_text="suis")).to_have_count(1)
    expect(page.locator("#followers li")).to_have_count(10)
    page.get_by_label("After").fill("zzzqqq")
    expect(page.locator("#followers")).to_contain_text("seen nothing")


def test_a_trained_models_words_and_name_stay_text(visit, serve, expect, own_word_model):
    page = visit(serve("--word-model", own_word_model).url + "/#models")
    page.get_by_label("After").fill("alpha")
    expect(page.locator("#followers .label").first).to_have_text("<script>x</script>")
    page.get_by_role("link", name="Type").click()
    expect(page.locator("#typing-language")).to_have_text("<i>mine")
    page.keyboard.type("alpha ")
    expect(page.locator("#suggestions bdi").first).to_have_text("<script>x</script>")
    expect(page.locator("main script")).to_have_count(0)
