import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=60_000)

# The same engine, without the toolbars that the whole browser builds for each test's window.
CHROMIUM = shutil.which("chromium-headless-shell") or shutil.which("chromium")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=CHROMIUM)
        yield chromium
        chromium.close()


@pytest.fixture
def open_page(browser):
    """Opens pages that may raise no error, break no policy and ask no other site."""
    contexts, failures = [], []

    def watch_request(request):
        if not request.url.startswith("http://127.0.0.1"):
            failures.append(request.url)

    def opened(**options):
        contexts.append(browser.new_context(**{"locale": "en-GB", **options}))
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", failures.append)
        page.on("request", watch_request)
        page.on("console", lambda said: "Security Policy" in said.text and failures.append(said))
        return page

    yield opened
    for context in contexts:
        context.close()
    assert failures == []


@pytest.fixture
def page(open_page):
    return open_page()
