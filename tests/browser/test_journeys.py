import base64

import pytest
from playwright.sync_api import expect
from reportlab.lib.pdfencrypt import StandardEncryption

from tests.support.browser import choose
from tests.support.documents import ENGLISH, encoded, letter, pdf, picture, scan
from tests.support.extraction import invoice
from tests.support.processes import address

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def in_folder(server, page):
    server.http.post("/api/folders", json={"name": "Vente", "folderHash": "demo"})
    page.goto(f"{server.url}/#/folders/demo")
    expect(page.get_by_text("This folder is empty")).to_be_visible()
    return page


def test_a_folder_is_made_renamed_and_erased_by_keyboard(server, page):
    page.goto(server.url)
    page.get_by_role("button", name="New folder").press("Enter")
    page.keyboard.type(f"{MARKUP}\n")
    expect(page.get_by_role("heading", name=MARKUP)).to_be_visible()
    page.get_by_text("More", exact=True).press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    page.keyboard.type("Succession\n")
    expect(page.get_by_role("heading", name="Succession")).to_be_visible()
    page.reload()
    page.get_by_text("More", exact=True).press("Enter")
    page.get_by_role("button", name="Put the folder in the bin").press("Enter")
    expect(page.get_by_role("button", name="Try a sample folder")).to_be_visible()
    page.get_by_role("button", name="Undo").press("Enter")
    page.get_by_text("More", exact=True).press("Enter")
    page.get_by_role("button", name="Put the folder in the bin").press("Enter")
    page.get_by_role("link", name="Bin (1 folder)").press("Enter")
    page.get_by_role("button", name="Erase for good (Succession)").press("Enter")
    assert len(server.http.get("/api/bin").json()["folders"]) == 1
    page.get_by_role("dialog").get_by_role("button", name="Erase").press("Enter")
    expect(page.get_by_text("The bin is empty")).to_be_visible()


def test_each_mishap_gives_its_cure_in_the_readers_language(server, in_folder):
    page, locked = in_folder, pdf(ENGLISH, encrypt=StandardEncryption("sesame"))
    choose(page, {f"{MARKUP}.pdf": letter(), "empty.pdf": b"", "locked.pdf": locked})
    expect(page.get_by_role("link", name=MARKUP)).to_be_visible()
    choose(page, {f"again-{number}.pdf": letter() for number in range(3)})
    expect(page.get_by_role("listitem").filter(has_text="already here")).to_contain_text("3 files")
    page.get_by_role("button", name="Français").click()
    expect(page.get_by_text("Ce fichier est vide")).to_be_visible()
    page.get_by_label("Mot de passe").fill("sesame")
    page.keyboard.press("Enter")
    expect(page.get_by_role("link", name="locked.pdf")).to_be_visible()

    page.get_by_text("Plus", exact=True).click()
    with page.expect_event("dialog") as asked:
        page.once("dialog", lambda dialog: dialog.dismiss())
        page.get_by_role("button", name="Mettre le dossier à la corbeille").click()
    assert "Renoncer à l’envoi" in asked.value.message

    def erase_first(route):
        server.erase_folders()
        route.continue_()

    page.route("**/extract?*", erase_first)
    choose(page, {"late.pdf": letter()})
    expect(page.get_by_text("Ce que montre cette page a été déplacé")).to_be_visible()
    expect(page.get_by_text("rien n’y a été ajouté")).to_be_visible()
    assert server.http.get("/api/folders").json()["folders"] == []


@pytest.mark.parametrize(
    "event",
    [
        "new DragEvent('drop', {dataTransfer: data})",
        "new ClipboardEvent('paste', {clipboardData: data})",
    ],
)
def test_files_are_dropped_or_pasted(in_folder, event):
    script = f"""encoded => {{
        const data = new DataTransfer();
        data.items.add(new File([Uint8Array.from(atob(encoded), c => c.charCodeAt(0))], "a.png"));
        dispatchEvent({event});
    }}"""
    in_folder.evaluate(script, base64.b64encode(encoded(picture(ENGLISH))).decode())
    expect(in_folder.get_by_role("link", name="a.png")).to_be_visible()


def test_a_job_is_cancelled_then_retried(serve, faulty_ocr, page):
    server = serve(**faulty_ocr.variables)
    server.upload(scan("Wait"), "deed.tiff")
    page.goto(f"{server.url}/#/folders/demo")
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("This was cancelled")).to_be_visible()
    faulty_ocr.open_gate()
    page.get_by_role("button", name="Retry").click()
    expect(page.get_by_role("link", name="deed.tiff")).to_be_visible()


def test_the_table_sorts_and_filters_and_keys_step_through_it(server, in_folder):
    page = in_folder
    choose(
        page, {"a.txt": invoice("A-1", total="900,00").encode(), "b.txt": invoice("B-2").encode()}
    )
    names = page.locator("tbody bdi")
    expect(names).to_have_count(2)
    page.get_by_role("button", name="Total", exact=True).click()
    expect(names).to_have_text(["a.txt", "b.txt"])
    page.get_by_role("button", name="Total", exact=True).click()
    expect(names).to_have_text(["b.txt", "a.txt"])
    page.get_by_label("Filter the list").fill("b-2")
    expect(names).to_have_text(["b.txt"])
    page.get_by_label("Filter the list").fill("")
    page.get_by_role("row").get_by_role("link", name="b.txt").click()
    expect(page.get_by_role("heading", name="b.txt")).to_be_visible()
    page.keyboard.press("j")
    expect(page.get_by_role("heading", name="a.txt")).to_be_visible()


def test_a_check_leads_to_a_value_that_lights_up_and_is_corrected(server, open_page):
    page = open_page(permissions=["clipboard-read", "clipboard-write"])
    result = server.read(invoice(total="1 300,00").encode(), "roof.txt")
    page.goto(f"{server.url}/#/folders/demo")
    page.get_by_role("link", name="Totals do not add up", exact=True).click()
    page.get_by_role("heading", name="roof.txt").get_by_role("link").click()
    expect(page.get_by_text("✓ verified").first).to_be_visible()
    page.get_by_role("textbox", name="Number").click()
    top = page.locator(".light").evaluate("light => parseFloat(light.style.top) / 100")
    assert top == pytest.approx(result["fields"]["number"]["box"][1])
    page.get_by_role("button", name="Copy (Number)").click()
    assert page.evaluate("navigator.clipboard.readText()") == "F-2031-07"

    page.get_by_role("textbox", name="Total").fill("lots")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Total must be an amount")).to_be_visible()
    page.get_by_role("textbox", name="Total").fill("1200")
    page.keyboard.press("Enter")
    expect(page.get_by_text("corrected by hand")).to_be_visible()
    expect(page.get_by_text("Totals do not add up")).to_be_hidden()


def test_a_search_opens_the_page_that_has_the_word(server, in_folder):
    page = in_folder
    page.keyboard.press("/")
    page.keyboard.type("easement\n")
    expect(page.get_by_text("No page")).to_be_visible()
    server.read(pdf("First page of the deed", f"The {MARKUP} easement"))
    page.get_by_role("searchbox").press("Enter")
    page.get_by_role("link", name=MARKUP).click()
    expect(page.get_by_text("Page 2 of 2")).to_be_visible()
    expect(page.locator(".light")).to_have_count(1)
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".transcript")).to_have_text("First page of the deed")


def test_an_uploaded_page_is_downloaded_and_never_run(server, page):
    server.read(content := b"<html><script>localStorage.ran = 1</script><p>Bonjour</p>", "a.html")
    page.goto(server.url)
    with page.expect_download():
        page.evaluate("address => location.assign(address)", f"{address(content)}/original")
    assert page.evaluate("localStorage.ran") is None


def test_a_table_is_shown_copied_and_downloaded(server, open_page):
    markup = "<table><tr><th>Nom<th>Débit<th>Crédit<tr><td>=A1&lt;b&gt;<td><td>-12,50</table>"
    server.read(content := markup.encode(), "relevé.html")
    page = open_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto(f"{server.url}/#{address(content).removeprefix('/api')}")
    table = page.locator(".found-table")
    expect(table.get_by_role("cell")).to_have_text(["=A1<b>", "", "-12,50"])
    table.get_by_role("button", name="Copy").click()
    assert (
        page.evaluate("navigator.clipboard.readText()") == "Nom\tDébit\tCrédit\n'=A1<b>\t\t-12,50"
    )
    with page.expect_download() as download:
        table.get_by_role("link", name="Download for Excel").click()
    assert download.value.suggested_filename == "relevé-1.xlsx"
