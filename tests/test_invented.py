"""Weights are learnt from invented papers, so their truth must be what their pages show."""

import re
from datetime import date
from decimal import Decimal
from itertools import combinations

import pypdfium2
import pytest
from pypdfium2.raw import FPDF_PAGEOBJ_TEXT

from benchmarks.invented.documents import invented
from benchmarks.invented.scanning import scanned
from benchmarks.invented.vocabulary import wording

AMOUNTS = ("net", "tax", "total", "amountDue", "openingBalance", "closingBalance")
NAMES = ("number", "seller", "buyer", "iban", "sellerId", "buyerId")


def squeezed(text):
    return "".join(text.split()).casefold()


def shows_amount(text, amount):
    whole, _, decimals = amount.lstrip("-").partition(".")
    decimals = decimals.rstrip("0")
    ending = f"[.,]{decimals}0*" if decimals else "([.,]0+)?"
    grouped = "[ .,'’]?".join(whole)
    return re.search(rf"(?<!\d){grouped}{ending}(?!\d)", text)


def shows_day(text, iso):
    day = date.fromisoformat(iso)
    spellings = [f"{day.day}[./-]0?{day.month}[./-]", f"{day.month}/0?{day.day}/"]
    for words in map(wording, ("FR", "GB", "DE", "NL")):
        for key in ("months", "short_months"):
            month = squeezed(words[key].split("|")[day.month - 1])
            spellings += [f"{day.day}[a-z.-]{{0,2}}{month}-?", f"{month}{day.day}[a-z]*,"]
    return re.search(f"{iso}|({'|'.join(spellings)})(20)?{day:%y}", squeezed(text))


def unprinted(truth, text):
    given = {name: value for name, value in truth.items() if value}
    rows = given.get("lines", []) + given.get("taxes", [])
    for name, value in [*given.items(), *(cell for row in rows for cell in row.items())]:
        if name in ("date", "dueDate"):
            shown = shows_day(text, value)
        elif name in (*NAMES, "description"):
            shown = squeezed(value) in squeezed(text)
        elif name in (*AMOUNTS, "rate", "taxRate", "quantity", "unitPrice", "amount"):
            parts = [Decimal(row.get(name, 0)) for row in given.get("taxes", [])]
            summed = len(parts) > 1 and value == given.get(name) and sum(parts) == Decimal(value)
            shown = summed or shows_amount(text, value)
        else:
            continue
        if not shown:
            yield name, value


def misplaced(page):
    width, height = page.get_size()
    boxes = [each.get_bounds() for each in page.get_objects([FPDF_PAGEOBJ_TEXT])]
    yield from (b for b in boxes if min(b) < 0 or b[2] > width or b[3] > height)
    for a, b in combinations(boxes, 2):
        if min(a[2], b[2]) - max(a[0], b[0]) > 1 and min(a[3], b[3]) - max(a[1], b[1]) > 1:
            yield a, b


@pytest.mark.parametrize("first", [0, 50, 100])
def test_the_truth_is_printed_and_legible(first):
    for seed in range(first, first + 50):
        document = invented(seed)
        with pypdfium2.PdfDocument(document.content) as pdf:
            texts = [page.get_textpage().get_text_bounded() for page in pdf]
            assert not [box for page in pdf for box in misplaced(page)], seed
        numbers = [number for truth in document.papers for number in truth["pages"]]
        assert numbers == list(range(1, len(texts) + 1)), seed
        for truth in document.papers:
            text = "\n".join(texts[number - 1] for number in truth["pages"])
            assert not list(unprinted(truth, text)), seed
            assert not re.search("[{}~^■]", text), seed


def test_a_seed_always_gives_the_same_document():
    assert invented(7) == invented(7) != invented(8)


def test_a_scan_keeps_the_pages_and_loses_the_text():
    content = invented(7).content
    with pypdfium2.PdfDocument(content) as pdf, pypdfium2.PdfDocument(scanned(content, 7)) as scan:
        assert [page.get_textpage().count_chars() for page in scan] == [0] * len(pdf)
