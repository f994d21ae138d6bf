"""Text layers that say something else than the page shows."""

import re

import pytest
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont

from tests.support.documents import FONT, drawn_pdf, pdf, write
from tests.support.pdf_tools import edited
from tests.support.reading import pages_in, text_in

LINES = ["Réparation de la grille arrière", "Offre n° FA-2026-0011", "Total TTC 1 100,50"]
TEXT = "\n".join(LINES)


def lines_in(content):
    return [line.text for line in pages_in(content)[0].lines]


def letter_by_letter(draw, spacing=0):
    def paint(canvas):
        for row, line in enumerate(LINES):
            left = 60
            for letter in line:
                draw(canvas, left, 780 - 20 * row, letter)
                left += canvas.stringWidth(letter) + spacing

    return drawn_pdf(paint)


def remapped(text, change):
    """`change` gives, for a character, what the layer says of it."""
    registerFont(TTFont("Vera", FONT))

    def remap(page):
        [table] = (
            each.ToUnicode for _, each in page.Resources.Font.items() if "/ToUnicode" in each
        )

        def target(entry):
            claimed = change(chr(int(entry[2], 16)))
            return b"%s <%s>" % (entry[1], claimed.encode("utf-16-be").hex().encode())

        table.write(re.sub(rb"(<\w\w>) <(\w{4})>", target, table.read_bytes()))

    return edited(drawn_pdf(lambda c: (c.setFont("Vera", 12), write(c, text))), remap)


@pytest.mark.parametrize("shift", [(0.3, 0), (1, -1), (0, 0)])
def test_each_letter_drawn_twice(shift):
    def draw(canvas, left, top, letter):
        canvas.drawString(left + shift[0], top + shift[1], letter)
        canvas.drawString(left, top, letter)

    assert lines_in(letter_by_letter(draw)) == LINES


def test_a_second_pass_over_the_page():
    def paint(canvas):
        write(canvas, TEXT)
        write(canvas, "\n".join("abcdefgh"), top=600)
        write(canvas, TEXT, left=60.4)

    assert lines_in(drawn_pdf(paint)) == [*LINES, *"abcdefgh"]


@pytest.mark.parametrize("spacing", [2, 4, 7])
@pytest.mark.parametrize("draws_spaces", [True, False])
def test_spaced_letters(spacing, draws_spaces):
    def draw(canvas, left, top, letter):
        if draws_spaces or letter != " ":
            canvas.drawString(left, top, letter)

    assert text_in(letter_by_letter(draw, spacing)) == TEXT


@pytest.mark.parametrize(
    "text", ["il y a 2 ans", "A B C D E F", "1 2 3 4 5 6", "x + y = z", "l´eau"]
)
def test_short_words_stay_as_they_are(text):
    assert text_in(pdf(text)) == text


@pytest.mark.parametrize("accent_first", [True, False])
def test_accents_drawn_apart(accent_first):
    def draw(canvas, left, top, letter):
        parts = {"é": "´e", "è": "`e"}.get(letter, letter)
        for part in parts if accent_first else parts[::-1]:
            canvas.drawString(left + (1.5 if part in "´`" else 0), top, part)

    assert lines_in(letter_by_letter(draw)) == LINES


@pytest.mark.parametrize(
    ("change", "method"),
    [
        (lambda each: each + "\0", "text-layer"),
        (lambda each: each.encode("utf-16-be").decode("utf-16-le", "replace"), "text-layer"),
        (lambda each: "\0" if each in "é-" else each, "mixed"),
        (lambda each: {"é": "Ø", "è": "Ł"}.get(each, each), "mixed"),
        (lambda each: {"é": "ř", "è": "č"}.get(each, each), "mixed"),
    ],
    ids=["a NUL after each", "swapped bytes", "NULs", "capitals for accents", "other accents"],
)
def test_wrong_characters(change, method):
    [page] = pages_in(remapped(TEXT, change))
    assert ([line.text for line in page.lines], page.method) == (LINES, method)


@pytest.mark.parametrize("claimed", "O5Ɵ")
def test_a_ligature_that_passes_for_another_character(claimed):
    content = remapped(
        "Une déﬁnition de la cuisine\nVous devez la vériﬁer", lambda e: e.replace("ﬁ", claimed)
    )
    assert lines_in(content) == ["Une définition de la cuisine", "Vous devez la vérifier"]


def test_unusual_but_sound_words_are_not_read_again():
    text = "Le client paie par PayPal les 12 kWh de LeBonCoin et du 3ème étage"
    [page] = pages_in(pdf(text))
    assert (page.method, page.lines[0].text) == ("text-layer", text)


@pytest.mark.parametrize(
    ("parts", "text"),
    [
        (("Total 947", "04", " €"), "Total 947,04 €"),
        (("Total 947", "04", "€"), "Total 947,04€"),
        (("Total 1 947 ", "04", " €"), "Total 1 947,04 €"),
        (("Total $1,947", "04", ""), "Total $1,947.04"),
        (("Total 1 500", "1", " €"), "Total 1 500¹ €"),
        (("Total", "1", " 500,00 €"), "Total¹ 500,00 €"),
        (("Total 12,50", "12", ""), "Total 12,50¹²"),
        (("Le 14/10/2026", "12", "."), "Le 14/10/2026¹²."),
    ],
)
def test_raised_digits(parts, text):
    def paint(canvas):
        block = canvas.beginText(60, 700)
        for part, size, rise in zip(parts, (18, 10, 18), (0, 6, 0), strict=True):
            block.setFont("Helvetica", size)
            block.setRise(rise)
            block.textOut(part)
        canvas.drawText(block)

    assert text_in(drawn_pdf(paint)) == text
