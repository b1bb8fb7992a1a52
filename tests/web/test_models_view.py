import pytest


@pytest.fixture
def page(visit, server):
    return visit(server.url + "/#models")


def test_two_languages_are_compared(page, expect):
    expect(page.locator("#heat-maps h3")).to_have_text(["English", "French", "The difference"])
    page.get_by_label("Second language").select_option("it")
    expect(page.locator("#heat-maps h3")).to_have_text(["English", "Italian", "The difference"])
    page.locator(".group", has_text="v").hover()
    expect(page.locator("#frequencies .readout")).to_have_text("v English 0.9% · Italian 2.2%")


def test_a_heat_map_is_read_by_keys_and_by_mouse(page, expect):
    difference = page.get_by_role("application", name="The difference")
    for key in ["End", *["ArrowUp"] * 4, *["ArrowLeft"] * 21]:
        difference.press(key)
    expect(page.locator("#heat-maps .readout").last).to_contain_text("P(e|v) English 6")
    page.locator(".matrix").first.locator(".mark").nth(26 + 2).hover()
    expect(page.locator("#heat-maps .readout").first).to_contain_text("P(c|b)")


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
