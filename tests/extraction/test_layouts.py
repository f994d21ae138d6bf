"""Invented papers, each with a trait that misleads simple rules. Their truth is model-labelled."""

import pytest

from tests.support.extraction import checks, extracted, fields, values

HEAD = "Gazéo SA\nFacture n° 7781 du 04/03/2026\n"
SUMS = "Total HT\t100,00 €\nTVA\t20,00 €\nTotal TTC\t120,00 €\n"

TOTALS = {
    "a till's table of rates": (
        """ÉPICERIE VALLON\nTOTAL 3 ARTICLES\t22,51\nCB SANS CONTACT\t22,51
TAUX\tHT\tTVA\tTTC\n5,5%\t15,65\t0,86\t16,51\n20%\t5,00\t1,00\t6,00""",
        ("20.65", "1.86", "22.51"),
    ),
    "a net for each rate": (
        HEAD + "TOTAL\t63,00 €\nHT 10%\t46,36\nTVA 10%\t4,64\nHT 20%\t10,00\nTVA 20%\t2,00",
        ("56.36", "6.64", "63.00"),
    ),
    "levies, and bases in the labels": (
        HEAD
        + """Taxes et contributions\t31,20 €\nTotal hors TVA\t162,40 €
TVA 5,5 % sur 32,76 €\t1,80 €\nTVA 20 % sur 129,64 €\t25,93 €\nTotal TTC\t190,13 €""",
        ("162.40", "27.73", "190.13"),
    ),
    "dotted labels and a disbursement": (
        HEAD + "Honoraires H.T.\t1.200,00\nT.V.A.\t240,00\nGreffe\t13,00\nTotal T.T.C.\t1.453,00",
        ("1200.00", "240.00", "1453.00"),
    ),
    "a subtotal that includes the tax": (
        HEAD + "Sous-total\t70,00\nPromo\t-7,00\nEnvoi\t6,90\nTotal\t69,90\nDont TVA\t11,65",
        (None, "11.65", "69.90"),
    ),
    "no cents": (
        HEAD + "Total HT\t1 500\nTVA 20 %\t300\nTotal TTC\t1 800 €",
        ("1500.00", "300.00", "1800.00"),
    ),
    "brackets for minus": (
        "Credit Note\nNet\t(£80.00)\nVAT\t(£16.00)\nTotal\t(£96.00)",
        ("-80.00", "-16.00", "-96.00"),
    ),
    "a card slip": ("FLEURS D'ALICE\nMONTANT\n35,00 EUR\nTICKET CLIENT", (None, None, "35.00")),
}


@pytest.mark.parametrize("name", TOTALS)
def test_totals_are_found_and_raise_no_alarm(name):
    text, wanted = TOTALS[name]
    result = extracted(text) | {"fileHash": "a", "fileName": "a.pdf"}
    assert tuple(map(fields(result).get, ("net", "tax", "total"))) == wanted
    assert checks(result) == []


@pytest.mark.parametrize(
    ("head", "name", "wanted"),
    [
        ("Facture n° 31 204 556 789", "number", "31 204 556 789"),
        ("Facture\nNuméro : DE0042", "number", "DE0042"),
        ("Facture\n############4421", "number", None),
        ("Facture\n\nN° client\n400123", "number", None),
        ("Facture\nDate de la facture/Date de la livraison 04.05.2026", "date", "2026-05-04"),
        (HEAD + "Montant à payer avant le 30/06/2026", "dueDate", "2026-06-30"),
        (
            "Rechnung vom 18.03.2026\nZahlbar bis 25.03.2026 mit 2 % Skonto\n"
            "ohne Abzug bis 01.04.2026",
            "dueDate",
            "2026-04-01",
        ),
        ("Bazarix France SAS\nFacture n° 12", "seller", "Bazarix France SAS"),
        ("Skyvault Web Services SARL\nFacture n° 12", "seller", "Skyvault Web Services SARL"),
        ("Léa Marchand EI\nGraphiste\n5 rue Pasteur\n59000 Lille\nFacture n° 12", "buyer", None),
        (HEAD + "IBAN BE68 5390 0754 7034", "iban", "BE68539007547034"),
    ],
)
def test_field(head, name, wanted):
    assert fields(extracted(f"{head}\n\n{SUMS}")).get(name) == wanted


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (f"Devis\n{SUMS}Solde à réception de la\nfacture.", "other"),
        (f"Objet : Relance\nFacture n°\tDate\n{SUMS}Cordialement", "letter"),
        (f"{HEAD}Objet : rappel de charges\n{SUMS}Cordialement", "invoice"),
        ("L'an deux mille vingt, a été reçu le présent acte. Prix total : 900,00 €", "contract"),
        (f"TAXI LAMBERT\nDépart : 08:10\n{SUMS}", "receipt"),
    ],
)
def test_type(text, kind):
    assert extracted(text)["documentType"] == kind


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Nom : LE GALL\nPrénom : Camille", ["Camille LE GALL"]),
        ("Prénom : Hugo Nom : NOEL", ["Hugo NOEL"]),
        ("NOM / Surname\nMARTIN\nPrénoms / Given names\nMaëlys, Anne", ["Maëlys Anne MARTIN"]),
        ("Nom :\nPrénom :\nAdresse :", []),
        ("Nom : Formule Confort", []),
        ("Le Maître d'Ouvrage et Me Éric VASSEUR Huissier de Justice", ["Éric VASSEUR"]),
    ],
)
def test_people(text, wanted):
    assert values(text, "person") == wanted


def test_a_card_without_its_zone_still_expires():
    result = extracted("CARTE NATIONALE D'IDENTITÉ\nDATE D'EXPIR. / Expiry date\n11 02 2025")
    assert result["clues"]["expiry"] == "2025-02-11"
