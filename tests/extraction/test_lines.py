"""Lines and taxes, read from the page. All papers are invented."""

import pytest

from tests.support.extraction import extracted

HEAD = "Gazéo SA\nFacture n° 7781 du 04/03/2026\n\n"
TILL = "ÉPICERIE VALLON\nTicket 12 Caisse 1\n"
CELLS = ("description", "quantity", "unitPrice", "amount")

LINES = {
    "a table": (
        HEAD
        + """Désignation\tQté\tPU HT\tMontant\nMain-d'œuvre\t6,5\t52,00\t338,00
Câble\t1 200\t0,125\t150,00\nTotal HT\t488,00\nTVA 20 %\t97,60\nTotal TTC\t585,60""",
        [("Main-d'œuvre", "6.5", "52.00", "338.00"), ("Câble", "1200", "0.125", "150.00")],
    ),
    "a discount on the line, and the price first": (
        HEAD
        + """Article\tPrix\tQté\tRemise\tTotal\nLampe\t40,00\t3\t10 %\t108,00
Ampoule\t2,50\t4\t0 %\t10,00\nTotal TTC\t118,00""",
        [("Lampe", "3", "40.00", "108.00"), ("Ampoule", "4", "2.50", "10.00")],
    ),
    "a reference in groups, close to an amount": (
        HEAD + "Désignation\tMontant\nLot 1'200 350.00\t40,00\nPose\t10,00\nTotal TTC\t50,00",
        [("Lot 1'200 350.00", None, None, "40.00"), ("Pose", None, None, "10.00")],
    ),
    "a spreadsheet's numbers": (
        HEAD
        + """Désignation\tQté\tPU\tTotal\nAtlas\t9\t12.6\t113.4\nGuide\t5\t16.8\t84
Total HT\t197.4\nTVA 5,5 %\t10.86\nTotal TTC\t208.26""",
        [("Atlas", "9", "12.60", "113.40"), ("Guide", "5", "16.80", "84.00")],
    ),
    "a till's product on a row of its own": (
        TILL + "CAFE MOULU\t12,98\n2 x 6,49\nSUCRE ROUX\t1,85\nTOTAL\t14,83\nESPECES\t20,00",
        [("CAFE MOULU", "2", "6.49", "12.98"), ("SUCRE ROUX", None, None, "1.85")],
    ),
    "a bent ticket": (
        TILL + "2,49\nLIMONADE\t10,49\nTARTE FINE\t1,00\nSUPPLEMENT\nTOTAL\t13,98",
        [
            ("LIMONADE", None, None, "2.49"),
            ("TARTE FINE", None, None, "10.49"),
            ("SUPPLEMENT", None, None, "1.00"),
        ],
    ),
    "a pump": (
        TILL + "MONTANT\t64,80 EUR\nProduit : GAZOLE\nVolume : 40,00 L\nPrix unit. 1,620 EUR/L",
        [("GAZOLE", "40", "1.62", "64.80")],
    ),
    "sums alone": (HEAD + "Total HT\t100,00\nTVA\t20,00\nTotal TTC\t120,00", []),
}


@pytest.mark.parametrize("name", LINES)
def test_lines(name):
    text, wanted = LINES[name]
    lines = extracted(text)["papers"][0]["lines"]
    assert [tuple(map(line.get, CELLS)) for line in lines] == wanted


@pytest.mark.parametrize(
    ("sums", "wanted"),
    [
        (
            "Taux\tBase\tTVA\n10,00\t1 260,00\t126,00\n20,00\t456,50\t91,30\n"
            "Total HT\t1 716,50\nTotal TVA\t217,30\nTotal TTC\t1 933,80",
            [("10", "1260.00", "126.00"), ("20", "456.50", "91.30")],
        ),
        ("Total\t16,40\ndont TVA 5,5 %\t0,85", [("5.5", None, "0.85")]),
        ("Total HT\t100,00\nTVA\t20,00\nTotal TTC\t120,00", []),
    ],
)
def test_taxes_are_given_as_far_as_they_are_printed(sums, wanted):
    taxes = extracted(HEAD + sums)["papers"][0]["taxes"]
    assert [tuple(map(each.get, ("rate", "net", "tax"))) for each in taxes] == wanted
