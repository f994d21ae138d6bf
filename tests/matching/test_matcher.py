"""The matcher alone, on invented lines and papers. Days are counted from 1 March."""

from datetime import date, timedelta

import pytest

from liasse.matching.labels import Label
from liasse.matching.matcher import match_lines
from liasse.matching.sides import BankLine, Payable


def day(number):
    return date(2025, 3, 1) + timedelta(number)


def line(when, label, amount):
    return BankLine(day(when), Label(label), round(amount * 100), "EUR")


def bill(when, party, total, number="", due=None, kind="invoice", text="", **more):
    total, due = (-round(each * 100) for each in (total, total if due is None else due))
    more.setdefault("currency", "EUR")
    return Payable(kind, party, total, due, day(when), number=number, text=lambda: text, **more)


def links(lines, papers):
    """For each line, the places of its papers."""
    matches = match_lines(lines, papers).matches
    return [[papers.index(p) for p in matches[e].papers] if e in matches else [] for e in lines]


@pytest.mark.parametrize(
    ("label", "name"),
    [
        ("PRLV SEPA TOITURES QUILL", "Toitures Quillard SAS"),
        ("VIR QUILLARD F2031", "Toitures et Zinguerie Quillard"),
        ("CB ETS TOITURESQUILLARD", "Toitures Quillard"),
        ("VIR TRSP MORVANNEC", "Transports Morvannec"),
        ("PRLV EDV CLIENTS PRO", "Eaux du Vexin"),
        ("VIR MME ORSENNE LEA", "Léa Orsenne EI"),
        ("CB BRASSERIE KERVAL RENNES", "Brasserie Kerval"),
        ("VIR QUILLARO", "Quillard"),
    ],
)
def test_a_label_gives_a_name(label, name):
    assert Label(label).share_of(name)


@pytest.mark.parametrize(
    ("label", "name"),
    [
        ("VIR IMPRIMERIE MORVANNEC", "Imprimerie Quillard"),
        ("VIR PAUL ORSENNE", "Léa Orsenne"),
        ("PRLV ALTIMA SERVICES FRANCE", "Kerval Services France"),
        ("VIR SEPA FACTURE", "Virelle Facturation"),
    ],
)
def test_a_label_gives_another_name(label, name):
    assert not Label(label).share_of(name)


QUILLARD = [bill(0, "Quillard", 120, "F-2031"), bill(4, "Quillard", 75.5, "F-2044")]
MONTHLY = [bill(each, "Télélune", 29.99) for each in (0, 31, 61)]
CASES = {
    "equal amounts to two suppliers": (
        [line(9, "VIR KERVAL", -120), line(10, "VIR QUILLARD", -120)],
        [bill(0, "Quillard", 120), bill(8, "Kerval", 120)],
        [[1], [0]],
    ),
    "an equal amount to someone else": ([line(1, "VIR KERVAL", -75.5)], QUILLARD, [[]]),
    "money in for a purchase": ([line(5, "VIR QUILLARD", 120)], QUILLARD, [[]]),
    "paid twice": (
        [line(5, "VIR QUILLARD", -120), line(9, "VIR QUILLARD", -120)],
        QUILLARD,
        [[0], []],
    ),
    "another of the series": ([line(5, "VIR QUILLARD F-2019", -120)], QUILLARD, [[]]),
    "a reference alone": (
        [line(50, "VIR AFFACTO FA 2025 0187", -80)],
        [bill(0, "Kerval", 80, "FA-2025-0187")],
        [[0]],
    ),
    "the end of a reference": (
        [line(9, "VIR KERVAL FACT 187", -80)],
        [bill(0, "Kerval", 80, "FA000187"), bill(8, "Kerval", 80, "FA000192")],
        [[0]],
    ),
    "several invoices": (
        [line(9, "VIR QUILLARD", -195.5)],
        [*QUILLARD, bill(5, "Quillard", 60)],
        [[0, 1]],
    ),
    "a sum made in two ways": (
        [line(9, "VIR QUILLARD", -195.5)],
        [*QUILLARD, bill(5, "Quillard", 100), bill(6, "Quillard", 95.5)],
        [[]],
    ),
    "net of a credit note": (
        [line(9, "VIR QUILLARD", -100)],
        [*QUILLARD, bill(6, "Quillard", -20)],
        [[0, 2]],
    ),
    "a deposit, then the rest": (
        [line(-40, "VIR KERVAL ACOMPTE", -300), line(9, "VIR KERVAL", -700)],
        [bill(0, "Kerval", 1000, due=700)],
        [[0], [0]],
    ),
    "paid in full": ([line(1, "CB KERVAL", -45)], [bill(0, "Kerval", 45, due=0)], [[0]]),
    "instalments": (
        [line(5, "VIR QUILLARD", -60), line(35, "VIR QUILLARD", -60)],
        QUILLARD,
        [[0], [0]],
    ),
    "a subscription": ([line(36, "PRLV TELELUNE", -29.99)], MONTHLY, [[1]]),
    "a subscription whose bill is missing": (
        [line(36, "PRLV TELELUNE", -29.99)],
        MONTHLY[2:],
        [[]],
    ),
    "equal invoices in turn": (
        [line(12, "VIR KERVAL", -80), line(28, "VIR KERVAL", -80)],
        [bill(0, "Kerval", 80, due_date=day(30)), bill(14, "Kerval", 80, due_date=day(44))],
        [[0], [1]],
    ),
    "a deferred card": (
        [line(30, "CB PEAGE VALDOR 03/03", -8), line(30, "CB PEAGE VALDOR 20/03", -8)],
        [bill(2, "Péage Valdor", 8, kind="receipt")],
        [[0], []],
    ),
    "a brand on the ticket": (
        [line(2, "CB CARBUREX VANNES", -60)],
        [bill(0, "Relais du Golfe", 60, kind="receipt", text="carburex relais du golfe")],
        [[0]],
    ),
    "only a town on the ticket": (
        [line(2, "CB HOTEL BELVAL VANNES", -60)],
        [bill(0, "Relais du Golfe", 60, kind="receipt", text="relais du golfe vannes")],
        [[]],
    ),
    "a transfer to the client's own account": (
        [line(2, "VIR ATELIER BRUMAIRE", -500)],
        [bill(0, "Kerval", 500, text="kerval atelier brumaire", client="Atelier Brumaire")],
        [[]],
    ),
    "an amount due that was not read": (
        [line(15, "PRLV TELELUNE TL-558120", -98.32), line(15, "PRLV TELELUNE TL-558120", -99)],
        [bill(0, "Télélune", 78.32, "TL-558120", text="total 78,32 preleve 98,32")],
        [[0], []],
    ),
    "a namesake that is named better": (
        [line(9, "PRLV KERVAL MAREE", -80)],
        [bill(0, "Kerval Marée", 95), bill(0, "Kerval Outillage", 80)],
        [[]],
    ),
    "two spellings of a supplier": (
        [line(9, "VIR KERVAL", -175)],
        [bill(0, "Kerval", 95), bill(0, "Kerval Outillage", 80)],
        [[0, 1]],
    ),
    "tickets with no name, one paid in cash": (
        [line(1, "CB SNC DLM", -12.35), line(1, "CB SNC DLM", -7.45)],
        [
            bill(0, "Le Fournil", 12.35, kind="receipt", text="carte bancaire"),
            bill(0, "Le Fournil", 7.45, kind="receipt", text="especes"),
        ],
        [[0], []],
    ),
    "another price in dollars": (
        [line(1, "CB NIMBLY 02/03 103,72 USD", -95), line(1, "CB ORBIX 02/03 105,00 USD", -96)],
        [bill(0, each, 103.72, currency="USD") for each in ("Nimbly", "Orbix")],
        [[0], []],
    ),
    "equal salaries": (
        [line(27, "VIR SALAIRE ORSENNE LEA", -1500), line(27, "VIR SALAIRE VIDAL TOM", -1500)],
        [bill(30, "", 1500, kind="payslip", text=each) for each in ("tom vidal", "lea orsenne")],
        [[1], [0]],
    ),
    "salaries together": (
        [line(27, "VIR SALAIRES MARS", -2900)],
        [bill(30, "", each, kind="payslip") for each in (1500, 1400)],
        [[0, 1]],
    ),
    "cheques": (
        [line(20, "CHEQUE 4410", -75.5), line(20, "CHEQUE 4411", -120)],
        QUILLARD,
        [[1], []],
    ),
    "dollars": (
        [line(12, "CB NIMBLY 49,00 USD", -45.1), line(1, "CB ORBIX", -18.6), line(1, "CB ZED", -9)],
        [bill(0, *each, currency="USD") for each in (("Nimbly", 49), ("Orbix", 20), ("Zed", 28))],
        [[0], [1], []],
    ),
    "the same figure in dollars": (
        [line(12, "VIR NIMBLY", -49)],
        [bill(0, "Nimbly", 49, currency="USD")],
        [[]],
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_links(name):
    lines, papers, expected = CASES[name]
    assert links(lines, papers) == expected


def test_a_part_leaves_the_rest_to_pay():
    matching = match_lines([part := line(5, "VIR QUILLARD F-2031", -50)], QUILLARD)
    assert matching.matches[part].reasons == ("part", "reference", "name", "date")
    assert list(matching.left_to_pay(QUILLARD).values()) == [-7000, -7550]
