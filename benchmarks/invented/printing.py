"""Turns pages into a PDF with a text layer."""

import io
from collections.abc import Sequence

from reportlab.pdfgen.canvas import Canvas

from benchmarks.invented.blocks import Block, Box


def printed(pages: Sequence[Block]) -> bytes:
    output = io.BytesIO()
    canvas = Canvas(output, invariant=True, pageCompression=False)
    canvas.setSubject("An invented document")  # Not on the page, where it would be learnt.
    for page in pages:
        canvas.setPageSize((page.width, page.height))
        canvas.setLineWidth(0.5)
        canvas.setStrokeGray(0.35)
        words, style = canvas.beginText(), None
        for x, y, mark in page.marks():
            if isinstance(mark, Box):
                if mark.fill:
                    canvas.setFillColorRGB(*mark.fill)
                box = (x, page.height - y, mark.width, -mark.height)
                canvas.rect(*box, stroke=not mark.fill, fill=bool(mark.fill))
                continue
            if mark[1:] != style:
                style = mark[1:]
                words.setFont(mark.font, mark.size)
                words.setHorizScale(100 * mark.squeeze)
                words.setFillColorRGB(*mark.colour)
            words.setTextOrigin(x, page.height - y)
            words.textLine(mark.text)
        canvas.drawText(words)
        canvas.showPage()
    canvas.save()
    return output.getvalue()
