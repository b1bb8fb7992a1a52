import re

import pytest


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_view_fits_a_small_phone(visit, server, scheme):
    page = visit(server.url + "/", viewport={"width": 340, "height": 700}, color_scheme=scheme)
    drawn = {
        "Identify": ".series",
        "Models": ".matrix",
        "Type": ".space",
        "API": ".reference .card",
    }
    for view, selector in drawn.items():
        page.get_by_role("link", name=view, exact=True).press("Enter")
        page.wait_for_selector(selector)
        assert page.evaluate("document.documentElement.scrollWidth") == 340, view


def test_every_example_in_the_documentation_can_be_sent(visit, server, expect):
    page = visit(server.url + "/docs")
    page.wait_for_selector(".card")
    expect(page.get_by_role("region", name="POST /detect")).to_contain_text("A batch")
    cards = page.get_by_role("region").all()
    for card in cards + cards:  # The second time, the session has been forgotten.
        for example in card.locator(".switcher button").all() or [None]:
            if example:
                example.click()
            card.get_by_role("button", name="Send").click()
            expect(card.get_by_role("status")).to_have_text(re.compile(r"^20\d "))
    detect = page.get_by_role("region", name="POST /detect")
    detect.get_by_role("button", name="A batch").click()
    detect.get_by_role("button", name="Send").click()
    expect(detect.get_by_role("status")).to_contain_text(re.compile('"fr"[^$]*"de"[^$]*"ja"'))


def test_the_documentation_spells_out_every_answer(visit, server):
    page = visit(server.url + "/docs")
    page.wait_for_selector(".card")
    schemas = page.locator(".schema").all_inner_texts()
    assert len(schemas) == page.get_by_role("region").count() - 1
    assert not re.search(r"\b(object|any|undefined|array)\b", "".join(schemas))
