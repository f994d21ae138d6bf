import pytest

from tests.support.extraction import IBAN, extracted, fields, invoice

LAYOUTS = {
    "french": (
        invoice(),
        "invoice",
        {"number": "F-2031-07", "date": "2025-03-14", "seller": "Toitures Quillard SAS"}
        | {"buyer": "Octave Brunel", "net": "1000.00", "tax": "200.00", "total": "1200.00"}
        | {"currency": "EUR", "iban": IBAN.replace(" ", "")},
    ),
    "buyer first, two rates and a deposit": (
        """Facturé à :\nGarnier Conseil SAS\n2 rue Neuve\n69002 Lyon

Traiteur des Halles\n9 cours Vitton\n69006 Lyon\nSIRET 000 123 455 00016

FACTURE N° 0457 du 02/06/2025\nCommande n° 8812 du 20/05/2025\nÉchéance : 02/07/2025
Total HT\t300,00\nTVA 10 %\t20,00\nTVA 20 %\t20,00\nTotal TTC\t340,00
Acompte versé\t100,00\nNet à payer\t240,00 €""",
        "invoice",
        {"number": "0457", "date": "2025-06-02", "dueDate": "2025-07-02", "currency": "EUR"}
        | {"seller": "Traiteur des Halles", "buyer": "Garnier Conseil SAS"}
        | {"net": "300.00", "tax": "40.00", "total": "340.00", "amountDue": "240.00"}
        | {"sellerId": "00012345500016"},
    ),
    "american, labels above": (
        """Pinewick Tools LLC\n400 Alder Street\nSalem, OR 97301

Invoice #\tInvoice Date\tDue Date\nINV-2210\t03/04/2025\t04/03/2025

Bill To:\nHarlow Farms

Subtotal\t$1,000.00\nShipping\t$25.00\nSales Tax\t$80.00\nBalance Due\t$1,105.00""",
        "invoice",
        {"number": "INV-2210", "date": "2025-03-04", "dueDate": "2025-04-03", "currency": "USD"}
        | {"seller": "Pinewick Tools LLC", "buyer": "Harlow Farms"}
        | {"net": "1000.00", "tax": "80.00", "total": "1105.00"},
    ),
    "german": (
        """Kranich Druck GmbH\nGartenstraße 7\n10115 Berlin

Rechnungsnummer: 2025-0091\nLieferdatum: 01.02.2025\nRechnungsdatum: 03.02.2025
Nettobetrag\t1.000,00 €\nzzgl. 19 % MwSt.\t190,00 €\nGesamtbetrag\t1.190,00 €""",
        "invoice",
        {"number": "2025-0091", "date": "2025-02-03", "seller": "Kranich Druck GmbH"}
        | {"net": "1000.00", "tax": "190.00", "total": "1190.00", "currency": "EUR"},
    ),
    "credit note": (
        """Toitures Quillard SAS\n\nSur facture n° F-88\nAVOIR N° AV-12\nLe 3 mai 2025
Total HT\t-50,00 €\nTVA\t-10,00 €\nTotal TTC\t-60,00 €""",
        "credit-note",
        {"number": "AV-12", "date": "2025-05-03", "seller": "Toitures Quillard SAS"}
        | {"net": "-50.00", "tax": "-10.00", "total": "-60.00", "currency": "EUR"},
    ),
    "till receipt": (
        """BOULANGERIE DU PONT\n3 rue Basse\n21000 Dijon\n2 Baguette\t2,40\n1 Tarte\t14,00
TOTAL\t16,40 €\ndont TVA 5,5 %\t0,85\nEspèces\t20,00\nRendu\t3,60\n18/04/25 08:12 Caisse 1""",
        "receipt",
        {"date": "2025-04-18", "seller": "BOULANGERIE DU PONT", "tax": "0.85", "total": "16.40"}
        | {"currency": "EUR"},
    ),
    "bank details": (
        f"RELEVÉ D'IDENTITÉ BANCAIRE\nTitulaire : Toitures Quillard\nIBAN {IBAN}",
        "bank-details",
        {"seller": "Toitures Quillard", "iban": IBAN.replace(" ", "")},
    ),
    "letter about an invoice": (
        "Objet : facture n° 12\nMadame,\nLe total de 80,00 € reste dû.\nCordialement",
        "letter",
        {},
    ),
    "quote": ("DEVIS N° 12\nTotal HT\t10,00 €\nTVA\t2,00 €\nTotal TTC\t12,00 €", "other", {}),
    "lease": ("CONTRAT DE BAIL\nEntre les soussignés, le loyer est de 600 €.", "contract", {}),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_type_and_fields(name):
    text, kind, wanted = LAYOUTS[name]
    result = extracted(text)
    assert (result["documentType"], fields(result)) == (kind, wanted)
