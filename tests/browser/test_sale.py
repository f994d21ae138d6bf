"""A sale in the page."""

import re

from playwright.sync_api import expect

from tests.browser.test_accessibility import assert_usable
from tests.support.documents import pdf
from tests.support.extraction import IBAN, OTHER_IBAN
from tests.support.processes import address

NOTE = pdf("Note inventée, où figure Talvern.")
PROMISE = pdf(
    f"""PROMESSE DE VENTE
VENDEUR
Monsieur Paul GALTIER, né à Nîmes le 4 mars 1950.
PRIX
La vente aura lieu moyennant le prix de deux cent mille euros (200 000,00 €).
La maison a été construite en 2004.
Le prix sera viré au vendeur : {IBAN}.
Fait à Sète, le 1er mars 2030."""
)


def test_parties_parcels_and_reports_are_typed_refused_and_approved(server, open_page):
    server.read(NOTE)
    server.http.patch(f"{address(NOTE)}/papers/1", json={"type": "diagnostic"})
    page = open_page(viewport={"width": 360, "height": 800}, locale="fr-FR")
    page.goto(server.url + address(NOTE).replace("/api", "/#"))

    page.get_by_role("button", name="Ajouter une partie").click()
    expect(page.get_by_role("combobox", name="Qualité")).to_have_value("owner")
    born = page.get_by_role("textbox", name="Naissance", exact=True)
    born.fill("12/3/45")
    born.press("Enter")
    expect(page.get_by_text("« Nom de naissance », ligne 1, ne peut pas")).to_be_visible()
    page.get_by_role("textbox", name="Nom de naissance").fill("Talvern")
    page.get_by_role("combobox", name="Qualité").select_option("Vendeur")

    page.get_by_role("button", name="Ajouter une parcelle").click()
    expect(born).to_have_value("12/03/1945")
    page.keyboard.type("section ab n° 0241\n")
    expect(page.get_by_role("textbox", name="Section et numéro")).to_have_value("AB 241")

    page.get_by_role("button", name="Ajouter un diagnostic").click()
    page.get_by_role("combobox", name="Diagnostic").select_option("Plomb")
    page.get_by_role("combobox", name="Constat").select_option("Absence")
    assert_usable(page)
    page.get_by_role("button", name="Valider").click()
    expect(page.get_by_role("button", name="Annuler la validation")).to_be_visible()
    [paper] = server.http.get(address(NOTE)).json()["papers"]
    [party], [report] = paper["parties"], paper["reports"]
    assert (party["role"], party["surname"]) == ("seller", "Talvern")
    assert (paper["parcels"], report["kind"], report["isPositive"]) == (["AB 241"], "lead", False)


def test_a_deed_read_in_part_says_so_and_is_completed(server, open_page):
    server.read(NOTE)
    server.read(PROMISE)
    server.read(pdf(f"RIB\nTitulaire : M. Paul GALTIER\nIBAN : {OTHER_IBAN}"))
    page = open_page()
    page.goto(f"{server.url}/#/folders/demo/sale")
    warnings = page.locator(".list-and-people .card.warning")
    expect(warnings.filter(has_text="only in part").get_by_role("link")).to_be_visible()
    expect(warnings.filter(has_text="No parcel")).to_be_visible()
    expect(page.locator(".items [data-state=present] .badge.danger")).to_be_visible()

    page.goto(f"{server.url}/#/folders/demo")
    page.get_by_role("link").filter(has_text="Parties\xa0?").click()
    doubt = page.get_by_role("region", name="Parties").get_by_text("Not sure")
    expect(doubt).to_be_focused()
    page.get_by_role("button", name="Add a parcel").click()
    page.keyboard.type("ZB 12\n")
    page.get_by_role("button", name="Add a party").click()
    page.get_by_role("combobox").last.select_option("Buyer")
    page.get_by_role("textbox", name="Name at birth").last.press_sequentially("Vidal\n")
    expect(doubt).to_be_hidden()

    page.goto(f"{server.url}/#/folders/demo/sale")
    expect(page.get_by_role("heading", name="Vidal, buyer")).to_be_visible()
    expect(warnings).to_have_text([re.compile("No signing date")])
    page.goto(server.url + address(NOTE).replace("/api", "/#"))
    expect(page.get_by_role("button", name="Add a party")).to_be_visible()
    expect(page.get_by_role("button", name="Add a parcel")).to_be_visible()


def test_the_sample_is_checked_corrected_and_its_list_edited(server, open_page):
    folder = server.http.post("/api/sample").json()["folderHash"]
    page = open_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto(f"{server.url}/#/folders/{folder}")
    page.get_by_role("link", name="The sale").click()
    server.settled(folder)
    expect(page.locator(".person h3")).to_have_text(
        ["Octave Lucien BRUNEL", "Salomé Jeanne DELORME", "Yvonne Berthe CAILLAUD"]
    )
    alarms = page.locator(".alarm.warning, .alarm.danger")
    expect(alarms).to_have_count(6)
    expect(alarms.last).to_be_visible()
    papers = [paper for result in server.listing(folder)["results"] for paper in result["papers"]]
    assert {paper["type"] for paper in papers if paper["doubts"]} == {"invoice"}

    alarms.filter(has_text="KT 381").get_by_role("link").click()
    expect(page.locator(".place")).to_have_text(["KT 318", "KT 381"])
    expect(page.locator(".light")).to_have_count(2)
    page.get_by_role("button", name="Settle").click()
    page.get_by_role("dialog").get_by_role("button", name="Settle").click()
    expect(page.get_by_role("button", name="Raise")).to_be_visible()
    page.get_by_role("link", name="See the sale").click()

    odd = page.locator(".person li").filter(has_text="Differs")
    odd.get_by_role("link", name="Offre de prêt.pdf").click()
    expect(page.locator(".light")).to_have_count(1)
    page.get_by_role("textbox", name="Born").fill("1986-10-19")
    with page.expect_response(lambda reply: reply.request.method == "PATCH"):
        page.keyboard.press("Enter")
    page.go_back()
    expect(alarms).to_have_count(4)
    expect(odd).to_have_count(0)

    termites = page.locator(".items li").filter(has_text="Termite")
    expect(termites).to_contain_text("Out of date")
    termites.get_by_role("button", name="Edit").click()
    page.get_by_label("Valid for").fill("24")
    page.get_by_label("Note").fill("<b>Agreed</b>")
    page.get_by_role("button", name="Save").click()
    expect(termites).to_have_attribute("data-state", "present")
    expect(termites).to_contain_text("<b>Agreed</b>")
    expect(termites.get_by_role("button", name="Edit")).to_be_focused()
    expect(alarms).to_have_count(3)

    page.get_by_role("button", name="Add (The sale)").click()
    page.keyboard.type("Power of attorney\n")
    page.get_by_role("button", name="Tick (Power of attorney").click()
    expect(page.locator(".items li").last).to_have_attribute("data-state", "present")
    page.get_by_role("button", name="Copy what to ask for").click()
    asked = page.evaluate("navigator.clipboard.readText()")
    assert (asked.count("- Identity document"), "Power" in asked) == (1, False)

    page.get_by_text("More", exact=True).click()
    page.get_by_role("button", name="The office’s list").click()
    changes = page.get_by_label("The office’s changes")
    changes.fill('[plan]\nlable = "Bornage"')
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("“label” under [plan]")
    assert_usable(page)
    changes.fill('[plan]\nlabel = "Bornage"')
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".items").get_by_text("Bornage")).to_be_visible()
    server.http.delete("/api/checklist").raise_for_status()
