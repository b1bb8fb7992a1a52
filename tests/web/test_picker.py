import re

import pytest

CHIPS = "#candidates button"


@pytest.fixture
def page(visit, server):
    opened = visit(server.url + "/#identify?text=la+casa")
    opened.wait_for_selector(".verdict")
    return opened


def test_a_list_is_applied_by_tab(page, expect):
    page.locator("#candidate").press_sequentially("Spanish, Portuguese")
    page.keyboard.press("Tab")
    expect(page.locator(".bars .label")).to_have_count(2)
    assert {*page.locator(".bars .label").all_inner_texts()} == {"Spanish", "Portuguese"}
    expect(page.locator("#hint")).to_be_focused()


def test_languages_are_found_by_any_name_or_code(page, expect):
    meanings = {
        "Norwegian": ["Norwegian Bokmål", "Norwegian Nynorsk"],
        "bokmal": ["Norwegian Bokmål"],
        "Maori": ["Māori"],
        "k'iche": ["Kʼicheʼ"],
        "Farsi; Deutsch and portug": ["Persian", "German", "Portuguese"],
        "Spanish or Italian": ["Spanish", "Italian"],
        "English/French + Dutch": ["English", "French", "Dutch"],
        "Polish Czech": ["Polish", "Czech"],
        "en fra ger": ["English", "French", "German"],
        "eng_Latn, sr-Latn": ["English (Latin)", "Serbian (Latin)"],
        "Ga, ga": ["Ga", "Irish"],
        "traditional chinese": ["Traditional Chinese"],
    }
    for typed, names in meanings.items():
        page.fill("#candidate", typed)
        page.press("#candidate", "Enter")
        expect(page.locator(CHIPS)).to_have_text([f"{name} ×" for name in names])
        for _ in names:
            page.locator(CHIPS).first.press("Space")


def test_a_macrolanguage_lists_and_covers_its_members(page, expect):
    page.fill("#candidate", "serbo croatian")
    expect(page.get_by_role("option")).to_contain_text(
        ["Serbo-Croatian", "Bosnian", "Croatian", "Serbian"]
    )
    page.get_by_role("option").first.click()
    expect(page.locator(".bars .label")).to_have_count(3)
    assert {*page.locator(".bars .label").all_inner_texts()} == {"Bosnian", "Croatian", "Serbian"}


def test_the_list_is_worked_by_keys(page, expect):
    page.fill("#candidate", "Italian, norw")
    page.keyboard.press("Escape")
    expect(page.get_by_role("listbox")).to_be_hidden()
    for key in ["ArrowDown"] * 3:
        page.keyboard.press(key)
    expect(page.get_by_role("option", selected=True)).to_contain_text("Nynorsk")
    page.keyboard.press("Enter")
    expect(page.locator(CHIPS)).to_have_text(["Italian ×", "Norwegian Nynorsk ×"])
    page.get_by_role("button", name="Remove Norwegian").click()
    expect(page.locator(".bars .label")).to_have_text(["Italian"])
    expect(page.locator("#candidate")).to_be_focused()


@pytest.mark.parametrize(
    ("typed", "objection"),
    [
        ("Atlantean", "no such language"),
        ("no French", "did you mean French"),
        ("Portugese", "did you mean Portuguese"),
        ("northern", r"did you mean Northern .+ \d+ more"),
    ],
)
def test_what_is_unclear_stays_with_its_reason_and_the_rest_is_applied(
    page, expect, typed, objection
):
    page.fill("#candidate", f"French, {typed}")
    page.fill("#text", "la maison")
    expect(page.locator(".bars .label")).to_have_text(["French"])
    expect(page.get_by_role("alert")).to_have_text(re.compile(f"{typed}.*not applied.*{objection}"))
    expect(page.locator("#candidate")).to_have_value(typed)
    page.fill("#candidate", "")
    expect(page.get_by_role("alert")).to_be_hidden()


def test_every_language_is_offered_and_every_offer_is_taken(client):
    known = client.get("/languages").json()
    tags = sorted({tag for choice in known["choices"] for tag in choice["tags"]})
    assert {*known["full"]} < {*tags}
    assert client.post("/detect", json={"text": "a", "languages": tags}).status_code == 200
