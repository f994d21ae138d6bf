"""The sample's bills: a changed account, a copy, and totals that do not add up."""

from liasse.sample.drawing import LEFT, RIGHT, Page, scanned

_USUAL_ACCOUNT = "FR76 9999 9000 0100 0000 0123 402"
_OTHER_ACCOUNT = "FR76 9999 9000 0100 0000 0567 856"
_SURVEYORS_ACCOUNT = "FR76 9999 9000 0100 0000 0890 187"


def _euros(amount: int) -> str:
    return f"{amount:,.2f} €".replace(",", " ").replace(".", ",")


def _sum(
    page: Page, label: str, amount: int, top: int, left: int = 340, *, bold: bool = False
) -> None:
    page.write(label, top, left, bold=bold)
    page.canvas.drawRightString(RIGHT, top, _euros(amount))


def _invoice(seller: str, reference: str, work: str, net: int, total: int, iban: str) -> bytes:
    page = Page()
    page.write(seller.partition("\n")[0], 770, size=17, bold=True)
    page.write(seller.partition("\n")[2], 748)
    page.write("Monsieur Octave Brunel\n8 rue des Ormeaux\n44100 Nantes", 690, 340)
    page.write(reference.partition("\n")[0], 620, size=14, bold=True)
    page.write(reference.partition("\n")[2], 600)
    page.write("Désignation", 555, bold=True)
    page.canvas.line(LEFT, 547, RIGHT, 547)
    _sum(page, work, net, 528, LEFT)
    _sum(page, "Total HT", net, 480)
    _sum(page, "TVA 20 %", net // 5, 462)
    _sum(page, "Total TTC", total, 442, bold=True)
    page.write(f"Règlement par virement. IBAN : {iban}", 385)
    return page.finished()


def invoices() -> dict[str, bytes]:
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
        "Toiture mars.pdf": first,
        "Toiture mai.pdf": second,
        "Facture Ravel.pdf": wrong,
        "Scan 0042.jpg": scanned(first, -1.2),
    }
