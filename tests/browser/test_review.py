"""Checking papers as a bookkeeper does. A bill with no date is always one to check."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.documents import pdf
from tests.support.extraction import invoice
from tests.support.processes import address


def undated(number, seller="Toitures Quillard SAS"):
    text = invoice(number).replace("Date : 14/03/2025\n", "")
    return text.replace("Toitures Quillard SAS", seller).encode()


def value(page, name):
    return page.get_by_role("textbox", name=name, exact=True)


def papers(server, content):
    server.settled()  # What one paper teaches has the others extracted again.
    return server.http.get(address(content)).json()["papers"]


def open_document(server, page, content):
    server.read(content)
    with page.expect_response("**/words"):
        page.goto(f"{server.url}/#{address(content).removeprefix('/api')}")
    expect(page.locator(".transcript span").first).to_be_attached()
    page.locator(".sheet img").evaluate("image => image.decode()")


def saved(page):
    return page.expect_response(lambda reply: reply.request.method in {"PATCH", "PUT"})


def middle_of(server, page, content, text):
    """Where that word of the first page is on the screen."""
    words = server.http.get(f"{address(content)}/pages/1/words").json()["words"]
    left, top, right, bottom = next(word["box"] for word in words if word["text"] == text)
    sheet = page.locator(".sheet").bounding_box()
    return (
        sheet["x"] + sheet["width"] * (left + right) / 2,
        sheet["y"] + sheet["height"] * (top + bottom) / 2,
    )


def test_the_review_keeps_its_order_and_an_approval_is_undone(server, page):
    bills = {f"{name}.txt": undated(f"F-{name}1") for name in "abc"}
    for name, content in bills.items():
        server.read(content, name)
    page.goto(f"{server.url}/#/folders/demo")
    page.get_by_role("button", name="Document").click()
    page.get_by_role("button", name="Date").click()
    order = page.locator("tbody bdi").all_text_contents()
    page.get_by_role("button", name="3 to check").click()

    for rank, (name, typed) in enumerate(
        zip(order, ["030826", "020826", "010826"], strict=True), 1
    ):
        expect(page.get_by_role("heading", name=name)).to_be_visible()
        expect(page.get_by_text(f"{rank} of 3")).to_be_visible()
        value(page, "Date").fill(typed)
        page.keyboard.press("Control+Enter")
    expect(page.get_by_text("Nothing is left to check")).to_be_visible()
    expect(page.locator("td.review")).to_contain_text(["Approved"] * 3)
    assert papers(server, bills[order[2]])[0]["fields"]["date"]["value"] == "2026-08-01"

    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("heading", name=order[2])).to_be_visible()
    assert papers(server, bills[order[2]])[0]["review"] != "approved"


def test_enter_goes_through_the_doubts_and_an_arrow_takes_an_alternative(server, page):
    text = invoice().replace("Date : 14/03/2025", "14/03/2025\n18/03/2025")
    text = text.replace("Facture n° F-2031-07", "Facture")
    (read,) = server.read(content := text.encode())["papers"]
    assert read["doubts"][:2] == ["number", "date"]
    other = read["fields"]["date"]["alternatives"][0]
    page.goto(f"{server.url}/#/folders/demo")
    page.get_by_role("button", name="1 to check").click()
    expect(value(page, "Number")).to_be_focused()
    page.keyboard.type("F-77\n")

    expect(value(page, "Date")).to_be_focused()
    expect(value(page, "Date")).to_have_accessible_description(re.compile("^Not sure"))
    expect(value(page, "Total")).to_have_accessible_description("amounts add up")
    page.keyboard.press("ArrowDown")
    top = page.locator(".light").evaluate("light => parseFloat(light.style.top) / 100")
    assert top == pytest.approx(other["box"][1])
    for name in read["doubts"][1:]:
        expect(page.locator(f"#field-{name}")).to_be_focused()
        page.keyboard.press("Enter")
    expect(page.get_by_text("Nothing is left to check")).to_be_visible()
    (paper,) = papers(server, content)
    assert (paper["review"], paper["fields"]["number"]["value"]) == ("approved", "F-77")
    assert paper["fields"]["date"]["value"] == other["value"]


def test_words_on_the_page_fill_a_value_and_give_its_place(server, page):
    open_document(server, page, content := invoice().encode())
    value(page, "Amount due").click()
    page.mouse.click(*middle_of(server, page, content, "000,00"))
    expect(value(page, "Amount due")).to_have_value("1000.00")

    value(page, "Buyer").click()
    page.mouse.click(*middle_of(server, page, content, "impasse"))
    page.keyboard.down("Shift")
    page.mouse.click(*middle_of(server, page, content, "Lilas"))
    page.keyboard.up("Shift")
    expect(value(page, "Buyer")).to_have_value("impasse des Lilas")
    page.mouse.move(*middle_of(server, page, content, "Monsieur"))
    page.mouse.down()
    page.mouse.move(*middle_of(server, page, content, "Octave"), steps=3)
    page.mouse.up()
    page.keyboard.press("Enter")
    expect(page.get_by_text("corrected by hand")).to_have_count(2)

    fields = papers(server, content)[0]["fields"]
    words = server.http.get(f"{address(content)}/pages/1/words").json()["words"]
    first, last = (word["box"] for word in words if word["text"] in {"Monsieur", "Octave"})
    assert (fields["amountDue"]["value"], fields["buyer"]["value"]) == (
        "1000.00",
        "Monsieur Octave",
    )
    assert fields["buyer"]["box"] == pytest.approx([*first[:2], *last[2:]], abs=0.002)


@pytest.mark.parametrize(
    ("locale", "label", "meant"),
    [("en-GB", "Total", "630000.00"), ("fr-FR", "Total TTC", "630.00")],
)
def test_typing_replaces_the_value_in_the_readers_language(server, open_page, locale, label, meant):
    open_document(server, page := open_page(locale=locale), content := invoice().encode())
    value(page, label).click()
    page.keyboard.type("630,000")
    with saved(page):
        page.keyboard.press("Tab")
    assert papers(server, content)[0]["fields"]["total"]["value"] == meant


def test_an_edit_outlasts_news_from_the_server_and_is_not_left_unasked(server, page):
    open_document(server, page, content := invoice().encode())
    value(page, "Date").fill("soon")
    server.http.patch(f"{address(content)}/fields", json={"number": "Z-9", "date": "2020-01-02"})
    expect(value(page, "Number")).to_have_value("Z-9")
    expect(value(page, "Date")).to_have_value("soon")

    here = page.url
    page.once("dialog", lambda question: question.dismiss())
    with page.expect_event("dialog"):
        page.locator("a.back").click()
    expect(page).to_have_url(here)
    expect(page.get_by_text("Date must be a date")).to_be_visible()
    expect(value(page, "Date")).to_be_focused()
    page.keyboard.press("Escape")
    expect(value(page, "Date")).to_have_value("2020-01-02")

    for theirs, choice, kept in [("A-1", "Drop mine", "A-1"), ("A-2", "Save mine instead", "B")]:
        value(page, "Number").fill("B")
        server.http.patch(f"{address(content)}/fields", json={"number": theirs, "buyer": theirs})
        expect(value(page, "Buyer")).to_have_value(theirs)
        page.keyboard.press("Enter")
        expect(told := page.get_by_text(f"Number has just changed to “{theirs}”")).to_be_visible()
        expect(value(page, "Number")).to_have_value("B")
        page.get_by_role("button", name=choice).click()
        expect(told).to_be_hidden()
        expect(value(page, "Number")).to_have_value(kept)
        assert papers(server, content)[0]["fields"]["number"]["value"] == kept
    page.locator("a.back").click()
    expect(page.get_by_text("1 paper")).to_be_visible()


def test_lines_are_added_changed_and_removed(server, page):
    open_document(server, page, content := invoice().encode())
    before = papers(server, content)[0]["lines"]
    lines = page.get_by_role("region", name="Lines")
    lines.get_by_role("button", name="Add a line").click()
    for typed in ("Ardoises", "1.125", "8", "5.5"):
        page.keyboard.type(typed)
        page.keyboard.press("Tab")
    with saved(page):
        page.keyboard.type("9\n")
    added = papers(server, content)[0]["lines"][-1]
    assert [added[key] for key in ("description", "quantity", "taxRate", "amount")] == [
        "Ardoises", "1.125", "5.5", "9.00",
    ]  # fmt: skip
    page.keyboard.type("nine\n")
    expect(lines.get_by_role("alert")).to_contain_text(f"“Amount” in row {len(before) + 1}")
    expect(lines.locator("[aria-invalid]")).to_be_focused()
    lines.get_by_role("button", name="Remove this row").last.click()
    expect(lines.get_by_role("textbox", name="Description")).to_have_count(len(before))
    assert papers(server, content)[0]["lines"] == before

    lines.get_by_role("button", name="Add a line").click()
    page.keyboard.type("Mine")
    theirs = [*before, {"description": "Theirs"}, {"description": "Theirs too"}]
    server.http.patch(f"{address(content)}/papers/1", json={"lines": theirs})
    page.keyboard.press("Enter")
    expect(lines.get_by_role("alert")).to_contain_text("The lines have just changed")
    lines.get_by_role("button", name="Drop mine").click()
    expect(lines.get_by_role("textbox", name="Description").last).to_have_value("Theirs too")


def test_a_boundary_is_removed_and_added(server, page):
    texts = [invoice(number).replace("\t", "   ") for number in ("F-1", "F-2")]
    open_document(server, page, content := pdf(*texts))
    server.http.put(f"{address(content)}/papers", json={"starts": [1, 2]})
    listed = page.get_by_role("navigation", name="Papers in this document").get_by_role("link")
    listed.last.click()
    expect(value(page, "Number")).to_have_value("F-2")
    page.get_by_role("button", name="Join to the paper before").click()
    expect(listed).to_have_count(0)
    page.goto(page.url.partition("?")[0])
    expect(page.get_by_text("Page 1 of 2")).to_be_visible()
    value(page, "Number").click()
    page.get_by_role("button", name="Next page").click()
    expect(value(page, "Number")).to_be_focused()
    assert [paper["pages"] for paper in papers(server, content)] == [[1, 2]]
    page.get_by_role("button", name="Start a new paper on this page").click()
    expect(listed).to_have_count(2)
    expect(value(page, "Number")).to_have_value("F-2")


def test_edited_rows_go_back_to_what_was_read(server, page):
    open_document(server, page, content := invoice().encode())
    before = papers(server, content)[0]["taxes"]
    back = page.get_by_role("button", name="Back to what was read (Tax by rate)")
    expect(back).to_be_hidden()
    value(page, "Base").fill("7")
    page.keyboard.press("Enter")
    back.click()
    expect(value(page, "Base")).to_have_value("1000.00")
    assert papers(server, content)[0]["taxes"] == before
    page.get_by_role("button", name="Undo", exact=True).click()
    expect(value(page, "Base")).to_have_value("7.00")


def test_a_change_that_the_page_has_not_heard_of_is_not_approved(server, page):
    page.route(re.compile("/events"), lambda route: route.abort())
    open_document(server, page, content := invoice().encode())
    page.route(re.compile("/results"), lambda route: route.abort())
    server.http.patch(f"{address(content)}/fields", json={"number": "Z-9"})
    page.get_by_role("button", name="Approve", exact=True).click()
    expect(page.get_by_text("Number has just changed to “Z-9”")).to_be_visible()
    expect(value(page, "Number")).to_have_value("Z-9")
    assert papers(server, content)[0]["review"] != "approved"
    page.get_by_role("button", name="Approve", exact=True).click()
    expect(page.get_by_role("button", name="Undo the approval")).to_be_visible()


def test_joining_a_corrected_paper_is_asked_about(server, page):
    texts = [invoice(number).replace("\t", "   ") for number in ("F-1", "F-2")]
    open_document(server, page, content := pdf(*texts))
    page.get_by_role("navigation", name="Papers in this document").get_by_role("link").last.click()
    expect(value(page, "Number")).to_have_value("F-2")
    value(page, "Number").fill("F-22")
    page.once("dialog", lambda question: question.dismiss())
    with page.expect_event("dialog") as asked:
        page.get_by_role("button", name="Join to the paper before").click()
    assert "set aside" in asked.value.message
    assert papers(server, content)[1]["fields"]["number"]["value"] == "F-22"


def test_a_refused_cell_is_named_in_french_too(server, open_page):
    open_document(server, page := open_page(locale="fr-FR"), invoice().encode())
    value(page, "Base HT").fill("mille")
    page.keyboard.press("Enter")
    expect(page.get_by_text(re.compile("Base HT.*ligne 1, doit être"))).to_be_visible()
    expect(value(page, "Base HT")).to_have_attribute("aria-invalid", "true")
