"""A document's page image, and what stands beside it."""

import pytest
from playwright.sync_api import expect

from tests.support.documents import pdf
from tests.support.extraction import invoice
from tests.support.processes import address

MIDDLE = "frame => (frame.scrollTop + frame.clientHeight / 2) / frame.scrollHeight"


def test_an_image_that_failed_is_loaded_again_and_zoom_keeps_the_place(server, page):
    server.read(content := pdf(invoice()))
    page.route("**/image", lambda route: route.abort(), times=1)
    page.goto(f"{server.url}/#{address(content).removeprefix('/api')}")
    frame = page.locator(".frame")
    frame.get_by_role("button", name="Retry").click()
    expect(frame).to_have_attribute("data-state", "shown")
    page.get_by_role("textbox", name="Number").click()
    frame.evaluate("frame => frame.scrollTo(0, frame.scrollHeight)")
    before = frame.evaluate(MIDDLE)
    page.get_by_role("button", name="Zoom in").click(click_count=2)
    assert frame.evaluate(MIDDLE) == pytest.approx(before, abs=0.01)


def test_a_correction_renews_the_warnings_and_what_was_found(server, page):
    server.read(
        content := b"Invoice no. 7\nDate: 03/04/2026\nThis is all that is due.\nTotal 120.00"
    )
    page.goto(f"{server.url}/#{address(content).removeprefix('/api')}")
    warning, amounts = page.get_by_text("day and month could be"), page.get_by_text("Amounts")
    expect(warning).to_be_visible()
    expect(amounts).to_be_visible()
    page.get_by_role("textbox", name="Date", exact=True).fill("2026-03-04")
    page.keyboard.press("Enter")
    expect(warning).to_be_hidden()
    page.get_by_label("Type", exact=True).select_option("letter")
    expect(amounts).to_be_hidden()
