"""A folder's sums, filter, exports, client and alarms, and what is done with its documents."""

import csv

from playwright.sync_api import expect

from tests.support.documents import pdf
from tests.support.extraction import OTHER_IBAN, invoice
from tests.support.processes import address


def test_sums_subtract_credit_notes_and_count_a_duplicate_once_until_it_is_settled(server, page):
    bills = [
        invoice("F-1"),
        invoice("F-1") + "\nMerci de votre confiance",
        invoice("F-2", "15/03/2025"),
        invoice("A-3", "16/03/2025").replace("Facture", "Avoir"),
        invoice("F-4", "17/03/2025").replace("€", "CHF"),
    ]
    for number, text in enumerate(bills):
        server.read(text.encode(), f"{number}.txt")
    page.route("**/checks?*", lambda _: None)  # Unanswered until it is unrouted.
    page.goto(f"{server.url}/#/folders/demo")
    expect(page.locator("tbody tr")).to_have_count(5)
    expect(page.get_by_text("looking for duplicates").first).to_be_visible()
    page.unroute("**/checks?*")
    totals = page.get_by_role("list", name="Sums").locator(".total dd")
    expect(totals).to_have_text(["€1,200.00", "CHF 1,200.00"])
    expect(page.get_by_text("1 duplicate left out")).to_be_visible()

    page.get_by_role("button", name="Settle (Duplicate)").click()
    page.get_by_label("Note").fill("<b>Two</b> visits")
    page.get_by_role("dialog").get_by_role("button", name="Settle").click()
    expect(totals.first).to_have_text("€2,400.00")
    page.get_by_text("1 settled alarm").click()
    expect(page.get_by_text("<b>Two</b> visits")).to_be_visible()
    page.get_by_role("button", name="Raise again").click()
    expect(totals.first).to_have_text("€1,200.00")


FILTERED = {
    "4 mars 2025": "a",
    "1er févr. 2025": "c",
    "1 fevrier": "c",
    "04/03/2025": "a",
    "14/3/25": "b",
    "mars 2025": "ab",
    "03/2025": "ab",
    "2025-02-01": "c",
    "1\u202f481,40\u00a0€": "a",
    "1481.4": "a",
    "1.481,40 euros": "a",
    "481,40": "",
    "-1 300,00 1 févr. 2025": "c",
    "avoir": "c",
    "facture mars": "ab",
}


def test_on_a_phone_the_list_is_filtered_exported_and_found_again_as_it_was_left(server, open_page):
    bills = {
        "a": invoice("F-1", "04/03/2025", total="1 481,40"),
        "b": invoice("F-2", "14/03/2025", total="900,00"),
        "c": invoice("A-3", "01/02/2025", total="1 300,00").replace("Facture", "Avoir"),
    }
    for name, text in bills.items():
        server.read(text.encode(), name)
    page = open_page(locale="fr-FR", viewport={"width": 360, "height": 640})
    page.goto(f"{server.url}/#/folders/demo")
    expect(page.get_by_text("2 alertes")).to_be_visible()
    expect(page.get_by_role("button", name="Ajouter des fichiers")).to_be_in_viewport()
    box, names = page.get_by_label("Filtrer la liste"), page.locator("tbody bdi")
    for typed, wanted in FILTERED.items():
        box.fill(typed)
        assert "".join(sorted(names.all_inner_texts())) == wanted, typed

    link = page.locator("tbody a").last
    link.scroll_into_view_if_needed()
    place = link.bounding_box()
    link.click()
    page.get_by_role("link", name="demo", exact=True).click()
    expect(link).to_be_focused()
    assert link.bounding_box() == place

    page.get_by_text("Exporter").first.click()
    expect(page.get_by_text("Selon le filtre : 2 pièces sur 3")).to_be_in_viewport(ratio=1)
    with page.expect_download() as download:
        page.get_by_role("link", name="Tableau (CSV)").click()
    rows = list(csv.reader(download.value.path().read_text().splitlines(), delimiter=";"))
    assert sorted(cell for row in rows for cell in row if cell in bills) == ["a", "b"]
    page.route("**/export.*", lambda route: route.abort())
    page.get_by_text("Exporter").first.click()
    page.get_by_role("link", name="Tableau (CSV)").click()
    expect(page.get_by_text("pas été téléchargé. Le serveur ne répond pas")).to_be_visible()


def test_a_double_click_or_a_lost_answer_makes_one_folder(server, page):
    def lose_answer(route):
        route.fetch()
        route.abort()

    page.goto(server.url)
    page.get_by_role("button", name="New folder").click()
    page.get_by_label("Folder name").fill("Vente")
    requests = []
    page.on("request", lambda request: request.method == "POST" and requests.append(request))
    page.route("**/api/folders", lose_answer, times=1)
    page.get_by_role("button", name="Create").dblclick()
    expect(page.get_by_role("alert")).to_contain_text("not answering")
    page.get_by_role("dialog").locator("form").evaluate(
        "form => [form.requestSubmit(), form.requestSubmit()]"
    )
    expect(page.get_by_role("heading", name="Vente")).to_be_visible()
    assert len(requests) == 2
    assert len(server.http.get("/api/folders").json()["folders"]) == 1


def test_the_proposed_client_is_accepted_and_an_alarm_leads_to_its_other_folder(server, page):
    server.http.post("/api/folders", json={"name": "Mars", "folderHash": "march"})
    server.http.patch("/api/folders/march", json={"client": {"name": "Librairie Brunel SARL"}})
    bills = {
        "usual.txt": ("march", invoice("F-1")),
        "odd.txt": ("demo", invoice("F-2", "14/04/2025", OTHER_IBAN)),
        "later.txt": ("demo", invoice("F-3", "14/05/2025")),
    }
    for name, (folder, text) in bills.items():
        addressed = text.replace("Monsieur Octave Brunel", "Client : Librairie Brunel SARL")
        server.read(addressed.encode(), name, folder)
    page.goto(f"{server.url}/#/folders/demo")
    page.get_by_role("button", name="Yes, this is the client").click()
    expect(page.get_by_text("Client: Librairie Brunel SARL")).to_be_visible()

    expect(page.get_by_role("row").filter(has_text="Bank account changed")).to_contain_text("odd")
    page.get_by_role("link", name="Bank account changed", exact=True).click()
    expect(page.locator("section.marked")).to_contain_text("odd.txt")
    expect(page.get_by_role("link", name="in the folder “Mars”")).to_be_visible()
    page.get_by_role("link", name="odd.txt").click()
    iban = page.get_by_role("textbox", name="IBAN")
    expect(iban).to_have_accessible_description("Bank account changed")
    page.go_back()
    page.get_by_role("link", name="usual.txt").click()
    expect(page.locator("a.back")).to_have_text("Mars")


def opened_with(server, page, bills):
    """The documents' addresses, by name."""
    for name, text in bills.items():
        server.read(text.encode(), name)
    page.goto(f"{server.url}/#/folders/demo")
    expect(page.locator("tbody bdi")).to_have_text([*bills])
    return {name: address(text.encode()) for name, text in bills.items()}


def press(place, name):
    place.get_by_role("button", name=name, exact=True).click()


def test_a_selection_is_approved_as_it_was_seen_and_its_doubts_only_on_request(server, page):
    bills = {name: invoice(f"F-{name}1") for name in "ab"} | {
        "c": invoice("F-3", ""),
        "d": invoice("F-4", "14/04/2025", OTHER_IBAN),
    }
    paths = opened_with(server, page, bills)
    dialog, states = page.get_by_role("dialog"), page.locator("td.review")
    page.get_by_label("Select all").focus()
    for key in ["ArrowDown", "Space", *["ArrowDown"] * 3, "Shift+Space", "Enter"]:
        page.keyboard.press(key)
    expect(page.get_by_role("region", name="Selection")).to_be_focused()
    press(page, "Approve")
    expect(dialog.locator("li")).to_contain_text(["Date (Not found)", "Bank account changed"])
    expect(dialog).to_contain_text("1 paper still to check, with 1 value in doubt")
    server.http.patch(f"{paths['b']}/papers/1", json={"fields": {"number": "G-7"}})
    press(dialog, "Approve 2 papers")
    expect(dialog.locator("li bdi")).to_have_text(["b"])
    press(dialog, "Close")
    expect(states).to_contain_text(["Approved", "Sure", "To check", "Sure"])
    expect(page.get_by_role("cell", name="G-7")).to_be_visible()

    press(page, "Approve")
    dialog.get_by_label("Also approve").check()
    press(dialog, "Approve 3 papers")
    expect(states).to_contain_text(["Approved"] * 4)
    expect(page.get_by_label("Select all")).to_be_focused()


def test_documents_are_ordered_renamed_exported_moved_and_binned(server, page):
    bills = {name: invoice(f"F-{name}1") for name in "abcd"}
    server.read(bills["b"].encode(), "twin", "march")
    paths = opened_with(server, page, bills)
    dialog, names = page.get_by_role("dialog"), page.locator("tbody bdi")
    bar = page.get_by_role("region", name="Selection")
    page.get_by_text("More", exact=True).click()
    press(page, "Order the documents")
    dialog.get_by_label("Move a down").press("End")
    page.keyboard.press("ArrowUp")
    dialog.get_by_text("d", exact=True).drag_to(dialog.get_by_text("b", exact=True))
    press(dialog, "Save")
    expect(names).to_have_text([*"dbca"])

    page.get_by_label("Select d").click()
    press(bar, "Rename")
    page.keyboard.type("<i>e\n")
    expect(names.first).to_have_text("<i>e")
    page.get_by_label("Select c").click(modifiers=["Shift"])
    bar.get_by_text("Export").click()
    with page.expect_download() as download:
        bar.get_by_role("link", name="CSV").click()
    exported = download.value.path().read_text()
    assert [name for name in bills if f"F-{name}1" in exported] == [*"bcd"]

    press(bar, "Move")
    dialog.get_by_label("To the folder").select_option("march")
    press(dialog, "Move")
    expect(dialog.locator("li")).to_contain_text(["bmarch already holds this file"])
    press(dialog, "Close")
    expect(names).to_have_text([*"ba"])
    press(page, "Undo")
    expect(names).to_have_count(4)

    page.get_by_label("Select all").check()
    page.get_by_label("Filter the list").fill("F-a1")
    page.get_by_label("Filter the list").fill("")
    press(bar, "Put in the bin")
    expect(page.get_by_text("In the bin: “a”")).to_be_visible()
    page.goto(f"{server.url}/#/folders/demo/bin")
    expect(page.get_by_text("Will be erased on")).to_be_visible()
    press(page, "Empty the bin")
    server.http.post(f"{paths['a']}/restore")
    press(dialog, "Erase")
    expect(dialog).to_contain_text("Someone may have restored it")
    assert server.http.get(paths["a"]).status_code == 200


def test_an_open_document_follows_what_a_colleague_does_with_it(server, page):
    path = opened_with(server, page, {"a": invoice()})["a"]
    server.http.post("/api/folders", json={"name": "Mars", "folderHash": "march"})
    page.get_by_role("link", name="a", exact=True).click()
    expect(page).to_have_title("a · Liasse")
    server.http.patch(path, json={"fileName": "Toiture"})
    server.http.patch("/api/folders/demo", json={"name": "Avril"})
    expect(page).to_have_title("Toiture · Liasse")
    expect(page.locator("a.back")).to_have_text("Avril")
    for binned, name in [(path, "Toiture"), ("/api/folders/demo", "Avril")]:
        server.http.post(f"{binned}/trash")
        expect(page.get_by_role("heading")).to_have_text([f"“{name}” is in the bin."])
        press(page, "Restore")
        expect(page).to_have_title("Toiture · Liasse")
    server.http.patch(path, json={"folderHash": "march"})
    expect(page.get_by_role("heading", name="has been moved")).to_be_visible()


def test_it_asks_before_binning_a_paper_that_is_not_selected(server, page):
    server.read(pdf(invoice("F-1"), invoice("F-2")), "both.pdf")
    page.goto(f"{server.url}/#/folders/demo")
    page.get_by_label("Select both.pdf, p. 2").check()
    press(page, "Put in the bin")
    expect(page.get_by_role("dialog")).to_contain_text("also takes 1 paper")
    press(page.get_by_role("dialog"), "Put in the bin")
    expect(page.get_by_text("This folder is empty")).to_be_visible()
    press(page, "Undo")
    expect(page.locator("tbody tr")).to_have_count(2)
