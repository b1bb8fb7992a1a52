"""What the views keep over a reload, and what their addresses hold."""

FRENCH = "Les enfants jouent dans le jardin jusqu'à la nuit."
VERDICT = ".verdict[data-model=full] .answer"


def address(page):
    return page.evaluate("location.hash")


def test_identify_keeps_its_text_and_choices_and_the_text_has_no_address(visit, server, expect):
    page = visit(server.url + "/")
    page.wait_for_selector(VERDICT)
    page.fill("#text", FRENCH)
    page.fill("#candidate", "fr, it, sr-Latn")
    page.fill("#hint", "French")
    page.keyboard.press("Enter")
    expect(page.locator("#verdicts .bars li")).to_have_count(3)
    page.get_by_role("button", name="bigram").click()
    assert address(page) == "#identify?among=fr,it,sr-Latn&hint=fr&chart=bigram"
    page.get_by_role("link", name="Models").click()
    page.reload()
    page.get_by_role("link", name="Identify").click()
    for _ in range(2):
        expect(page.locator(".spans")).to_have_text(f"French{FRENCH}")
        expect(page.locator(".chosen")).to_have_text(
            ["French ×", "Italian ×", "Serbian (Latin) ×", "French ×"]
        )
        expect(page.locator("#verdicts .bars li")).to_have_count(3)
        expect(page.get_by_role("button", pressed=True)).to_have_text("bigram")
        page.reload()


def test_a_link_carries_the_text_where_no_request_shows_it(visit, server, expect, markup):
    page = visit(server.url + "/")
    page.wait_for_selector(VERDICT)
    text = f"{FRENCH} 100% & #1+2, {markup}"
    page.fill("#text", text)
    page.get_by_text("Copy a link").click()
    expect(page.locator("#link-note")).to_contain_text("holds the text")
    other = visit(server.url + "/#models")
    sent = []
    other.on("request", lambda request: sent.append(request))
    other.goto(page.evaluate("location.href"))
    expect(other.locator(".spans")).to_contain_text(FRENCH)
    expect(other.locator("#text")).to_have_value(text)
    assert any(request.url.endswith("/sketch") for request in sent)
    assert not any("enfants" in f"{request.url} {request.headers}" for request in sent)
    assert address(other) == "#identify"


def test_a_comparison_is_kept_and_has_an_address(visit, server, expect):
    page = visit(server.url + "/#models")
    page.wait_for_selector(".matrix")
    page.get_by_label("First language").select_option("de")
    page.get_by_label("Word model").select_option("fr")
    page.get_by_label("After").fill("je")
    assert address(page) == "#models?compare=de,fr&words=fr"
    page.reload()
    expect(page.locator("#followers")).to_contain_text("suis")
    for tab in page, visit(f"{server.url}/{address(page)}"):
        expect(tab.locator("#heat-maps h3")).to_have_text(["German", "French", "The difference"])
    page.evaluate("location.hash = 'models?compare=it,xx'")
    expect(page.locator("#heat-maps h3")).to_have_text(["Italian", "French", "The difference"])
    expect(page.get_by_role("alert")).to_contain_text("no letter table of “xx”")
