"""A folder's sums, its client and its alarms."""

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
    page.goto(f"{server.url}/#/folders/demo")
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
