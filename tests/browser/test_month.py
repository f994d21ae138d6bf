"""Closing a month in the page."""

from playwright.sync_api import expect

from tests.browser.test_accessibility import assert_usable
from tests.support.month import add_month
from tests.support.processes import address


def test_lines_are_decided_by_keyboard_and_the_message_follows(server, open_page):
    add_month(server)
    page = open_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto(f"{server.url}/#/folders/demo")
    totals = page.get_by_role("list", name="Sums").locator(".total dd")
    expect(totals).to_have_text(["€360.00", "€600.00"])
    page.get_by_role("button", name="Close the month").click()
    lines = page.get_by_role("region", name="Bank lines")
    papers = lines.locator("td.paid")
    expect(papers.first).to_contain_text("same amount, name, date")
    expect(page.get_by_role("region", name="Unpaid")).to_contain_text("K-8807")
    expect(page.get_by_role("region", name="VAT by rate")).to_contain_text("€60.00")

    page.get_by_role("button", name="Copy the message").click()
    message = page.evaluate("navigator.clipboard.readText()")
    assert "- 31 Mar 2025 · COTISATION <b>PRO</b> · €24.50" in message
    assert "TOITURES" not in message

    page.keyboard.type("ju")
    expect(papers.first).to_contain_text("Paper missing")
    page.keyboard.type("z")
    expect(papers.first).to_contain_text("same amount")
    page.keyboard.type("jjl")
    for key in ("Tab", "Space"):
        page.keyboard.press(key)
    expect(page.get_by_role("dialog")).to_contain_text("Same amount as the line")
    assert_usable(page)
    page.keyboard.press("Enter")
    expect(papers.nth(2)).to_contain_text("linked by hand")
    expect(lines.locator("tbody tr").nth(2)).to_be_focused()
    page.keyboard.type("jn")
    expect(page.get_by_text("No paper is missing.")).to_be_visible()
    expect(page.get_by_text("Every paper has its bank line.")).to_be_visible()


def test_an_account_is_chosen_and_a_transaction_corrected(server, open_page):
    statement = add_month(server)
    page = open_page(viewport={"width": 360, "height": 800}, color_scheme="dark", locale="fr-FR")
    page.goto(f"{server.url}/#/folders/demo/month")
    account = page.get_by_role("textbox", name="Compte de Toitures Quillard")
    for typed, answer in (("401", "Indiquez un compte"), ("6152", "Enregistré.")):
        account.fill(typed)
        account.press("Enter")
        expect(page.get_by_text(answer)).to_be_visible()
    assert_usable(page)
    page.reload()
    expect(account).to_have_value("6152")

    page.get_by_role("link", name="CHEQUE 4410").click()
    label = page.get_by_role("textbox", name="Libellé").nth(2)
    label.fill("VIR KERVAL")
    with page.expect_response(lambda reply: reply.request.method == "PATCH"):
        label.press("Enter")
    saved = server.http.get(address(statement)).json()["papers"][0]["transactions"][2]
    assert (saved["date"], saved["amount"]) == ("2025-03-14", "-240.00")
    page.go_back()
    expect(page.locator("td.paid").nth(2)).to_contain_text("K-8807")
