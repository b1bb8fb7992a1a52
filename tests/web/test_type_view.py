import pytest


@pytest.fixture
def page(visit, server):
    opened = visit(server.url + "/#type")
    opened.wait_for_selector("#suggestions button:enabled")
    return opened


def tap(page, *keys):
    for key in keys:
        page.locator("#keyboard").get_by_role("button", name=key, exact=True).click()


def offer(page, word):
    return page.locator("#suggestions button", has=page.get_by_text(word, exact=True))


def test_the_on_screen_keyboard_types_everything(page, expect):
    tap(
        page,
        "shift",
        "O",
        "k",
        "x",
        "backspace",
        ",",
        "space",
        "7",
        "éàç accents",
        "é",
        "shift",
        "Ç",
    )
    tap(
        page,
        "#+= symbols",
        "€",
        "abc letters",
        "enter",
        "shift",
        "shift",
        "A",
        "B",
        "caps lock",
        "c",
    )
    expect(page.locator("#draft")).to_have_value("Ok, 7éÇ€\nABc")
    expect(page.locator("#draft")).to_be_focused()
    expect(page.locator("#savings")).to_have_text("0 keystrokes saved of 14 (0%)")


def test_a_click_takes_a_suggestion_and_the_saving_is_counted(page, expect):
    page.keyboard.type("thank you very ")
    expect(offer(page, "much")).to_contain_text("next word")
    offer(page, "much").click()
    expect(page.locator("#draft")).to_have_value("thank you very much ")
    expect(page.locator("#savings")).to_have_text("4 keystrokes saved of 20 (20%)")
    page.keyboard.press("Control+z")
    expect(page.locator("#draft")).not_to_have_value("thank you very much ")


def test_a_shortcut_takes_a_correction(page, expect):
    page.keyboard.insert_text("for the fisrt")
    expect(offer(page, "first")).to_contain_text("correction")
    page.keyboard.press(offer(page, "first").locator("kbd").inner_text())
    expect(page.locator("#draft")).to_have_value("for the first ")


def test_a_word_is_completed_in_the_middle_of_the_text(page, expect):
    page.keyboard.insert_text("🙂 thank you very muhc for it")
    page.locator("#draft").evaluate("field => field.setSelectionRange(20, 20)")
    offer(page, "much").click()
    expect(page.locator("#draft")).to_have_value("🙂 thank you very much for it")


def test_the_keys_work_without_a_mouse(page, expect):
    for _ in range(5):  # Past "Clear and forget" and the suggestions.
        page.keyboard.press("Tab")
    for key in ["Enter", "ArrowRight", "Space", "ArrowDown", "ArrowDown", "ArrowLeft", "Enter"]:
        page.keyboard.press(key)
    for key in ["ArrowUp", "Enter"]:
        page.keyboard.press(key)
    expect(page.locator("#draft")).to_have_value("qwA")


def test_the_language_follows_the_writer_until_it_is_fixed(page, expect):
    page.keyboard.type("Thank you for the letter. Je suis très content de vous ")
    expect(page.locator("#typing-language")).to_have_text("French")
    page.get_by_label("Language", exact=True).select_option("it")
    page.locator("#draft").press_sequentially("voir, et je vous remercie. ")
    expect(page.locator("#typing-language")).to_have_text("Italian")


@pytest.mark.chromium_only
def test_it_learns_for_one_tab_until_told_to_forget(page, expect, visit, server):
    def is_offered(tab):
        with tab.expect_response(
            lambda reply: "saw Zorb" in (reply.request.post_data or "")
        ) as reply:
            tab.locator("#draft").focus()
            tab.keyboard.insert_text("Then I saw Zorb")
        return "Zorblax" in reply.value.text()

    with page.expect_response("**/learn"):
        page.keyboard.type("We have met Zorblax. ")
    assert is_offered(page)
    other = visit(server.url + "/#type")
    other.wait_for_selector("#suggestions button:enabled")
    assert not is_offered(other)
    page.get_by_text("Clear and forget").click()
    expect(page.locator("#draft")).to_have_value("")
    assert not is_offered(page)


@pytest.mark.chromium_only
def test_each_sentence_is_learned_once(page, expect):
    lessons = []
    page.on("request", lambda sent: sent.url.endswith("/learn") and lessons.append(sent))
    for sentence in ["One day we left. ", "It was cold! "]:
        with page.expect_response("**/learn"):
            page.keyboard.type(sentence)
    for key in ["Home", "End"]:
        with page.expect_response("**/suggest"):
            page.keyboard.press(key)
    with page.expect_response("**/learn"):
        page.keyboard.type("So\n")
    taught = [lesson.post_data_json["text"] for lesson in lessons]
    assert taught == ["One day we left. ", "It was cold! ", "So\n"]


@pytest.mark.chromium_only
def test_an_expired_session_is_replaced(page, expect, server):
    with page.expect_request("**/suggest") as sent:
        page.keyboard.type("t")
    page.request.delete(f"{server.url}/sessions/{sent.value.post_data_json['session']}")
    page.keyboard.type("hank you very ")
    expect(offer(page, "much")).to_contain_text("next word")
    expect(page.get_by_role("alert")).to_be_hidden()


def test_a_late_reply_does_not_replace_a_newer(page, expect, hold_back):
    release = hold_back(page, "/suggest", "x")
    with page.expect_request("**/suggest"):
        page.fill("#draft", "x")
    page.fill("#draft", "thank you very ")
    expect(offer(page, "much")).to_be_visible()
    release()
    assert offer(page, "much").is_visible()
