"""An invented folder to try, with something off in most of its papers."""

import io

import pypdfium2 as pdfium
from reportlab.lib.pagesizes import A4
from reportlab.pdfgen.canvas import Canvas

_USUAL_ACCOUNT = "FR76 9999 9000 0100 0000 0123 402"
_OTHER_ACCOUNT = "FR76 9999 9000 0100 0000 0567 856"
_SURVEYORS_ACCOUNT = "FR76 9999 9000 0100 0000 0890 187"
_LEFT, _RIGHT = 60, 535
_DEED = """\
L'an deux mille vingt-cinq, le douze juin, par-devant Maître Inès Rouvier,
notaire à Nantes, ont comparu :

Monsieur Octave Brunel, demeurant 8 rue des Ormeaux, 44100 Nantes,
vendeur, d'une part,

et Madame Salomé Delorme, demeurant 27 quai des Grèves, 44200 Nantes,
acquéreur, d'autre part.

Le vendeur promet de vendre une maison d'habitation et son jardin,
moyennant le prix de 312 000,00 euros, payable comptant à la signature.
La promesse est consentie jusqu'au 30 septembre 2025."""


def _euros(amount: int) -> str:
    return f"{amount:,.2f} €".replace(",", " ").replace(".", ",")


class _Paper:
    def __init__(self) -> None:
        self._file = io.BytesIO()
        self.canvas = Canvas(self._file, A4, invariant=True)

    def write(
        self, text: str, top: int, left: int = _LEFT, size: int = 11, *, bold: bool = False
    ) -> None:
        block = self.canvas.beginText(left, top)
        block.setFont("Helvetica-Bold" if bold else "Helvetica", size, 1.5 * size)
        block.textLines(text)
        self.canvas.drawText(block)

    def sum(
        self, label: str, amount: int, top: int, left: int = 340, *, bold: bool = False
    ) -> None:
        self.write(label, top, left, bold=bold)
        self.canvas.drawRightString(_RIGHT, top, _euros(amount))

    def finished(self) -> bytes:
        self.write("Document d'exemple : tous les noms et numéros sont inventés.", 40, size=9)
        self.canvas.save()
        return self._file.getvalue()


def _invoice(seller: str, reference: str, work: str, net: int, total: int, iban: str) -> bytes:
    paper = _Paper()
    paper.write(seller.partition("\n")[0], 770, size=17, bold=True)
    paper.write(seller.partition("\n")[2], 748)
    paper.write("Monsieur Octave Brunel\n8 rue des Ormeaux\n44100 Nantes", 690, 340)
    paper.write(reference.partition("\n")[0], 620, size=14, bold=True)
    paper.write(reference.partition("\n")[2], 600)
    paper.write("Désignation", 555, bold=True)
    paper.canvas.line(_LEFT, 547, _RIGHT, 547)
    paper.sum(work, net, 528, _LEFT)
    paper.sum("Total HT", net, 480)
    paper.sum("TVA 20 %", net // 5, 462)
    paper.sum("Total TTC", total, 442, bold=True)
    paper.write(f"Règlement par virement. IBAN : {iban}", 385)
    return paper.finished()


def _deed() -> bytes:
    paper = _Paper()
    paper.write("PROMESSE DE VENTE", 760, 200, 17, bold=True)
    paper.write(_DEED, 700, size=12)
    return paper.finished()


def _scanned(pdf: bytes, skew: float) -> bytes:
    with pdfium.PdfDocument(pdf) as document:
        page = document[0].render(200 / 72, grayscale=True).to_pil()
        page = page.rotate(skew, resample=3, fillcolor=255).point(lambda level: 30 + level * 0.84)
    page.save(file := io.BytesIO(), "JPEG", quality=80)
    return file.getvalue()


def papers() -> dict[str, bytes]:
    roofer = "Toitures Quillard SAS\n5 impasse des Lilas\n44000 Nantes\nSIRET 000 123 455 00016"
    surveyor = "Diagnostics Ravel SARL\n12 boulevard des Granits\n44300 Nantes"
    first = _invoice(
        roofer,
        "Facture n° F-2025-031\nDate : 14 mars 2025",
        "Réfection du faîtage",
        2450,
        2940,
        _USUAL_ACCOUNT,
    )
    second = _invoice(
        roofer,
        "Facture n° F-2025-058\nDate : 22 mai 2025",
        "Remplacement des gouttières",
        1180,
        1416,
        _OTHER_ACCOUNT,
    )
    wrong = _invoice(
        surveyor,
        "Facture n° 4471\nDate : 2 juin 2025",
        "Diagnostics avant vente",
        420,
        540,
        _SURVEYORS_ACCOUNT,
    )
    return {
        "Promesse de vente.jpg": _scanned(_deed(), 0.6),
        "Toiture mars.pdf": first,
        "Toiture mai.pdf": second,
        "Diagnostics.pdf": wrong,
        "Scan 0042.jpg": _scanned(first, -1.2),
    }
