"""An office's colleagues, one after another at the same browser."""

from playwright.sync_api import expect

from tests.browser.test_accessibility import assert_usable
from tests.support.accounts import PASSWORD
from tests.support.extraction import invoice
from tests.support.processes import address


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def choose_in(page, menu, item):
    page.locator(".menu summary", has_text=menu).click()
    page.locator(".menu").get_by_text(item, exact=True).click()


def make_account(page, name):
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("New password").fill(PASSWORD)
    page.get_by_label("The same again").fill(PASSWORD)
    press(page, "Create")
    expect(page.locator(".entry", has_text=name)).to_be_visible()


def sign_in(page, name, password=PASSWORD):
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("Password", exact=True).fill(password)
    page.keyboard.press("Enter")


def cached_status(page, url):
    """Of what the browser gives when told to prefer its cache to the server."""
    return page.evaluate("url => fetch(url, {cache: 'force-cache'}).then(got => got.status)", url)


def test_from_the_first_account_to_a_reader_who_finds_nothing_of_the_last_user(serve, open_page):
    server, content = serve(), invoice().encode()
    server.read(content, "bill.txt")
    server.http.post("/api/folders", json={"name": "Private", "folderHash": "private"})
    page = open_page(viewport={"width": 360, "height": 800})
    page.goto(server.url)
    choose_in(page, "Office", "Users")
    press(page, "Make the first account")
    make_account(page, "Hélène")
    expect(page.locator("#bar summary")).to_have_text("Hélène")
    press(page, "New user")
    make_account(page, "Marc")
    assert_usable(page)

    page.goto(f"{server.url}/#/folders/demo")
    choose_in(page, "More", "Members")
    page.get_by_label("User", exact=True).select_option("Marc")
    press(page, "Give access")
    expect(page.get_by_label("Rights of Marc")).to_have_value("reader")
    assert_usable(page)

    choose_in(page, "Hélène", "My account")
    press(page, "New token")
    page.get_by_label("What it is for").fill("Scanner")
    page.get_by_label("Your current password").fill(PASSWORD)
    press(page, "Create")
    bearer = {"Authorization": f"Bearer {page.locator('.entry code').inner_text()}"}
    assert server.http.get("/api/session", headers=bearer).json()["name"] == "Hélène"
    assert_usable(page)

    image = f"{address(content)}/pages/1/image"
    assert cached_status(page, image) == 200
    other_tab = page.context.new_page()
    other_tab.goto(f"{server.url}/#/editor")
    other_tab.get_by_role("textbox", name="Text").fill("For my eyes only")
    choose_in(page, "Hélène", "Sign out")
    for tab in (page, other_tab):
        expect(tab.get_by_role("dialog", name="Sign in")).to_be_visible()
        assert tab.evaluate("sessionStorage.length") == 0
    other_tab.close()
    assert cached_status(page, image) == 401

    sign_in(page, "marc", "a wrong guess")
    expect(page.get_by_text("The name or the password is wrong")).to_be_visible()
    sign_in(page, "marc")
    expect(page.locator(".folders li")).to_have_count(1)
    page.goto(f"{server.url}/#/folders/private")
    expect(page.get_by_role("heading", name="This folder is closed to you")).to_be_visible()
    document = f"{server.url}/#{address(content).removeprefix('/api')}"
    page.goto(document)
    expect(page.get_by_text("Read only")).to_be_visible()
    expect(page.get_by_role("textbox", name="Date", exact=True)).not_to_be_editable()
    expect(page.get_by_role("button", name="Approve")).to_be_hidden()
    choose_in(page, "More", "History")
    expect(page.locator(".history li").first).to_contain_text("Marc opened bill.txt.")
    assert_usable(page)

    # Marc's session ends with a draft in his tab, and it is Hélène who signs in.
    page.goto(f"{server.url}/#/editor")
    page.get_by_role("textbox", name="Text").fill("For Marc's eyes only")
    page.context.clear_cookies()
    page.goto(document)
    sign_in(page, "Hélène")
    expect(page.locator(".folders li")).to_have_count(2)
    assert page.evaluate("sessionStorage.getItem('draft')") is None
