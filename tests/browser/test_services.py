"""The parts of the page that rest on a token, on workers, on Claude or on other sites."""

import re

from playwright.sync_api import expect

from tests.support import claude
from tests.support.claude import CRITIQUE, PATH, analysis, refusal, streamed
from tests.support.documents import letter
from tests.support.extraction import invoice
from tests.support.processes import address
from tests.support.sites import held, in_turn


def test_signing_in_and_being_told_that_no_worker_runs(serve, page):
    server = serve("--workers", 0, LIASSE_TOKEN="sésame")
    server.http.post("/api/session", headers={"Authorization": "Bearer sésame".encode()})
    server.upload(letter())
    page.goto(f"{server.url}/#/folders/demo")
    page.get_by_label("Access token").fill("wrong")
    page.keyboard.press("Enter")
    expect(page.get_by_text("This token is wrong")).to_be_visible()
    page.get_by_label("Access token").fill("sésame")
    page.keyboard.press("Enter")
    expect(page.get_by_text("No worker is running")).to_be_visible()

    page.context.clear_cookies()
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    page.get_by_label("Access token").press("Escape")
    page.get_by_role("status").get_by_role("button", name="Sign in").click()
    page.get_by_label("Access token").fill("sésame")
    with page.expect_response(lambda reply: reply.url.endswith("/events") and reply.ok):
        page.keyboard.press("Enter")
    server.http.patch("/api/folders/demo", json={"name": "Renamed by a colleague"})
    expect(page.get_by_role("heading", name="Renamed by a colleague")).to_be_visible()
    page.goto(f"{server.url}/docs")
    contents = page.get_by_role("navigation", name="Contents")
    contents.get_by_text("Search", exact=True).click()
    contents.get_by_role("link", name="Find words").click()
    expect(page.get_by_role("heading", name="GET /api/search")).to_be_in_viewport()
    expect(page.locator(":target")).to_contain_text(f'curl "{server.url}/api/search?q=total"')


def test_the_editor_waits_offers_to_wait_on_and_shows_a_difference(serve, site, gate, open_page):
    site.pages[PATH] = held(gate, streamed(CRITIQUE))
    page = open_page(locale="fr-FR")
    page.clock.install()
    page.goto(f"{serve('--ai-max-chars', 30, **claude.variables(site)).url}/#/editor")
    text, rest = page.get_by_role("textbox", name="Texte"), "\n\nCordialement, Octave"
    page.get_by_role("button", name="Analyser et proposer").click()
    assert text.evaluate("text => text.validationMessage") == "Remplissez ce champ."
    text.fill(f"salut, voici ta facture.{rest}")
    page.route("**/poll?*", lambda route: route.abort(), times=1)
    with page.expect_event("requestfailed"):
        page.get_by_role("button", name="Analyser et proposer").click()
    with page.expect_response("**/poll?*"):
        expect(page.get_by_text("En cours…")).to_be_visible()
    page.clock.fast_forward(121_000)
    page.get_by_role("button", name="Continuer d’attendre").click()
    gate.set()
    expect(page.get_by_text(CRITIQUE["critique"])).to_be_visible()
    expect(page.locator("del")).to_have_text(["salut,", "ta"])
    page.get_by_role("button", name="Accepter").click()
    expect(text).to_have_value(CRITIQUE["rewrite"] + rest)
    page.get_by_role("button", name="Reprendre ce texte").click()
    expect(text).to_have_value(f"salut, voici ta facture.{rest}")


def test_without_a_key_the_editor_explains_and_keeps_a_replaced_draft(server, page):
    server.read(letter())
    page.goto(f"{server.url}/#/editor")
    text = page.get_by_role("textbox", name="Text", exact=True)
    text.fill("An hour's work")
    page.goto(f"{server.url}/#{address(letter()).removeprefix('/api')}")
    page.get_by_role("button", name="Open in the editor").click()
    expect(page.get_by_text("Claude is not set up")).to_be_visible()
    assert "notaire" in text.input_value()
    page.reload()
    page.get_by_role("button", name="Go back to this text").click()
    expect(text).to_have_value("An hour's work")


def test_a_download_is_analysed_only_once_the_reader_agrees(serve, site, page):
    failure = refusal(401, "authentication_error")
    answers = in_turn(failure, failure, streamed(analysis(total="1000.00")))
    site.pages = {"/roof.txt": invoice().encode(), PATH: answers}
    server = serve("--allow-hosts", site.host, **claude.variables(site))
    server.http.post("/api/folders", json={"name": "Vente", "folderHash": "demo"})
    page.goto(f"{server.url}/#/folders/demo")
    page.get_by_role("button", name="Add from the web").click()
    page.get_by_label("Web addresses").fill(f"{site.url}/roof.txt\noops")
    page.get_by_role("button", name="Download").click()
    expect(page.get_by_text("(line 2)")).to_be_visible()
    page.keyboard.press("Escape")
    page.get_by_role("link", name="roof.txt").click()
    page.get_by_role("button", name="Analyse this document").click()
    expect(page.get_by_text("will be sent to Anthropic")).to_be_visible()
    assert site.requests_to(PATH) == []
    for _ in ("first", "second"):
        with page.expect_response("**/analysis"):
            page.get_by_role("button", name="Send").click()
        expect(page.get_by_role("dialog")).to_be_hidden()
        expect(page.get_by_text(re.compile("Asked at .* refused the"))).to_be_visible()
        page.get_by_role("button", name="Analyse this document").click()
    page.get_by_role("button", name="Send").click()
    expect(page.get_by_text("Une facture de toiture.")).to_be_visible()
    expect(page.get_by_text("not found in the document")).to_have_count(1)
    expect(page.get_by_text("Total: Claude reads another value, €1,000.00")).to_be_visible()
    page.get_by_role("textbox", name="Total", exact=True).fill("1100")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Differs from the value in use: €1,100.00")).to_be_visible()
    expect(page.get_by_text("Claude reads another value")).to_be_hidden()


def test_a_feed_is_added_and_removed(server, site, page):
    server.http.post("/api/folders", json={"name": "Veille", "folderHash": "demo"})
    page.goto(f"{server.url}/#/folders/demo")
    server.logged("worker started")

    def open_feeds():
        page.get_by_text("More", exact=True).click()
        page.get_by_role("button", name="RSS feeds").click()

    open_feeds()
    page.get_by_label("Address of an RSS").fill(f"{site.url}/feed")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("on a private network")
    page.keyboard.press("Escape")
    server.http.post("/api/folders/demo/feeds?wait=0", json={"url": f"{site.url}/feed"})
    server.settled()
    open_feeds()
    expect(page.get_by_role("listitem").get_by_text("on a private network")).to_be_visible()
    page.get_by_role("button", name="Unsubscribe").click()
    expect(page.get_by_role("dialog").get_by_text(site.url)).to_be_hidden()
