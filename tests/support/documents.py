"""Invented documents, made as the tests need them."""

import io
import zipfile
from pathlib import Path

import pillow_heif
import reportlab
from PIL import Image, ImageDraw, ImageFont
from reportlab.lib.pagesizes import A4
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

FONT = Path(reportlab.__file__).parent / "fonts" / "Vera.ttf"
FRENCH = """\
Le présent acte est reçu par le notaire soussigné.
Les parties déclarent avoir lu toutes les pages,
et le vendeur remet les clés de la maison."""
ENGLISH = """\
This agreement is made between the two parties.
The buyer shall pay the price before the end of
the month, and the seller will hand over the keys."""


def picture(text, size=(1300, 420), points=40):
    image = Image.new("L", size, "white")
    font = ImageFont.truetype(FONT, points)
    ImageDraw.Draw(image).multiline_text((60, 60), text, fill=0, font=font, spacing=points // 2)
    return image


def encoded(image, kind="PNG", **options):
    buffer = io.BytesIO()
    image.save(buffer, kind, **options)
    return buffer.getvalue()


def heic(image):
    """Pillow is not taught the format here: the product must do that for itself."""
    pillow_heif.from_pillow(image.convert("RGB")).save(buffer := io.BytesIO())
    return buffer.getvalue()


def zipped(files, stored=False):
    buffer = io.BytesIO()
    with zipfile.ZipFile(
        buffer, "w", zipfile.ZIP_STORED if stored else zipfile.ZIP_DEFLATED
    ) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def place(canvas, image, top=800, width=470):
    height = width * image.height / image.width
    canvas.drawImage(ImageReader(image), 50, top - height, width, height)


def scan(*pages):
    """A TIFF with one small page for each text."""
    first, *rest = (
        picture(f"{text}\nThis page was made for a test.", (800, 260)) for text in pages
    )
    return encoded(first, "TIFF", save_all=True, append_images=rest, compression="tiff_lzw")


def drawn_pdf(*painters, size=A4, **options):
    """A PDF with one page for each function, which is given the canvas."""
    buffer = io.BytesIO()
    canvas = Canvas(buffer, pagesize=size, invariant=True, **options)
    for paint in painters:
        paint(canvas)
        canvas.showPage()
    canvas.save()
    return buffer.getvalue()


def write(canvas, text, left=60, top=780, mode=0):
    block = canvas.beginText(left, top)
    block.setTextRenderMode(mode)
    block.textLines(text)
    canvas.drawText(block)


def pdf(*pages, **options):
    """A born-digital PDF with one page for each text."""
    return drawn_pdf(*(lambda canvas, text=text: write(canvas, text) for text in pages), **options)


def letter(mark=""):
    return pdf(f"{FRENCH}\n{mark}")
