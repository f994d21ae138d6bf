"""Invented tables, drawn on a PDF page."""

import pypdfium2

STATEMENT = [
    ["Date", "Libellé", "Débit", "Crédit"],
    ["02/11/2026", "Virement reçu", "", "2 841,60"],
    ["03/11/2026", "Loyer de novembre\nquittance 2026-11", "1 884,00", ""],
    ["05/11/2026", "Frais de tenue", "12,50", ""],
    ["09/11/2026", "Remise de chèque", "", "430,00"],
    ["12/11/2026", "Prélèvement", "96,10", ""],
]
_EDGES = (50, 140, 330, 430, 530)


def flat(rows):
    return [[cell.replace("\n", " ") for cell in row] for row in rows]


def draw_table(canvas, rows, top=720, *, grid=False, lines=False, stripes=False):
    """Four columns, the last two set right."""
    canvas.setFont("Helvetica", 10)
    tops = [top]
    for number, row in enumerate(rows):
        tops.append(tops[-1] - 8 - 12 * max(cell.count("\n") + 1 for cell in row))
        if stripes and number % 2 == 0:
            canvas.setFillGray(0.88)
            canvas.rect(_EDGES[0], tops[-1], 480, tops[-2] - tops[-1], stroke=0, fill=1)
            canvas.setFillGray(0)
        for column, cell in enumerate(row):
            for index, line in enumerate(cell.splitlines()):
                baseline = tops[-2] - 14 - 12 * index
                if column < 2:
                    canvas.drawString(_EDGES[column] + 4, baseline, line)
                else:
                    canvas.drawRightString(_EDGES[column + 1] - 4, baseline, line)
    if grid:
        canvas.grid(_EDGES, tops)
    for level in tops if lines else ():
        canvas.line(_EDGES[0], level, _EDGES[-1], level)


def rendered(content, dpi=200):
    with pypdfium2.PdfDocument(content) as document:
        return document[0].render(dpi / 72, grayscale=True).to_pil().copy()
