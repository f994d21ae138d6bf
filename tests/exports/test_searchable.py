import io
import re
import subprocess
from email.message import EmailMessage

import pikepdf
import pypdfium2
import pytest
from PIL import Image
from reportlab.lib.pdfencrypt import StandardEncryption

from tests.support.documents import FRENCH, drawn_pdf, encoded, pdf, picture, place, write
from tests.support.pdf_tools import checked_text
from tests.support.processes import address

PICTURE = picture(FRENCH)


def with_orientation(image, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    return encoded(image, "JPEG", exif=exif)


def turned_and_cropped():
    with pikepdf.open(io.BytesIO(drawn_pdf(lambda canvas: place(canvas, PICTURE)))) as document:
        document.pages[0].obj.Rotate = 90
        document.pages[0].obj.CropBox = [30, 400, 560, 830]
        document.save(saved := io.BytesIO())
    return saved.getvalue()


def mail():
    message = EmailMessage()
    message["From"], message["Subject"] = "etude@exemple.example", "Ελλάδα"
    message.set_content("Bonjour")
    message.add_attachment(encoded(PICTURE), "image", "png", filename="a.png")
    message.add_attachment(pdf("Annexe"), "application", "pdf", filename="b.pdf")
    return message.as_bytes()


SCANS = {
    "upside down": encoded(PICTURE.rotate(180)),
    "exif": with_orientation(PICTURE.rotate(90, expand=True), 6),
    "sideways pdf": drawn_pdf(lambda c: place(c, PICTURE.rotate(90, expand=True), width=200)),
    "fax": encoded(PICTURE.convert("1"), "TIFF", compression="group4"),
    "turned and cropped": turned_and_cropped(),
    "earlier ocr": drawn_pdf(lambda c: (place(c, PICTURE), write(c, "Lc prcsent notaire", mode=3))),
    "stamped": drawn_pdf(lambda c: (place(c, PICTURE), write(c, "Copie pour le dossier", top=40))),
    "born digital": pdf(FRENCH),
    "locked": pdf(FRENCH, encrypt=StandardEncryption("sesame")),
}


@pytest.mark.parametrize("name", SCANS)
def test_each_word_is_there_once_and_over_its_picture(server, tmp_path, name):
    result = server.read(SCANS[name], password="sesame")
    content = server.http.get(f"{address(SCANS[name])}/pdf").content
    assert sorted(checked_text(content, tmp_path).split()) == sorted(result["text"].split())

    words = server.http.get(f"{address(SCANS[name])}/pages/1/words").json()["words"]
    box = next(word["box"] for word in words if word["text"] == "notaire")
    page = pypdfium2.PdfDocument(content)[0]
    assert sorted(page.get_textpage().get_text_range().split()) == sorted(result["text"].split())
    width, height = page.get_size()
    layout = subprocess.check_output(
        ["pdftotext", "-bbox", "-cropbox", "-", "-"], input=content
    ).decode()
    sides = map(float, re.findall(r'"([\d.]+)"', re.search(r"<word[^>]*>notaire<", layout)[0]))
    assert [
        side / whole for side, whole in zip(sides, (width, height) * 2, strict=True)
    ] == pytest.approx(box, abs=0.01)
    drawn = page.render(600 / max(width, height)).to_pil().convert("L")
    served = Image.open(
        io.BytesIO(server.http.get(f"{address(SCANS[name])}/pages/1/image").content)
    )
    ink = [
        image.convert("L").point(lambda level: level < 140).getbbox()
        for image in (drawn, served.resize(drawn.size))
    ]
    assert ink[0] == pytest.approx(ink[1], abs=4)


def test_a_jpeg_is_not_recompressed(server):
    server.read(SCANS["exif"])
    assert SCANS["exif"] in server.http.get(f"{address(SCANS['exif'])}/pdf").content


def test_an_email_gives_its_text_and_its_attachments(server, tmp_path):
    server.read(content := mail())
    pages = checked_text(server.http.get(f"{address(content)}/pdf").content, tmp_path).split("\f")
    assert all(
        word in page for word, page in zip(("Ελλάδα", "reçu", "Annexe"), pages, strict=False)
    )
