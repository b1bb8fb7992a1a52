"""What the page shows when the server is stopped, slow or refuses."""

FRENCH = "Les enfants jouent dans le jardin jusqu'à la nuit."
VERDICT = ".verdict[data-model=full] .answer"
STALE = "Out of date"


def stop(server):
    server.process.terminate()
    server.process.wait()


def test_results_are_marked_while_the_server_is_stopped_and_then_refreshed(visit, serve, expect):
    server = serve()
    page = visit(server.url + "/#models")
    page.wait_for_selector(".matrix")
    page.get_by_role("link", name="Identify").click()
    page.wait_for_selector(VERDICT)
    stop(server)
    page.fill("#text", FRENCH)
    expect(page.locator("#verdicts")).to_contain_text(STALE)
    expect(page.locator("#evidence").get_by_text(STALE)).to_have_count(3)
    page.get_by_role("link", name="Models").click()
    expect(page.get_by_role("alert")).to_contain_text("does not answer")
    page.get_by_label("First language").select_option("de")
    page.get_by_label("After").fill("thank")
    expect(page.locator("#models-view").get_by_text(STALE)).to_have_count(3)

    serve(port=server.port)
    expect(page.locator("#heat-maps h3").first).to_have_text("German")
    expect(page.locator("#followers .label").first).to_have_text("you")
    expect(page.locator(VERDICT)).to_have_text("French")
    expect(page.get_by_text(STALE)).to_have_count(0)
    expect(page.get_by_role("alert")).to_be_hidden()


def test_a_server_that_returns_with_other_languages_is_noticed(visit, serve, expect):
    server = serve()
    page = visit(server.url + "/")
    page.wait_for_selector(VERDICT)
    stop(server)
    page.fill("#text", FRENCH)
    serve("--languages", "de,fr", port=server.port)
    expect(page.get_by_role("alert")).to_contain_text("Reload the page")


def test_results_are_marked_while_a_reply_is_late(visit, server, expect, hold_back):
    page = visit(server.url + "/")
    page.wait_for_selector(VERDICT)
    release = hold_back(page, "/sketch", FRENCH)
    page.fill("#text", FRENCH)
    expect(page.locator("#verdicts")).to_contain_text(STALE)
    release()
    expect(page.locator(VERDICT)).to_have_text("French")
    expect(page.get_by_text(STALE)).to_have_count(0)


def test_a_busy_server_is_asked_again(visit, server, expect):
    page = visit(server.url + "/")
    page.wait_for_selector(VERDICT)
    page.route("**/sketch", lambda route: route.fulfill(status=503, body="<html>"), times=1)
    page.fill("#text", FRENCH)
    expect(page.locator(VERDICT)).to_have_text("French")
    expect(page.get_by_role("alert")).to_be_hidden()


def test_an_error_stays_in_sight_until_it_is_dismissed(visit, server, expect):
    page = visit(server.url + "/", viewport={"width": 340, "height": 600})
    page.wait_for_selector(VERDICT)
    refusal = {"status": 422, "json": {"detail": "this is refused"}}
    page.route("**/sketch", lambda route: route.fulfill(**refusal), times=1)
    page.fill("#text", "x")
    expect(page.locator("#verdicts")).to_contain_text(STALE)
    page.fill("#text", FRENCH)
    expect(page.locator(VERDICT)).to_have_text("French")
    page.get_by_role("link", name="Models").click()
    page.locator("#followers li").last.scroll_into_view_if_needed()
    expect(page.get_by_text("This is refused")).to_be_in_viewport()
    page.get_by_role("button", name="Dismiss").press("Enter")
    expect(page.get_by_role("alert")).to_be_hidden()
    expect(page.get_by_role("link", name="Models")).to_be_focused()
