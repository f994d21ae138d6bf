"""The page's clock is the test's, so that no rule depends on the machine's speed."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import choose
from tests.support.documents import letter, scan
from tests.support.extraction import invoice
from tests.support.processes import address
from tests.support.waiting import until


def polls_of(page):
    polls = []
    page.on("console", lambda said: said.type == "debug" and polls.append(said.text))
    return polls


@pytest.fixture
def advance(page):
    page.clock.install(time=0)
    page.clock.pause_at(1)

    def run(seconds):
        for _ in range(seconds):
            page.clock.run_for(1000)
            until(lambda: not page.evaluate("window.asking"))

    page.add_init_script("""
        const real = fetch;
        window.asking = 0;
        window.fetch = async (...given) => {
            asking++;
            try { const reply = await real(...given); await reply.clone().text(); return reply; }
            finally { asking--; }
        };""")
    return run


def test_it_polls_every_five_seconds_while_something_is_pending(serve, faulty_ocr, page, advance):
    server, polls = serve(**faulty_ocr.variables), polls_of(page)
    server.upload(scan("First", "Wait"), "deed.tiff")
    until(lambda: server.listing()["pending"][0]["pagesDone"])
    page.route("**/events", lambda route: route.abort())
    page.goto(f"{server.url}/#/folders/demo")
    expect(page.get_by_text("deed.tiff")).to_be_visible()
    advance(16)
    assert len(polls) == 4
    expect(page.get_by_text("Page 2 of 2")).to_be_visible()

    page.get_by_role("link", name="Folders").click()
    expect(page.get_by_role("button", name="New folder")).to_be_visible()
    advance(11)
    assert len(polls) == 4

    server.http.post("/api/folders", json={"name": "Made meanwhile"})
    advance(6)
    expect(page.get_by_role("link", name="Made meanwhile")).to_be_visible()

    page.go_back()
    expect(page.get_by_text("deed.tiff")).to_be_visible()
    faulty_ocr.open_gate()
    server.settled()
    advance(6)
    expect(page.get_by_role("link", name="deed.tiff")).to_be_visible()
    advance(11)
    assert len(polls) == 6


def test_an_event_makes_it_ask_sooner(serve, page):
    server = serve("--poll-interval", 3600)
    server.read(letter())
    polls = polls_of(page)
    with page.expect_console_message(lambda _: len(polls) == 2):  # Once the stream is open.
        page.goto(f"{server.url}/#/folders/demo")
    server.upload(letter("Pièce 2, du 3 mai 2025"), "later.pdf")
    expect(page.get_by_role("link", name="later.pdf")).to_be_visible()


def test_a_restart_loses_nothing_that_was_being_typed_or_added(serve, page):
    server = serve("--poll-interval", 0.2)
    server.read(content := invoice().encode())
    page.goto(f"{server.url}/#/folders/demo")
    expect(page.get_by_role("link", name="scan.pdf")).to_be_visible()
    page.route(
        "**/extract?*", lambda route: route.fulfill(status=503, headers={"Retry-After": "1"})
    )
    choose(page, {"late.txt": b"Bonjour"})
    expect(page.get_by_text("Will be sent once the server answers")).to_be_visible()
    page.get_by_role("link", name="scan.pdf").click()
    expect(page.get_by_role("link", name="1 file not sent yet")).to_be_visible()
    assert not page.evaluate("dispatchEvent(new Event('beforeunload', {cancelable: true}))")
    page.get_by_role("textbox", name="Seller", exact=True).fill("Quillard et fils")
    server.kill()
    page.unroute("**/extract?*")
    expect(page.get_by_text("The server is not answering")).to_be_visible()
    server = serve("--port", server.url.rpartition(":")[2])
    expect(page.get_by_text("The server is not answering")).to_be_hidden()
    page.keyboard.press("Enter")
    expect(page.get_by_text("corrected by hand")).to_be_visible()
    assert (
        server.http.get(address(content)).json()["fields"]["seller"]["value"] == "Quillard et fils"
    )
    page.go_back()
    expect(page.get_by_role("cell", name="Quillard et fils")).to_be_visible()
    expect(page.get_by_role("link", name="late.txt")).to_be_visible()
