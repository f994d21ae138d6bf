"""A folder's sums, filter, exports, client and alarms."""

import csv

from playwright.sync_api import expect

from tests.support.extraction import OTHER_IBAN, invoice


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

    page.get_by_text("Exporter").click()
    expect(page.get_by_text("Selon le filtre : 2 pièces sur 3")).to_be_in_viewport(ratio=1)
    with page.expect_download() as download:
        page.get_by_role("link", name="Tableau (CSV)").click()
    rows = list(csv.reader(download.value.path().read_text().splitlines(), delimiter=";"))
    assert sorted(cell for row in rows for cell in row if cell in bills) == ["a", "b"]
    page.route("**/export.*", lambda route: route.abort())
    page.get_by_text("Exporter").click()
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
