from datetime import date

import pytest

from tests.support.extraction import OTHER_IBAN
from tests.support.sale import (
    BUYER,
    HUSBAND,
    SELLERS_IBAN,
    WIFE,
    alarms,
    card,
    clean_sale,
    deed,
    loan,
    named,
    paper,
    read_by_ocr,
    surveys,
    title,
)

OTHER = OTHER_IBAN.replace(" ", "")
FIRM = {"surname": "LES TROIS SAULES", "legalForm": "SCI"}


def rib(person, iban=OTHER, **changes):
    return paper("bank-details", named("holder", person, **changes), iban=iban)


def spelled(words, figures, confidence=None):
    pair = {
        "inWords": {"value": words},
        "inFigures": {"value": figures, "ocrConfidence": confidence},
    }
    return {"disagreements": [pair, pair]}


def bill(day, facts=None):
    return paper("invoice", named("holder", BUYER), facts=facts, date=day)


HARMLESS = {
    "nothing": {},
    "no accents or hyphens": {"loan": loan(surname="Muller Diabate", givenNames="MATTHIEU LEON")},
    "a zone's umlaut": {"buyer": card(BUYER, surname="MUELLER DIABATE")},
    "half a double name": {"loan": loan(surname="DIABATÉ")},
    "a joined particle": {"husband": card(HUSBAND, surname="LETROADEC")},
    "one given name": {"loan": loan(givenNames="Léon")},
    "given names cut short": {"wife": card(WIFE, givenNames="FRANCOISE ODIL")},
    "names in the other order": {"buyer": card(BUYER, surname="MATTHIEU", givenNames="DIABATE")},
    "a married name": {"wife": card(WIFE, surname="LE TROADEC")},
    "a married name and no birth date": {"wife": card(WIFE, surname="LE TROADEC", birthDate=None)},
    "a former husband's name": {"wife": card(WIFE, surname="PERRAULT")},
    "a father of the same name": {"father": card(HUSBAND, birthDate="1929-02-11")},
    "a brother": {"brother": card(HUSBAND, givenNames="Jean-Luc", birthDate="1959-02-11")},
    "a twin": {"twin": card(BUYER, givenNames="Bastien")},
    "a letter misread": {
        "loan": loan(facts=read_by_ocr("MULLER-DIABAIE", 0.99), surname="MULLER-DIABAIE")
    },
    "a blurred name": {
        "loan": loan(facts=read_by_ocr("MULER-DIABATE", 0.6), surname="MULER-DIABATE")
    },
    "a digit in a name": {"wife": card(WIFE, surname="VU1LLEM0T")},
    "a digit misread": {"loan": loan(facts=read_by_ocr("1992-07-18", 0.9), birthDate="1992-07-18")},
    "a price misread": {"loan": loan("246000.00", read_by_ocr("246000.00", 0.9))},
    "the price without furniture": {"loan": loan("241000.00")},
    "figures misread": {"deed": deed(facts=spelled("12300.00", "12800.00", 0.9))},
    "a parcel misread": {"title": title(["ZK 53", "ZK 173"], read_by_ocr("ZK 53", 0.9))},
    "part of the land is sold": {"title": title(["ZK 58", "ZK 59", "ZK 173"])},
    "bought in two goes": {"title": title(["ZK 58", "ZK 174"]), "second": title(["ZK 173"])},
    "parcels divided since": {"title": title(["ZK 4", "ZK 173"])},
    "tax on other land": {"tax": paper("tax-notice", parcels=["B 902"])},
    "the buyer's account": {"other": rib(BUYER)},
    "the agency's account": {"other": rib({"surname": "AGENCE DU MAIL"})},
    "each seller's own account": {"other": rib(WIFE)},
    "an old card beside a passport": {"old": card(WIFE, "2020-01-01")},
    "a card valid on the day": {"wife": card(WIFE, "2031-06-30")},
    "a report made again": {"old": surveys(risks="2029-01-01")},
    "an old report that found no lead": {
        "deed": deed(year=1930),
        "surveys": surveys(lead={"date": "2020-01-01", "isPositive": False}),
    },
    "an old report that is not needed": {
        "deed": deed(year=2025),
        "surveys": surveys(gas="2026-01-01"),
    },
    "a newer bill": {"old": bill("2029-01-01")},
    "a roofer's invoice": {"bill": bill("2029-01-01", {"traits": {"utility-bill": False}})},
    "a recent house": {"deed": deed(year=2004), "surveys": surveys(asbestos=None)},
    "a house of 1997": {"deed": deed(year=1997), "surveys": surveys(asbestos=None)},
    "a house of no known age": {"deed": deed(year=None), "surveys": surveys(asbestos=None)},
    "bare land": {
        "deed": deed(facts={"traits": {"bare-land": True}}),
        "surveys": surveys(energy=None, asbestos=None),
    },
    "reports that were not understood": {"surveys": paper("diagnostic")},
    "a card that was not understood": {"buyer": paper("identity")},
    "a firm buys": {"deed": deed(named("seller", HUSBAND, WIFE) + named("buyer", FIRM))},
    "a business is sold": {"deed": deed(parcels=(), year=None), "title": None, "surveys": None},
    "only what must be there": dict.fromkeys(["title", "loan", "rib", "bill"]),
    "the sellers' own compromis": {
        "old": deed(
            named("buyer", HUSBAND), date="2003-06-01", dueDate="2003-09-01", price="98000.00"
        )
    },
}

FAULTS = [
    (
        "party-mismatch",
        {"loan": loan(givenNames="Bastien")},
        ["loan"],
        ["Matthieu Léon", "Bastien"],
    ),
    (
        "party-mismatch",
        {"loan": loan(birthDate="1992-07-31")},
        ["loan"],
        ["1992-07-13", "1992-07-31"],
    ),
    (
        "party-mismatch",
        {"loan": loan(birthDate="1962-07-13")},
        ["loan"],
        ["1992-07-13", "1962-07-13"],
    ),
    (
        "party-mismatch",
        {"loan": loan(facts=read_by_ocr("1992-07-31", 0.9), birthDate="1992-07-31")},
        ["loan"],
        ["1992-07-13", "1992-07-31"],
    ),
    (
        "party-mismatch",
        {"wife": card(WIFE, surname="VUILEMOT")},
        ["deed", "title"],
        ["VUILEMOT", "VUILLEMOT"],
    ),
    (
        "party-mismatch",
        {"loan": loan(givenNames="Mathieu")},
        ["loan"],
        ["Matthieu Léon", "Mathieu"],
    ),
    ("price-mismatch", {"loan": loan("254000.00")}, ["loan"], ["245000.00", "254000.00"]),
    (
        "price-mismatch",
        {"draft": deed(facts={"stage": "final", "prices": []}, price="254000.00")},
        ["draft"],
        ["245000.00", "254000.00"],
    ),
    ("parcel-mismatch", {"deed": deed(parcels=["ZK 85", "ZK 173"])}, ["deed"], ["ZK 85", "ZK 58"]),
    ("parcel-mismatch", {"surveys": surveys(["ZH 58"])}, ["surveys"], ["ZK 58", "ZH 58"]),
    (
        "words-mismatch",
        {"deed": deed(facts=spelled("12300.00", "12800.00"))},
        ["deed"],
        ["12300.00", "12800.00"],
    ),
    (
        "iban-changed",
        {"rib": rib(WIFE, surname="LE TROADEC", birthDate=None)},
        ["rib"],
        [SELLERS_IBAN, OTHER],
    ),
    ("iban-changed", {"rib": rib({"surname": "FRANCOISE"})}, ["rib"], [SELLERS_IBAN, OTHER]),
    ("iban-changed", {"new": rib(HUSBAND)}, ["new"], [SELLERS_IBAN, OTHER]),
    ("expired-id", {"wife": card(WIFE, "2031-06-29")}, ["wife"], ["2031-06-29", "2031-06-30"]),
    (
        "expired-document",
        {"surveys": surveys(risks="2030-12-30", termites="2030-11-02")},
        ["surveys"],
        ["2030-12-30", "2031-06-30"],
    ),
    (
        "expired-document",
        {"surveys": surveys(energy={"expiryDate": "2031-06-01"})},
        ["surveys"],
        ["2031-06-01", "2031-06-30"],
    ),
    (
        "expired-document",
        {
            "deed": deed(year=1930),
            "surveys": surveys(lead={"date": "2030-01-01", "isPositive": True}),
        },
        ["surveys"],
        ["2030-01-01", "2031-06-30"],
    ),
    ("expired-document", {"bill": bill("2030-08-01")}, ["bill"], ["2030-08-01", "2031-03-10"]),
    ("missing-document", {"buyer": None}, ["deed"], ["Matthieu Léon MÜLLER-DIABATÉ"]),
    ("missing-document", {"wife": None}, ["deed"], ["Françoise Odile VUILLEMOT"]),
    ("missing-document", {"surveys": surveys(asbestos=None)}, ["deed"], ["1985"]),
    ("missing-document", {"deed": deed(year=1930)}, ["deed"], ["1930"]),
]


@pytest.mark.parametrize("changes", HARMLESS.values(), ids=HARMLESS)
def test_what_is_in_order_raises_nothing(changes):
    assert alarms(clean_sale(**changes)) == []


@pytest.mark.parametrize(("code", "changes", "marked", "sides"), FAULTS)
@pytest.mark.parametrize("lang", ["en", "fr"])
def test_one_fault_is_one_alarm_with_its_places(code, changes, marked, sides, lang):
    (alarm,) = alarms(clean_sale(**changes), lang)
    details = alarm["details"]
    assert alarm["code"] == code
    assert [each["fileHash"] for each in details["papers"] if each["marked"]] == marked
    assert [each["value"] for each in details["places"][:2]] == sides


@pytest.mark.parametrize(("code", "changes"), [fault[:2] for fault in FAULTS])
def test_the_order_of_arrival_does_not_change_an_alarm(code, changes):
    papers = clean_sale(**changes)
    (alarm,), (again,) = alarms(papers), alarms(dict(reversed(papers.items())))
    assert (again["code"], again["id"]) == (code, alarm["id"])


def test_a_folder_with_no_preliminary_deed_is_no_sale():
    changes = {"deed": None, "buyer": None, "bill": bill("2020-01-01"), "new": rib(HUSBAND)}
    assert alarms(clean_sale(loan=loan("1.00", surname="MULER-DIABATE"), **changes)) == []


def test_a_guarantee_with_a_due_date_is_no_sale():
    assert alarms({"deed": paper("deed", date="2031-01-01", dueDate="2036-01-01")}) == []


def test_a_closed_file_gains_no_alarm_with_the_years():
    assert alarms(clean_sale(), today=date(2045, 1, 1)) == []


def test_an_amendment_puts_off_the_day_on_which_papers_are_judged():
    amendment = paper("deed", named("buyer", BUYER), date="2031-05-01", dueDate="2031-09-30")
    (alarm,) = alarms(clean_sale(amendment=amendment))
    assert alarm["details"]["items"] == ["risks"]
    assert "Statement of risks – Not valid after 2031-08-19." in alarm["message"]
