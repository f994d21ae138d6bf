"""Invented bank statements, drawn from rows whose cells are parted by `|`."""

from tests.support.documents import drawn_pdf
from tests.support.extraction import IBAN

SIDES = (("Date", 40), ("Libellé", 110), ("Débit", -450), ("Crédit", -550))
"""Each column's heading and place. A negative place is the right edge of its figures."""
SIGNED = (("Date", 40), ("Libellé", 110), ("Montant", -550))
RUNNING = (("Date", 40), ("Libellé", 110), ("Montant", -450), ("Solde", -550))


def sheet(rows, columns=SIDES, head=""):
    def paint(canvas):
        canvas.setFont("Helvetica", 10)
        above = head.splitlines()
        for index, line in enumerate(above):
            canvas.drawString(40, 800 - 16 * index, line)
        headings = "|".join(heading for heading, _ in columns)
        for index, row in enumerate([headings, *rows.splitlines()], len(above) + 1):
            for text, (_, place) in zip(row.split("|"), columns, strict=False):
                draw = canvas.drawString if place > 0 else canvas.drawRightString
                draw(abs(place), 800 - 16 * index, text)
        canvas.drawString(40, 30, "Document fictif")

    return paint


def head(period="du 01/03/2025 au 31/03/2025", number=3, iban=IBAN):
    return f"Banque des Glénan\nRelevé de compte n° {number}\n{period}\nIBAN : {iban}"


def month(number, opening, closing, fee="10,00", iban=IBAN):
    """Of 2025. It adds up if the balance rises by 90."""
    rows = f"""\
|Ancien solde||{opening}
03/0{number}|VIR SEPA BRUNEL||100,00
12/0{number}|COTISATION|{fee}
|Nouveau solde||{closing}"""
    return sheet(rows, head=head(f"du 01/0{number}/2025 au 28/0{number}/2025", number, iban))


def statement(rows, columns=SIDES, above=None):
    return drawn_pdf(sheet(rows, columns, head() if above is None else above))
