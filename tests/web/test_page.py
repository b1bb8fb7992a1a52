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
    for card in page.get_by_role("region").all():
        if "session" not in card.inner_text().lower():
            card.get_by_role("button", name="Send").click()
            expect(card.locator("pre")).to_contain_text("200 {")
    expect(page.locator("pre").first).to_contain_text('"language": "fr"')
