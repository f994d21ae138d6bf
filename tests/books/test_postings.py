"""One bill's debits and credits."""

import random
from collections import Counter
from decimal import Decimal

import pytest

from liasse.books.bills import Bill
from liasse.books.postings import postings_of
from liasse.books.sides import side_of
from liasse.books.vat import shares_of
from liasse.documents.client import proposed_client
from liasse.models.fields import FieldValue
from liasse.models.folder import Client
from liasse.models.papers import ResultPaper, TaxLine


def paper(kind="invoice", taxes=(), **values):
    fields = {
        name: FieldValue(value=value, source="text", sure=True)
        for name, value in values.items()
        if value
    }
    rows = [TaxLine(rate=rate, net=net, tax=tax) for rate, net, tax in taxes]
    return ResultPaper(id=1, pages=[1], type=kind, fields=fields, taxes=rows)


def postings(side="purchase", mention=False, **values):
    bill = Bill("0" * 64, "a.pdf", 1, paper(**values), side, mentions_reverse_charge=mention)
    return postings_of(bill, shares_of(bill), "606")


PLAIN = {"net": "100", "tax": "20", "total": "120"}
NEGATIVE = {name: f"-{value}" for name, value in PLAIN.items()}
REFUND = {"401": 120, "606": -100, "44566": -20}
REVERSED = {"401": -100, "606": 100, "44566": 20, "4452": -20}


@pytest.mark.parametrize(
    ("values", "balances"),
    [
        (PLAIN, {"401": -120, "606": 100, "44566": 20}),
        (PLAIN | {"side": "sale"}, {"411": 120, "606": -100, "44571": -20}),
        (PLAIN | {"kind": "credit-note", "taxes": [("20", "-100", "-20")]}, REFUND),
        (NEGATIVE | {"kind": "credit-note", "taxes": [("20", "100", "20")]}, REFUND),
        (NEGATIVE, REFUND),
        ({"total": "100"}, {"401": -100, "606": 100}),
        ({"total": "100", "mention": True}, REVERSED),
        ({"total": "100", "sellerId": "IE9912345A"}, REVERSED),
        ({"total": "100", "seller": "Quillard Software Inc."}, REVERSED),
        (PLAIN | {"total": "100", "mention": True}, REVERSED),
        (PLAIN | {"mention": True}, {"401": -120, "606": 100, "44566": 20}),
        ({"total": "100", "mention": True, "side": "sale"}, {"411": 100, "606": -100}),
        ({"total": "100", "sellerId": "IE9912345A", "kind": "receipt"}, {"401": -100, "606": 100}),
        ({"total": "119", "taxes": [("19", "100", "19")]}, {"401": -119, "606": 119}),
        (PLAIN | {"total": "133"}, {"401": -133, "606": 113, "44566": 20}),
        (PLAIN | {"total": "90"}, {"401": -90, "606": 100, "44566": 20, "471": -30}),
        (PLAIN | {"amountDue": "90"}, {"401": -120, "606": 100, "44566": 20}),
        (PLAIN | {"taxes": [("20", "100", "70")]}, {"401": -120, "606": 100, "44566": 20}),
    ],
)
def test_a_bill_reaches_its_accounts(values, balances):
    found = Counter()
    for posting in postings(**values):
        found[posting.account] += posting.amount
    assert dict(found) == balances


def test_each_rate_has_its_lines_and_rounding_goes_to_the_net():
    lines = postings(total="225.52", taxes=[("20", "100", None), ("5.5", None, "5.50")])
    assert [(each.account, str(each.rate), str(each.amount)) for each in lines[1:]] == [
        ("606", "20", "100.02"),
        ("44566", "20", "20.00"),
        ("606", "5.5", "100.00"),
        ("44566", "5.5", "5.50"),
    ]


def test_a_corrected_net_overrules_the_one_row_of_taxes():
    corrected = paper(**PLAIN, taxes=[("20", "90", "20")]).model_copy(
        update={"corrections": {"net": "100"}}
    )
    (share,) = shares_of(Bill("0" * 64, "a.pdf", 1, corrected, "purchase"))
    assert (share.rate, share.net) == (20, 100)


def test_any_bill_balances_to_the_cent_and_owes_its_total():
    chance = random.Random(47)

    def amount():
        drawn = Decimal(chance.randint(-(10**5), 10**6)).scaleb(-chance.choice([0, 2, 2, 3]))
        return chance.choice([None, "0", *[str(drawn)] * 4])

    for _ in range(3000):
        total = Decimal(chance.randint(1, 10**6)).scaleb(-2) * chance.choice([1, -1])
        rates = chance.choices([None, "0", "5.5", "19", "20"], k=chance.randint(0, 3))
        taxes = [(rate, amount(), amount()) for rate in rates]
        lines = postings(
            side=chance.choice(["purchase", "sale"]),
            mention=chance.random() < 0.3,
            kind=chance.choice(["invoice", "credit-note", "receipt"]),
            sellerId=chance.choice([None, "DE999999999"]),
            taxes=taxes,
            net=chance.choice([amount(), str(total)]),
            tax=chance.choice([amount(), *(tax for _, _, tax in taxes)]),
            total=str(total),
        )
        assert sum(each.amount for each in lines) == 0
        assert all(each.amount == round(each.amount, 2) for each in lines)
        assert [abs(each.amount) for each in lines if each.purpose == "party"] == [abs(total)]


@pytest.mark.parametrize(
    ("values", "side"),
    [
        ({"seller": "SARL LIBRAIRIE BRUNEL"}, "sale"),
        ({"seller": "Au Fil des Pages", "sellerId": "99104211000012"}, "sale"),
        ({"seller": "Quillard", "buyer": "Librairie Brunel"}, "purchase"),
        ({"seller": "Librairie Brunel Nord", "buyer": "Librairie Brunel"}, "purchase"),
        ({"seller": "Librairie Brunel Nord", "sellerId": "992005611"}, "purchase"),
        ({}, "purchase"),
    ],
)
def test_a_sale_is_what_the_client_issued(values, side):
    assert side_of(paper(**values), Client(name="Librairie Brunel", siren="991042110")) == side


def test_a_lone_supplier_is_not_taken_for_the_client():
    papers = [paper(seller="Quillard", buyer="Brunel"), paper(seller="Quillard")]
    assert proposed_client(papers) is None
