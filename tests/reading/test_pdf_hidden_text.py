"""Text that a PDF holds but does not show."""

import pikepdf
import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader

from tests.support.documents import ENGLISH, drawn_pdf, pdf, picture, place, write
from tests.support.extraction import IBAN, OTHER_IBAN, fields
from tests.support.pdf_tools import edited, edited_file, with_files
from tests.support.reading import result_of, text_in, warnings_of

SHOWN = f"Facture n° F-12\nTotal TTC 831,48 €\nIBAN : {IBAN}"


def hidden(canvas):
    canvas.drawString(60, 600, "Total TTC 9 931,48 €")


def covered(canvas):
    hidden(canvas)
    canvas.setFillGray(1)
    canvas.rect(50, 597, 300, 20, stroke=0, fill=1)


def under_a_picture(canvas):
    hidden(canvas)
    canvas.drawImage(ImageReader(Image.new("L", (8, 8), 250)), 50, 590, 300, 30)


def under_a_marker(canvas):
    hidden(canvas)
    canvas.setLineWidth(18)
    canvas.line(50, 604, 300, 604)


def black_on_black(canvas):
    canvas.rect(50, 590, 300, 30, fill=1)
    hidden(canvas)


def clipped(canvas):
    path = canvas.beginPath()
    path.rect(0, 0, 50, 50)
    canvas.clipPath(path, stroke=0)
    hidden(canvas)


def covered_in_a_form(canvas):
    canvas.beginForm("form")
    hidden(canvas)
    canvas.endForm()
    canvas.saveState()
    canvas.translate(100, -200)
    canvas.doForm("form")
    canvas.restoreState()
    canvas.setFillGray(1)
    canvas.rect(150, 390, 300, 30, stroke=0, fill=1)


def invisible_beside_a_logo(canvas):
    place(canvas, Image.effect_noise((40, 40), 9), 300, 40)
    write(canvas, "Total TTC 9 931,48 €", top=600, mode=3)


WAYS = {
    **{
        each.__name__: each
        for each in (covered, under_a_picture, under_a_marker, black_on_black, clipped)
    },
    "covered in a form": covered_in_a_form,
    "invisible beside a logo": invisible_beside_a_logo,
    "white": lambda canvas: (canvas.setFillGray(1), hidden(canvas)),
    "nearly white": lambda canvas: (canvas.setFillGray(0.99), hidden(canvas)),
    "transparent": lambda canvas: (canvas.setFillAlpha(0), hidden(canvas)),
    "a speck": lambda canvas: (canvas.setFontSize(0.5), hidden(canvas)),
    "an account": lambda c: (c.setFillGray(1), c.drawString(60, 820, f"IBAN : {OTHER_IBAN}")),
}


@pytest.mark.parametrize("rotation", [0, 90])
@pytest.mark.parametrize("way", WAYS)
def test_hidden_text_is_left_out_with_a_warning(way, rotation):
    content = drawn_pdf(lambda canvas: (write(canvas, SHOWN), WAYS[way](canvas)))
    result = result_of(edited(content, lambda page: page.rotate(rotation, relative=False)))
    assert (result["text"], warnings_of(result)) == (SHOWN, ["hidden-text"])
    assert "931" not in result["warnings"][0]["message"]


@pytest.mark.parametrize("as_form", [False, True])
@pytest.mark.parametrize("state", ["/ON", "/OFF"])
def test_a_layer_counts_only_when_it_is_on(state, as_form):
    def add_layer(document):
        layer = document.make_indirect({"/Type": pikepdf.Name.OCG, "/Name": "Draft"})
        document.Root.OCProperties = {"/OCGs": [layer], "/D": {state: [layer]}}
        page, text = document.pages[0], b"BT /F1 12 Tf 60 500 Td (Draft) Tj ET"
        form = document.make_stream(text, Subtype=pikepdf.Name.Form, BBox=page.mediabox, OC=layer)
        page.Resources.XObject, page.Resources.Properties = {"/Form": form}, {"/Layer": layer}
        page.contents_add(b"/Form Do" if as_form else b"/OC /Layer BDC " + text + b" EMC")

    result = result_of(edited_file(pdf(SHOWN), add_layer))
    assert ("Draft" in result["text"], warnings_of(result)) == (state == "/ON", [])


def test_a_value_typed_over_a_covered_one_replaces_it():
    def paint(canvas):
        write(canvas, "Facture n° F-12")
        canvas.drawString(60, 600, "Total TTC 931,48 €")
        canvas.setFillGray(1)
        canvas.rect(114, 596, 60, 16, stroke=0, fill=1)
        canvas.setFillGray(0)
        canvas.drawString(116, 600, "831,48 €")

    result = result_of(drawn_pdf(paint))
    assert result["text"].endswith("\nTotal TTC 831,48 €")
    assert (fields(result)["total"], warnings_of(result)) == ("831.48", ["hidden-text"])


def test_a_cell_ends_where_it_is_clipped():
    def paint(canvas):
        canvas.saveState()
        path = canvas.beginPath()
        path.rect(50, 590, 10 + canvas.stringWidth("Gate, part 33"), 30)
        canvas.clipPath(path, stroke=0)
        canvas.drawString(60, 600, "Gate, part 3318 and its hinges")
        canvas.restoreState()
        canvas.drawString(145, 600, "145,60")

    assert text_in(drawn_pdf(paint)).split() == ["Gate,", "part", "33", "145,60"]


def test_pale_highlighted_and_reversed_text_shows():
    def paint(canvas):
        canvas.circle(100, 780, 90, fill=1)
        canvas.setFillGray(1)
        canvas.drawString(60, 780, "Total 1.234,50")
        canvas.setFillGray(0.85)
        canvas.setFontSize(6)
        canvas.drawString(60, 600, "Net 1.028,75 ; tax 205,75.")
        canvas.setFillGray(0)
        canvas.drawString(60, 500, "Paid in full")
        canvas.setFillColor("yellow", alpha=0.5)
        canvas.rect(50, 490, 200, 30, stroke=0, fill=1)

    lines = list(filter(None, text_in(drawn_pdf(paint)).splitlines()))
    assert lines == ["Total 1.234,50", "Net 1.028,75 ; tax 205,75.", "Paid in full"]


def test_an_earlier_ocr_under_its_scan_is_no_hidden_text():
    def paint(canvas):
        write(canvas, ENGLISH.replace("price", "12,50"), left=72, top=767)
        place(canvas, picture(ENGLISH, (1300, 420), 33))

    result = result_of(drawn_pdf(paint))
    assert (result["text"], warnings_of(result)) == (ENGLISH, [])


def test_a_portfolio_is_read_and_other_enclosed_papers_are_named():
    files = {"facture.pdf": pdf(SHOWN), "print.joboptions": b"<< /Quality 1 >>"}
    portfolio = with_files(pdf("Cover"), files, Collection={"/Type": pikepdf.Name.Collection})
    assert text_in(portfolio).startswith(f"Cover\n\n{SHOWN}")
    [warning] = result_of(with_files(pdf("Cover"), files))["warnings"]
    assert "facture.pdf" in warning["message"]


def test_an_xfa_form_gets_a_warning():
    def make_dynamic(document):
        document.Root.NeedsRendering = True
        document.Root.AcroForm = {"/Fields": [], "/XFA": document.make_stream(b"<xdp/>")}

    assert warnings_of(result_of(edited_file(pdf("Please wait"), make_dynamic))) == ["form-unread"]
