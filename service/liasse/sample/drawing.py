"""Drawing a page of the sample, as a PDF or as a scan."""

import io

import pypdfium2 as pdfium
from reportlab.lib.pagesizes import A4
from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas

LEFT, RIGHT = 60, 535
_SIZE = 11
_LEADING = 1.5


class Page:
    def __init__(self) -> None:
        self._file = io.BytesIO()
        self.canvas = Canvas(self._file, A4, invariant=True)

    def write(
        self, text: str, top: float, left: int = LEFT, size: int = _SIZE, *, bold: bool = False
    ) -> None:
        block = self.canvas.beginText(left, top)
        block.setFont("Helvetica-Bold" if bold else "Helvetica", size, _LEADING * size)
        block.textLines(text)
        self.canvas.drawText(block)

    def finished(self) -> bytes:
        self.write("Document d'exemple : tous les noms et numéros sont inventés.", 40, size=9)
        self.canvas.save()
        return self._file.getvalue()


def titled(title: str, text: str) -> bytes:
    """Each line of the text is wrapped, and one in capitals is a heading."""
    page = Page()
    page.write(title, 780, size=17, bold=True)
    top = 745.0
    for paragraph in text.splitlines():
        for line in simpleSplit(paragraph, "Helvetica", _SIZE, RIGHT - LEFT) or [""]:
            page.write(line, top, bold=paragraph.isupper() and ":" not in paragraph)
            top -= _LEADING * _SIZE
    return page.finished()


def scanned(pdf: bytes, skew: float) -> bytes:
    with pdfium.PdfDocument(pdf) as document:
        page = document[0].render(200 / 72, grayscale=True).to_pil()
        page = page.rotate(skew, resample=3, fillcolor=255).point(lambda level: 30 + level * 0.84)
    page.save(file := io.BytesIO(), "JPEG", quality=80)
    return file.getvalue()
