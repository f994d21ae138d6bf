from pathlib import Path

import pytest
from playwright.sync_api import expect

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"


def assert_usable(page):
    page.evaluate(AXE.read_text())
    violations = page.evaluate("axe.run().then(found => found.violations)")
    serious = [each for each in violations if each["impact"] in {"serious", "critical"}]
    assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (360, "dark")])
def test_every_view_of_the_sample(server, open_page, width, scheme):
    page = open_page(viewport={"width": width, "height": 800}, color_scheme=scheme, locale="fr-FR")
    page.goto(server.url)
    sample = page.get_by_role("button", name="Essayer un dossier d’exemple")
    expect(sample).to_be_visible()
    assert_usable(page)
    sample.click()
    expect(page.get_by_text("11 pièces")).to_be_visible()
    titles = ["Changement de compte bancaire", "Doublon", "Totaux incohérents"]
    expect(page.locator(".checks strong")).to_contain_text(titles)
    page.get_by_label("Sélectionner tout").check()
    assert_usable(page)
    page.get_by_role("link", name="La vente").click()
    expect(page.locator(".person")).to_have_count(3)
    assert_usable(page)
    page.get_by_role("link", name="Prix discordants").click()
    expect(page.locator(".light")).to_have_count(2)
    expect(page.locator(".light").first).to_be_in_viewport(ratio=1)
    assert_usable(page)
    page.get_by_role("link", name="Exemple").click()
    page.locator(".alarms summary").first.click()
    page.get_by_role("link", name=titles[0], exact=True).click()
    expect(page.locator(".light")).to_have_count(3)
    assert_usable(page)
    page.get_by_role("link", name="Toiture mai.pdf").click()
    page.get_by_role("textbox", name="Date", exact=True).fill("")
    page.get_by_role("button", name="Ajouter une ligne").click()
    assert_usable(page)
    page.get_by_role("searchbox").fill("faitage")
    page.keyboard.press("Enter")
    expect(page.locator(".hits mark")).to_have_count(2)
    assert_usable(page)
