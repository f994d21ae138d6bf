"""Identity papers. All are invented, and their truth is model-labelled."""

from dataclasses import replace

import pytest
from msgspec import structs

from liasse.extraction.pipeline import extract
from liasse.extraction.resolve import resolve_result
from liasse.models.corrections import Corrections
from liasse.models.result import ResultSummary
from liasse.reading.formats.text_content import TextContent
from liasse.reading.formats.typeset import TextPart
from liasse.reading.options import OcrOptions
from tests.support.extraction import extracted, fields, heading

PASSPORT_ZONE = "P<UTOCARVENNE<<HELENE<ZOE<<<<<<<<<<<<<<<<<<<\nL999901239UTO8503127F2401014<<<<<<<"
CARD_ZONE = (
    "IDFRAL999901239<<<<<<<<<<<<<<<\n8503127F2401014FRA<<<<<\nCARVENNE<<HELENE<ZOE<<<<<<<<<<"
)
FORMER_ZONE = "IDFRACARVENNE<<<<<<<<<<<<<<<<<044012\n1306442012346HELENE<<ZOE<<<8503127F7"
FRONT = """CARTE NATIONALE D'IDENTITÉ / IDENTITY CARD
NOM / Surname
CARVENNE
Prénoms / Given names
Hélène, Zoé
SEXE / Sex\tNATIONALITÉ / Nationality\tDATE DE NAISS. / Date of birth
F\tFRA\t12 03 1985
LIEU DE NAISSANCE / Place of birth
ANGERS
NOM D'USAGE / Alternate name
ép. LE GOFFIC
N° DU DOCUMENT / Document No.\tDATE D'EXPIR. / Expiry date
L99990123\t01 01 2024"""
BACK = (
    f"DATE DE DÉLIVRANCE / Date of issue\n02 01 2014\n3 rue des Saules\n49000 ANGERS\n{CARD_ZONE}"
)
FORMER_FRONT = """CARTE NATIONALE D'IDENTITÉ N° : 130644201234\tNationalité Française
Nom : CARVENNE
Épouse : LE GOFFIC
Prénom(s) : HÉLÈNE, ZOÉ, MARIE-ANGE
Sexe : F\tNé(e) le : 12.03.1985"""
FORMER_BACK = """Adresse : 3 rue des Saules
49000 ANGERS
Carte valable jusqu'au : 09.06.2023
délivrée le : 10.06.2013"""
HELENE = ("CARVENNE", "Hélène Zoé", None, "1985-03-12")
MARRIED = ("CARVENNE", "Hélène Zoé", "LE GOFFIC", "1985-03-12")
IN_CAPITALS = ("CARVENNE", "HÉLÈNE ZOÉ MARIE-ANGE", "LE GOFFIC", "1985-03-12")


def holders(paper):
    keys = ("surname", "givenNames", "marriedName", "birthDate")
    return [tuple(map(party.get, keys)) for party in paper["parties"]]


def passport(surname, rest=""):
    return (
        f"PASSEPORT\nNom/Surname (1)\n{surname}\nPrénoms/Given names (2)\nHélène, Zoé\n"
        f"Date de naissance/Date of birth (4)\n12 03 1985\n{rest}"
    )


PAPERS = {
    "a card's two sides on one page": (f"{FRONT}\n\n{BACK}", MARRIED, "2024-01-01"),
    "on two pages": (f"{FRONT}\f{BACK}", MARRIED, "2024-01-01"),
    "back first": (f"{BACK}\f{FRONT}", MARRIED, "2024-01-01"),
    "front only": (FRONT, MARRIED, "2024-01-01"),
    "back only": (BACK, ("CARVENNE", "HELENE ZOE", None, "1985-03-12"), "2024-01-01"),
    "former card": (f"{FORMER_FRONT}\n{FORMER_ZONE}\f{FORMER_BACK}", IN_CAPITALS, "2023-06-09"),
    "without its zone": (f"{FORMER_FRONT}\f{FORMER_BACK}", IN_CAPITALS, "2023-06-09"),
    "without its back": (f"{FORMER_FRONT}\n{FORMER_ZONE}", IN_CAPITALS, None),
    "a name cut short by the zone": (
        FORMER_ZONE.replace("ZOE<<<", "MARGUE"),
        ("CARVENNE", "HELENE", None, "1985-03-12"),
        None,
    ),
    "wife": (passport("CARVENNE ép. LE GOFFIC", PASSPORT_ZONE), MARRIED, "2024-01-01"),
    "widow": (passport("CARVENNE\nveuve LE GOFFIC"), MARRIED, None),
    "in use": (passport("CARVENNE (nom d'usage : LE GOFFIC)"), MARRIED, None),
    "born": (passport("LE GOFFIC née CARVENNE"), MARRIED, None),
    "issue date alone": (passport("CARVENNE", "Date de délivrance\n02 01 2014"), HELENE, None),
    "no legible label": (
        f"PASSEPORT\nNcm/Sumarne\nCARVENNE\nPrnems\nHélène, Zoé\n{PASSPORT_ZONE}",
        HELENE,
        "2024-01-01",
    ),
    "misread labels": (
        f"{FORMER_FRONT}\n{FORMER_BACK}".replace("Prénom", "Prénorn")
        .replace("Né(e) le", "N(e) le")
        .replace("délivrée le", "dltvre 1o"),
        IN_CAPITALS,
        "2023-06-09",
    ),
    "misread dates": (
        passport("CARVENNE", f"Date d'expiration\n07 01 2024\n{PASSPORT_ZONE}").replace(
            "12 03", "17 03"
        ),
        HELENE,
        "2024-01-01",
    ),
    "sides next to each other": (
        "CARTE D'IDENTITÉ\nNom : CARVENNE\t{}\nPrénoms : Hélène, Zoé\t{}\nSexe : F\t{}".format(
            *CARD_ZONE.split()
        ),
        HELENE,
        "2024-01-01",
    ),
    "labels to the left": (
        "CARTE D'IDENTITÉ\nNom\tCARVENNE\nPrénoms\tHélène, Zoé\nDate de naissance\t12/03/1985\n"
        "Date d'expiration\t01/01/2024",
        HELENE,
        "2024-01-01",
    ),
    "residence permit": (
        "TITRE DE SÉJOUR\nNOMS Prénoms / SURNAMES Forenames\nCARVENNE\nHélène Zoé\n"
        "DATE DE NAISSANCE/BIRTH DATE\n12 03 1985\nValable du 02/01/2014 au 01/01/2024",
        HELENE,
        "2024-01-01",
    ),
    "British passport": (
        "PASSPORT\nSurname/Nom (1)\nCARVENNE\nGiven names/Prénoms (2)\nHélène Zoé\n"
        "Date of birth/Date de naissance (4)\n12 MAR /MARS 85\n"
        "Date of expiry/Date d'expiration (9)\n01 JAN /JAN 24",
        HELENE,
        "2024-01-01",
    ),
    "driving licence": (
        "PERMIS DE CONDUIRE\n1. CARVENNE\n2. Hélène Zoé\n3. 12.03.1985 (ANGERS)\n"
        "4a. 02.01.2014\t4c. 49\n4b. 01.01.2029\n5. 14AB99901",
        HELENE,
        "2029-01-01",
    ),
}


@pytest.mark.parametrize(("text", "holder", "expiry"), PAPERS.values(), ids=PAPERS)
def test_the_holder_and_the_printed_expiry(text, holder, expiry):
    [paper] = extracted(text)["papers"]
    assert (paper["type"], holders(paper)) == ("identity", [holder])
    assert fields(paper).get("expiryDate") == expiry


@pytest.mark.parametrize(
    ("text", "reasons"),
    [
        (BACK, ["check-digits"]),
        (FRONT, ["labelled"]),
        (f"{FRONT}\n{BACK.replace('L9999', 'L9989')}", []),
    ],
)
def test_the_number_is_sure_only_as_far_as_it_is_proven(text, reasons):
    number = extracted(text)["fields"]["number"]
    assert number["value"] == "L99990123"
    assert (number["reasons"], number["sure"]) == (reasons, bool(reasons))


def test_a_letter_read_as_a_digit_in_a_name_does_not_fail_a_zone():
    [zone] = extracted(FORMER_ZONE.replace("ZOE", "Z0E"))["entities"]
    assert (zone["check"], zone["givenNames"]) == ("valid", "HELENE ZOE")


def test_a_couples_cards_are_two_papers_or_two_holders():
    husband = (
        "PASSEPORT\nNom\nÉRIKSSON\nPrénoms\nAnaël\n"
        "P<UTOERIKSSON<<ANAEL<<<<<<<<<<\nL898902C36UTO7408122M1204159<<<<<<<"
    )
    both = [MARRIED, ("ÉRIKSSON", "Anaël", None, "1974-08-12")]
    apart = extracted(f"{FRONT}\f{BACK}\f{husband}")["papers"]
    assert list(map(holders, apart)) == [[each] for each in both]
    assert holders(extracted(f"{FRONT}\n{BACK}\n{husband}")["papers"][0]) == both


@pytest.mark.parametrize(
    ("read", "surname", "confidence"),
    [("CARVENNE", "CARVENNE", None), ("CARVEMNE", "CARVENNE", 0.5)],
)
def test_a_scanned_name_is_trusted_where_the_zone_agrees(read, surname, confidence):
    page = TextPart(TextContent(passport(read, PASSPORT_ZONE))).read(0, OcrOptions())
    for line in page.lines:
        line.words[:] = [
            structs.replace(word, confidence=0.7 if word.text == read else 0.95)
            for word in line.words
        ]
    [paper] = extract([replace(page, number=1, method="neural")]).papers
    assert paper.parties[0].surname == surname
    seen = {value: each.ocr_confidence for value, each in paper.features.sale.sightings.items()}
    assert seen == {surname: confidence, "1985-03-12": None}


@pytest.mark.parametrize(
    ("text", "last_day"),
    [
        (f"{FORMER_FRONT}\n{FORMER_BACK}", "2028-06-09"),
        (f"{FORMER_FRONT.replace('1985', '1999')}\n{FORMER_BACK}", "2023-06-09"),
        (
            f"{FORMER_FRONT}\n{FORMER_BACK.replace('2023', '2029').replace('13', '14')}",
            "2029-06-09",
        ),
        (passport("CARVENNE", "Date d'expiration : 09.06.2023"), "2023-06-09"),
    ],
)
def test_only_an_adults_former_card_lasts_five_more_years(text, last_day):
    assert extracted(text)["clues"]["expiry"] == last_day


@pytest.mark.parametrize(
    ("text", "typed", "last_day"),
    [
        (FORMER_ZONE, "2023-06-09", "2028-06-09"),
        (BACK, "2023-06-09", "2023-06-09"),
        (BACK, "", None),
    ],
)
def test_a_corrected_expiry_decides_how_long_it_holds(text, typed, last_day):
    stored = ResultSummary.model_validate(heading("0") | extracted(text))
    result = resolve_result(stored, None, Corrections(values={"expiryDate": typed}))
    assert result.papers[0].features.expiry == last_day
