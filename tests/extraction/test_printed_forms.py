"""Amounts, dates and identifiers in their less usual forms."""

from datetime import date

import pytest

from liasse.extraction.values import parse_value
from tests.support.extraction import IBAN, checks, extracted, fields, invoice, values

PASSPORT = "P<UTOCARVENNE<<HELENE<ZOE<<<<<<<<<<<<<<<<<<<\n"
FORMER_CARD = "IDFRACARVENNE<<<<<<<<<<<<<<<<<044012\n1306442012346HELENE<<ZOE<<<8503127F7"


@pytest.mark.parametrize(
    ("text", "amounts"),
    [
        ("Le prix est fixé à la somme de 16\n500,00 € net.", ["16500.00"]),
        ("Le prix est fixé à la somme de 1 216\n500 euros.", ["1216500.00"]),
        ("Le dépôt est prévu à l'article 16\n500,00 € sont dus.", ["500.00"]),
        ("Quantité\t16\n500,00 €", ["500.00"]),
        ("Total TTC\t- 115,18 €", ["-115.18"]),
        ("Forfait - 115,18 €", ["115.18"]),
        ("Total\t27946 ,00\nPort\t€12. 50", ["27946.00", "12.50"]),
        ("Total Due: 75. 50", ["75.50"]),
        ("Balance\t£1,572.00 CR", ["-1572.00"]),
        ("Total Fr. 1'345.30, dont Fr. 12.-", ["1345.30", "12.00"]),
        ("Mo.-Fr. 14.00 - 17.00 Uhr", []),
        ("Total¹ 500,00 € et 1 500² €", ["500.00", "1500.00"]),
    ],
)
def test_amounts(text, amounts):
    assert values(text, "amount") == amounts


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("Né le 12/03/45 à Tours", "1945-03-12"),
        ("née à Tours (37000) le 12/03/45", "1945-03-12"),
        ("Date de naissance : 12/03/05", "2005-03-12"),
        ("Le bail prend fin le 12/03/45", "2045-03-12"),
    ],
)
def test_the_century_of_a_birth(text, day):
    assert values(text, "date") == [day]


@pytest.mark.parametrize(
    "text",
    [
        "N° TVA : CHE-999.123.455",
        "TVA FR61999123458 - ICS FR37ZZZ999123",
        "TVA FR61999123458 - FR37 ZZZ 999123",
        "TVA FR61999123458 - EORI FR99912345800013",
    ],
)
def test_no_alarm_for_a_sound_vat_number_or_its_neighbour(text):
    assert (len(values(text, "vat")), checks(text)) == (1, [])


@pytest.mark.parametrize(
    "rib",
    [
        "Code banque\tCode guichet\tN° de compte\tClé RIB\n99992\t00028\t00098765402\t36",
        "Banque : 99992\nGuichet : 00028\nCompte : 00098765402\nClé : 36",
        "RIB 99992 00028 00098765402 36",
    ],
)
def test_a_rib_gives_its_account(rib):
    paper = f"RELEVÉ D'IDENTITÉ BANCAIRE\nTitulaire : Toitures Quillard SAS\n{rib}"
    assert fields(extracted(paper))["iban"] == "FR7699992000280009876540236"
    assert [check["code"] for check in checks(invoice(), paper)] == ["iban-changed"]
    assert values(paper.replace("36", "37"), "iban") == []


def test_an_iban_with_a_wrong_rib_key_is_invalid():
    assert checks("IBAN : FR88 9999 1000 1700 0123 4560 111")[0]["code"] == "invalid-identifier"


@pytest.mark.parametrize("iban", [IBAN, "BE49 9990 0000 0171"])
def test_an_iban_that_is_shown_as_valid_may_be_typed(iban):
    [entity] = extracted(f"IBAN {iban}")["entities"]
    assert (entity["check"], entity["value"]) == ("valid", parse_value("iban", iban))


@pytest.mark.parametrize(
    ("zone", "number", "check"),
    [
        ("IDBEL599123456<7898<<<<<<<<<<<\n8503127F2401014BEL<<<<<<<<<<<4", "599123456789", "valid"),
        (PASSPORT + "L999901239UTO85<<<<1F2401014<<<<<<<<<<<<<<<2", "L99990123", "valid"),
        (PASSPORT + "L999901239UTO8503127F3201015<<<<<<<<<<<<<<<5", "L99990123", "invalid"),
    ],
)
def test_machine_readable_zones(zone, number, check):
    [entity] = extracted(zone)["entities"]
    assert (entity["value"], entity["check"]) == (number, check)


@pytest.mark.parametrize(
    ("printed", "expiries"),
    [("09.06.2023", []), ("09.06.2020", ["2025-06-09"]), ("09.06.2012", ["2012-06-09"])],
)
def test_five_more_years_for_a_french_adults_card(printed, expiries):
    card = f"CARTE NATIONALE D'IDENTITÉ\n{FORMER_CARD}\n\nCarte valable jusqu'au : {printed}"
    alarms = checks(card, today=date(2026, 1, 1))
    assert [alarm["details"]["expiryDate"] for alarm in alarms] == expiries
