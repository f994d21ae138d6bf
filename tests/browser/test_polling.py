from playwright.sync_api import expect

from tests.support.documents import scan


def test_the_page_polls_while_something_is_pending_and_then_stops(serve, moody, page):
    server, polls = serve("--poll-interval", 0.2, **moody.variables), []
    page.on("console", lambda message: message.type == "debug" and polls.append(message.text))
    page.goto(server.url)
    page.get_by_label("Folder name").fill("Vente")
    page.get_by_role("button", name="Create").click()
    file = {"name": "<b>deed.tiff", "mimeType": "image/tiff", "buffer": scan("Wait")}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.get_by_text("<b>deed.tiff: running")).to_be_visible()

    page.go_back()
    page.get_by_role("link", name="Vente").wait_for()
    before = len(polls)
    page.wait_for_timeout(1000)
    assert len(polls) == before

    page.go_forward()
    moody.open_gate()
    expect(page.get_by_text("made for a test")).to_be_visible()
    before = len(polls)
    page.wait_for_timeout(1000)
    assert len(polls) == before > 1
