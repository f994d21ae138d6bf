import re
from unittest.mock import Mock

import pytest
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont

from liasse.reading.formats.pdf import logos
from tests.support.documents import ENGLISH, FONT, FRENCH, drawn_pdf, pdf, picture, place, write
from tests.support.pdf_tools import edited
from tests.support.processes import address
from tests.support.reading import pages_in, text_in


@pytest.mark.parametrize("preamble", [b"", b"\xef\xbb\xbf", b"X-Junk: mail gateway\r\n" * 100])
def test_a_sound_layer_is_used_as_it_is(preamble):
    [page] = pages_in(preamble + pdf(FRENCH))
    assert (page.method, [line.text for line in page.lines]) == ("text-layer", FRENCH.splitlines())


@pytest.mark.parametrize("angle", [0, 90, 180, 270])
def test_boxes_follow_the_crop_box_and_the_rotation(angle):
    def change(page):
        page.CropBox, page.Rotate = [50, 700, 450, 800], angle

    [page] = pages_in(edited(pdf(FRENCH), change))
    assert page.rotation == -angle % 360
    assert next(page.words()).box == pytest.approx((0.025, 0.09, 0.058, 0.225), abs=0.03)


def test_a_scan_with_a_stamped_footer_gives_both():
    def paint(canvas):
        place(canvas, picture(ENGLISH))
        write(canvas, FRENCH, top=80)

    [page] = pages_in(drawn_pdf(paint))
    assert page.method == "mixed"
    assert [line.text for line in page.lines] == f"{ENGLISH}\n{FRENCH}".splitlines()


def test_earlier_ocr_is_done_again():
    def paint(canvas):
        place(canvas, picture(ENGLISH))
        write(canvas, ENGLISH.replace("ll", "11"), mode=3)

    assert text_in(drawn_pdf(paint)) == ENGLISH


def test_a_font_that_lies_about_its_characters_is_read_from_its_shapes():
    registerFont(TTFont("Vera", FONT))

    def paint(canvas):
        canvas.setFont("Vera", 12)
        write(canvas, ENGLISH)

    def scramble(page):
        [table] = (
            each.ToUnicode for _, each in page.Resources.Font.items() if "/ToUnicode" in each
        )
        shift = lambda code: b"<%04X>" % (97 + (int(code[1], 16) + 5) % 26)  # noqa: E731
        table.write(re.sub(rb"<00(6[1-9A-F]|7[0-9A])>", shift, table.read_bytes()))

    assert text_in(edited(drawn_pdf(paint), scramble)) == ENGLISH


def test_text_drawn_as_outlines():
    image = picture("Paid in full", (400, 160)).point(lambda level: 255 * (level > 128))

    def paint(canvas):
        path = canvas.beginPath()
        for x, y in ((x, y) for x in range(400) for y in range(160) if not image.getpixel((x, y))):
            path.rect(x / 2, 700 - y / 2, 0.5, 0.5)
        canvas.drawPath(path, stroke=0, fill=1)

    assert text_in(drawn_pdf(paint)) == "Paid in full"


def test_filled_form_fields():
    def paint(canvas):
        write(canvas, FRENCH)
        canvas.acroForm.textfield("Lacombe", name="buyer", x=60, y=600)

    assert text_in(drawn_pdf(paint)).endswith("Lacombe")


def test_columns_in_turn_and_rows_as_rows():
    left, right = (f"{text}\n{text}" for text in (FRENCH, ENGLISH))
    table = [["Item", "Quantity", "Price"]] + [["Oak shelf with two brackets", "2", "150,00"]] * 5

    def paint(canvas):
        canvas.setFont("Helvetica", 9)
        write(canvas, right, left=310)
        write(canvas, left)
        for column, cells in enumerate(zip(*table, strict=True)):
            write(canvas, "\n".join(cells), left=60 + 130 * column, top=650)
        canvas.rotate(40)
        canvas.setFont("Helvetica", 40)
        write(canvas, "COPY", left=560, top=440)

    rows = ["\t".join(row) for row in table]
    expected = [*left.splitlines(), *right.splitlines(), *rows, "COPY"]
    assert [line for line in text_in(drawn_pdf(paint)).splitlines() if line] == expected


def test_a_poster_is_read():
    poster = drawn_pdf(lambda c: place(c, picture(ENGLISH), 9000, 9000), size=(10000, 10000))
    assert text_in(poster) == ENGLISH


def test_edit_protection_is_no_lock():
    assert text_in(pdf(FRENCH, encrypt=StandardEncryption("", "owner", canCopy=0))) == FRENCH


def test_a_locked_pdf_opens_with_its_password_which_goes_nowhere_else(server):
    locked = pdf(FRENCH, encrypt="sesame-17")
    for fields in ({}, {"password": "wrong"}):
        assert server.upload(locked, wait=60, **fields).json()["error"]["code"] == "encrypted"
    assert server.read(locked, password="sesame-17")["text"] == FRENCH
    assert server.http.get(f"{address(locked)}/pages/1/image").status_code == 200
    holders = [n for n in server.stored_files() if b"sesame-17" in (server.data / n).read_bytes()]
    assert [name.rpartition(".")[2] for name in holders] == ["password"]
    assert "sesame" not in server.log


def test_pictures_that_come_back_are_read_once(monkeypatch):
    def headed(name, rule):
        def paint(canvas):
            place(canvas, picture(name, (600, 160)), width=150)
            write(canvas, FRENCH, top=600)
            canvas.line(60, rule, 180, rule)
            place(canvas, picture("Quai des Brumes", (600, 160)), top=400, width=150)

        return paint

    monkeypatch.setattr(logos, "run_ocr", ocr := Mock(wraps=logos.run_ocr))
    pages = pages_in(drawn_pdf(headed("Quillard", 500), headed("Verdier", 500)))
    pages += pages_in(drawn_pdf(headed("Quillard", 450)))
    assert [page.lines[0].text for page in pages] == ["Quillard", "Verdier", "Quillard"]
    assert ({page.lines[-1].text for page in pages}, ocr.call_count) == ({"Quai des Brumes"}, 2)
