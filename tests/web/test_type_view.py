import re

import pytest


class Typist:
    def __init__(self, page, expect):
        self.page, self._expect = page, expect

    def offer(self, word):
        return offer(self.page, word)

    def write(self, keys):
        """Type key by key. A word in square brackets is a suggestion to take."""
        for place, part in enumerate(re.split(r"[][]", keys)):
            if place % 2:
                self.wait()
                assert part in self.page.locator("#suggestions bdi").all_inner_texts()
                self.offer(part).click()
            else:
                self.page.keyboard.type(part)

    def wait(self):
        """Until the page has heard of the cursor's last move, and shows the answer."""
        self.page.evaluate("new Promise(requestAnimationFrame)")
        self.page.wait_for_selector("#suggestions[aria-busy=false]", state="attached")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def expect(self, text):
        self._expect(self.page.locator("#draft")).to_have_value(text)


@pytest.fixture
def open_typist(visit, expect):
    def open_view(server, **options):
        page = visit(server.url + "/#type", **options)
        page.wait_for_selector("#suggestions button:enabled")
        return Typist(page, expect)

    return open_view


@pytest.fixture
def typist(open_typist, server):
    return open_typist(server)


@pytest.fixture
def page(typist):
    return typist.page


def tap(page, *keys):
    for key in keys:
        page.locator("#keyboard").get_by_role("button", name=key, exact=True).click()


def offer(page, word):
    return page.locator("#suggestions button", has=page.get_by_text(word, exact=True))


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        (
            "Hi Sam, I will definately[definitely] recieve[receive] teh[the] parcel "
            "nextweek[next week]. i dont[don't] know why, becuase[because] it is late!",
            "Hi Sam, I will definitely receive the parcel next week. i don't know why, because "
            "it is late!",
        ),
        (
            "Good eveni[evening]. than[Thank]you very [much]!\nSee you tomor[tomorrow]\nBye",
            "Good evening. Thank you very much!\nSee you tomorrow\nBye",
        ),
        (
            "It is my frien[friend]'s 4th (and la[last]) try, at 11pm for $75... realy[really]?!",
            "It is my friend's 4th (and last) try, at 11pm for $75... really?! ",
        ),
        (
            'She said "thank you very [much]"[and]so 50%[of]it was fine 🙂 tod[today].',
            'She said "thank you very much" and so 50% of it was fine 🙂 today. ',
        ),
        (
            "Je suis tres[très] content de vous voir aujourdhui[aujourd'hui]! Il dit « merci "
            "beauc[beaucoup]» et vous, comment allez-vo[allez-vous]? Voici l'hom[l'homme], enfin.",
            "Je suis très content de vous voir aujourd'hui ! Il dit « merci beaucoup » et vous, "
            "comment allez-vous ? Voici l'homme, enfin.",
        ),
        (
            "muchas gracias por [su]ayu[ayuda], yo tambien[también].",
            "muchas gracias por su ayuda, yo también. ",
        ),
        pytest.param(
            "Vielen Dank fuer[für] die Nachricht, ich möchte „gerne komm[kommen]“ und "
            "moechte[möchte]»gerne komm[kommen]« sagen",
            "Vielen Dank für die Nachricht, ich möchte „gerne kommen“ und "
            "möchte »gerne kommen« sagen",
            # In Firefox, Playwright writes these marks into the field without pressing a key.
            marks=pytest.mark.chromium_only,
        ),
    ],
    ids=["typos", "sentences", "marks", "quotes", "french", "spanish", "german"],
)
def test_a_whole_message(typist, keys, text):
    typist.write(keys)
    typist.expect(text)


@pytest.mark.parametrize(
    ("text", "back", "keys", "result"),
    [
        ("What a evening", 7, "won[wonderful]", "What a wonderful evening"),
        ("I will recieve, then go", 9, "[receive]", "I will receive, then go"),
        ("I will recieve, then go", 9, "[receive] it", "I will receive it, then go"),
        ("I will recieve the box", 8, "[receive]all", "I will receive all the box"),
        ("Thank you vrey, Sam", 5, "[very][much]", "Thank you very much, Sam"),
        ("I really don't know", 7, "[don't]", "I really don't know"),
    ],
)
def test_going_back_into_a_message(typist, text, back, keys, result):
    typist.write(text)
    typist.press(*["ArrowLeft"] * back)
    typist.write(keys)
    typist.expect(result)


@pytest.mark.parametrize("selected", ["recieve", "recieve,", "recieve, "])
def test_a_selected_typo_is_corrected(typist, selected):
    typist.write("I will recieve, then go")
    typist.press("Home", *["ArrowRight"] * 7, *["Shift+ArrowRight"] * len(selected))
    typist.write("[receive]")
    typist.expect("I will receive, then go")


def test_nothing_is_offered_in_place_of_several_words(typist, expect):
    typist.write("I will go")
    typist.press("Control+a")
    expect(typist.page.locator("#suggestions button:enabled")).to_have_count(0)


def test_the_on_screen_keyboard_types_everything(page, expect):
    tap(
        page,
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
    for _ in range(4):  # Past the suggestions.
        page.keyboard.press("Tab")
    for key in ["Enter", "ArrowRight", "Space", "ArrowDown", "ArrowDown", "ArrowLeft", "Enter"]:
        page.keyboard.press(key)
    for key in ["ArrowUp", "Enter"]:
        page.keyboard.press(key)
    expect(page.locator("#draft")).to_have_value("QwA")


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
def test_each_sentence_is_learned_once(page, typist):
    lessons = []
    page.on("request", lambda sent: sent.url.endswith("/learn") and lessons.append(sent))
    for sentence in ["One day we left. ", "It was cold! "]:
        with page.expect_response("**/learn"):
            page.keyboard.type(sentence)
    for key in ["Home", "End"]:
        typist.press(key)
        typist.wait()
    with page.expect_response("**/learn"):
        page.keyboard.type("So\n")
    taught = [lesson.post_data_json["text"] for lesson in lessons]
    assert taught == ["One day we left.", "It was cold!", "So"]


@pytest.mark.chromium_only
def test_an_expired_session_is_replaced(page, expect, server):
    with page.expect_response("**/learn"):
        page.keyboard.type("We have met Zorblax. ")
    with page.expect_request("**/suggest") as sent:
        page.keyboard.type("T")
    page.request.delete(f"{server.url}/sessions/{sent.value.post_data_json['session']}")
    page.keyboard.type("hank you very ")
    expect(offer(page, "much")).to_contain_text("next word")
    page.keyboard.type("much, Zo")
    expect(offer(page, "Zorblax")).to_be_visible()
    expect(page.get_by_role("alert")).to_be_hidden()


def test_a_late_reply_does_not_replace_a_newer(page, expect, hold_back):
    release = hold_back(page, "/suggest", "x")
    with page.expect_request("**/suggest"):
        page.fill("#draft", "x")
    page.fill("#draft", "thank you very ")
    expect(offer(page, "much")).to_be_visible()
    release()
    assert offer(page, "much").is_visible()


def test_the_keyboard_starts_each_sentence_with_a_capital(page, expect):
    tap(page, "H", "i", "space", "shift", "M", "r", ".", "space", "x", ".", "space", "O", "k")
    tap(page, "?", "space", "shift", "n", "o", "enter", "Y")
    expect(page.locator("#draft")).to_have_value("Hi Mr. x. Ok? no\nY")


def test_backspace_repeats_while_it_is_held(page, expect):
    page.keyboard.insert_text("Keep. " + "x" * 300)
    page.get_by_role("button", name="backspace").hover()
    page.mouse.down()
    expect(page.locator("#draft")).to_have_value(re.compile(r"^Keep\. x{1,290}$"))
    page.mouse.up()
    left = page.input_value("#draft")
    page.wait_for_timeout(300)  # For it to go on in, wrongly.
    tap(page, "backspace")
    assert page.input_value("#draft") == left[:-1]


def test_the_keys_of_a_phone_never_move(open_typist, server, expect):
    typist = open_typist(server, viewport={"width": 340, "height": 700})
    board = typist.page.locator("#keyboard")
    place = board.bounding_box()
    typist.write("Thank you very [much]for the wonderf[wonderful]lett[letter]. ")
    assert board.bounding_box() == place
    typist.write("Dziękuję bardzo za twój ")
    expect(typist.page.locator("#no-model")).to_have_text("There is no word model for Polish.")
    expect(typist.page.locator("#typing-language")).to_have_text("Polish")
    expect(typist.page.locator("#suggestions button:enabled")).to_have_count(0)
    assert board.bounding_box() == place


def test_what_is_undone_is_not_counted_as_saved(typist, expect):
    savings = typist.page.locator("#savings")
    typist.write("thank you very [much]")
    expect(savings).to_contain_text("4 keystrokes saved")
    typist.press("Control+z")
    expect(savings).to_contain_text("0 keystrokes saved")
    typist.press("Control+Shift+z")
    expect(savings).to_contain_text("4 keystrokes saved")
    typist.press("End", "Backspace", "Backspace", "Backspace")
    expect(savings).to_contain_text("2 keystrokes saved")
    typist.press("Home", "O", "h", "Space")
    expect(savings).to_contain_text("2 keystrokes saved")


def test_the_draft_and_its_lessons_outlive_a_reload_and_the_api_page(typist, expect):
    page = typist.page
    typist.write("We have met Zorblax. Thank you very [much]for ")
    page.reload()
    typist.expect("We have met Zorblax. Thank you very much for ")
    expect(page.locator("#savings")).to_contain_text("4 keystrokes saved")
    page.get_by_role("link", name="API").click()
    page.get_by_role("link", name="Type").click()
    page.wait_for_selector("#suggestions button:enabled")
    typist.write("Zo[Zorblax].")
    typist.expect("We have met Zorblax. Thank you very much for Zorblax. ")


def test_tab_and_a_space_erase_nothing(typist):
    typist.write("Thank you very ")
    typist.offer("much").wait_for()
    typist.press("Tab", "Space")
    typist.expect("Thank you very much ")


@pytest.mark.parametrize("by_key", [True, False])
def test_clearing_can_be_undone(typist, by_key):
    typist.write("We have met Zorblax. ")
    typist.press("Control+a", "Backspace")
    typist.write("Then I saw ")
    typist.page.get_by_text("Clear and forget").click()
    typist.expect("")
    if by_key:
        typist.press("Control+z")
    else:
        typist.page.get_by_text("Bring it back").click()
    typist.write("Zo[Zorblax]")
    typist.expect("Then I saw Zorblax ")


def test_what_is_cleared_stays_gone_after_a_reload(typist):
    typist.write("We have met Zorblax. ")
    typist.page.get_by_text("Clear and forget").click()
    assert "Zorblax" not in typist.page.evaluate("JSON.stringify(sessionStorage)")
    typist.page.reload()
    typist.expect("")


def test_a_server_that_stops_and_starts_again(open_typist, serve, expect):
    server = serve()
    typist = open_typist(server, viewport={"width": 360, "height": 640})
    page = typist.page
    typist.write("We have met Zorblax. Thank you very ")
    typist.offer("much").wait_for()
    server.process.terminate()
    server.process.wait()
    typist.write("kindly")
    expect(page.get_by_role("alert")).to_be_visible()
    banner, keys = page.get_by_role("alert").bounding_box(), page.locator(".board").bounding_box()
    assert banner["y"] + banner["height"] <= keys["y"]
    expect(page.locator("#suggestions button:enabled")).to_have_count(0)
    typist.press("Alt+1")
    serve(port=server.port)
    typist.write(", Zo[Zorblax]!")
    typist.expect("We have met Zorblax. Thank you very kindly, Zorblax! ")
    expect(page.get_by_role("alert")).to_be_hidden()


def test_a_suggestion_that_is_behind_replaces_no_other_word(typist):
    typist.write("thank you very ")
    typist.offer("much").wait_for()
    typist.page.route("**/suggest", lambda route: None)  # No more answers come.
    typist.write("kind")
    typist.offer("much").click()
    typist.expect("thank you very kind")
    typist.press(*["Backspace"] * 4)
    typist.write("mu")
    typist.offer("much").click()
    typist.expect("thank you very much ")


def test_a_corrected_sentence_replaces_what_it_taught(typist, expect):
    typist.write("We have met Zorblux. ")
    typist.press(*["Backspace"] * 4)
    typist.write("ax. Then I saw Zorb")
    expect(typist.offer("Zorblax")).to_be_visible()
    expect(typist.offer("Zorblux")).to_have_count(0)
