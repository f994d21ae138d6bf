"""Changed accounts and duplicates, on papers whose values and doubts are given."""

import pytest

from liasse.models.folder import Client
from tests.support.extraction import checks

A, B, C = (
    "FR7699999000010000000123402",
    "FR7699999000010000000567856",
    "FR7699999000010000000447188",
)
SIRET, VAT, OTHER_SIRET = "99200673400014", "FR00992006734", "99200785600014"
CLIENT = Client(name="Librairie Brunel SARL", siren="991042110")


def paper(number, *accounts, unsure=(), named="invoice", review="sure", corrections=None, **values):
    values = {
        "seller": "Toitures Quillard",
        "date": f"2025-03-0{number}",
        "total": "60.00",
    } | values
    fields = {
        name: {"value": value, "source": "text", "sure": name not in unsure, "confidence": 0.7}
        for name, value in ({"number": f"F-{number}"} | values).items()
    }
    clues = {"accounts": accounts, "marks": {}}
    said = {"review": review, "corrections": corrections}
    return {"type": named, "fields": fields, "clues": clues, **said}


def file(*papers):
    placed = [each | {"id": page, "pages": [page]} for page, each in enumerate(papers, 1)]
    head = {"language": "fr", "pageCount": len(papers), "documentType": "invoice"}
    return head | {"fields": {}, "warnings": [], "papers": placed}


def marked(*papers, client=None):
    """For each alarm, its code and the positions of the papers that it marks."""
    return [
        (check["code"], [int(p["fileHash"]) for p in check["details"]["papers"] if p["marked"]])
        for check in checks(*map(file, papers), client=client)
    ]


FORGERIES = {
    "another account": [paper(1, A), paper(2, B)],
    "the old account beside the new": [paper(1, A), paper(2, A, B)],
    "both accounts, backdated": [paper(2, A), paper(1, A, B)],
    "backdated against several": [paper(2, A), paper(3, A), paper(1, B)],
    "another identifier": [paper(1, A, sellerId=SIRET), paper(2, B, sellerId=OTHER_SIRET)],
    "another name": [paper(1, A, sellerId=SIRET), paper(2, B, seller="TQ Ouest", sellerId=VAT)],
    "another identifier, under a likely name": [
        paper(1, A, sellerId=SIRET, unsure=["seller"]),
        paper(2, B, sellerId=OTHER_SIRET, unsure=["seller"]),
    ],
    "a name that is sure elsewhere": [
        paper(1, A),
        paper(2, B, seller="Toitures Quilard", unsure=["seller"]),
    ],
    "the client's number": [paper(1, A, sellerId=SIRET), paper(2, B, sellerId=CLIENT.siren)],
    "bank details with no date": [
        paper(1, A),
        paper(2, B, named="bank-details", date="", total=""),
    ],
    "a corrected account": [paper(1, A), paper(2, A, iban=B, corrections={"iban": B})],
}


@pytest.mark.parametrize("name", FORGERIES)
def test_the_paper_that_differs_is_marked(name):
    papers = FORGERIES[name]
    assert marked(*papers, client=CLIENT) == [("iban-changed", [len(papers) - 1])]


def test_the_later_paper_is_marked_though_it_arrived_first():
    assert marked(paper(2, B), paper(1, A)) == [("iban-changed", [0])]


HONEST = {
    "always two accounts": [paper(1, A, B), paper(2, A, B), paper(3, B)],
    "one of two chosen": [paper(1, A, B, iban=A, corrections={"iban": A}), paper(2, A, B)],
    "a misread account corrected": [paper(1, A), paper(2, B, iban=A, corrections={"iban": A})],
    "nothing sure": [paper(1, A, unsure=["seller"]), paper(2, B, unsure=["seller"])],
    "the buyer taken for two sellers": [
        paper(1, A, seller="Zoé Arnoux", sellerId=SIRET, unsure=["seller"]),
        paper(2, B, seller="Zoé Arnoux", sellerId=OTHER_SIRET, unsure=["seller"]),
        paper(3, C, buyer="Zoé Arnoux"),
    ],
    "the client": [paper(1, A, seller="LIBRAIRIE BRUNEL"), paper(2, B, seller="Librairie Brunel")],
    "the client's shop": [paper(1, A, sellerId=CLIENT.siren), paper(2, B, sellerId=CLIENT.siren)],
    "an invoice and its credit note": [paper(1, A), paper(1, named="credit-note")],
}


@pytest.mark.parametrize("name", HONEST)
def test_no_false_alarm(name):
    assert marked(*HONEST[name], client=CLIENT) == []


def test_a_supplier_has_one_alarm_whose_id_follows_its_accounts():
    def ids(*papers):
        return [check["id"] for check in checks(*map(file, papers))]

    (first,) = ids(paper(2, A), paper(3, B))
    assert ids(paper(2, A), paper(3, B), paper(1, A), paper(4, B)) == [first]
    (third,) = ids(paper(2, A), paper(3, B), paper(4, C))
    assert third != first


def test_papers_of_one_file_are_compared():
    found = checks(file(paper(1, A), paper(1, A), paper(2, B)))
    assert [
        (
            each["code"],
            each["fileHashes"],
            [p["paper"] for p in each["details"]["papers"] if p["marked"]],
        )
        for each in found
    ] == [("iban-changed", ["0"], [3]), ("duplicate", ["0"], [2])]
    assert "0.pdf (page 3)" in found[0]["message"]


def test_the_same_terms_of_sale_are_no_duplicate():
    terms = {"type": "other", "fields": {}, "clues": {"sketch": "a b c", "length": 900}}
    assert checks(file(paper(1), terms), file(paper(2), terms)) == []
    assert marked(terms, terms) == [("duplicate", [1])]


def test_an_approved_copy_counts_before_one_with_xml_and_that_before_the_first():
    plain, approved, with_xml = paper(1), paper(1, review="approved"), paper(1)
    with_xml["fields"]["total"]["source"] = "embedded-xml"
    assert marked(plain, with_xml) == [("duplicate", [0])]
    assert marked(plain, with_xml, approved) == [("duplicate", [0, 1])]


def test_a_credit_note_is_the_same_with_or_without_its_sign():
    notes = (paper(1, named="credit-note", total=total) for total in ("60.00", "-60.00"))
    assert marked(*notes) == [("duplicate", [1])]


def test_two_copies_that_do_not_add_up_are_one_fact():
    wrong = paper(1, net="40.00", tax="8.00", corrections={"net": "40.00"})
    assert marked(wrong, wrong) == [("duplicate", [1]), ("totals-mismatch", [0, 1])]


def test_results_of_the_first_release_are_compared_as_they_were_read():
    papers = [paper(1, A, unsure=["seller"]), paper(2, B, unsure=["seller"])]
    for each in papers:
        del each["clues"]["marks"]
    assert marked(*papers) == [("iban-changed", [1])]
