"""An invented sale, whose papers are built from the models and not read from pages."""

from datetime import date

from liasse.checks import find_alarms
from liasse.checks.wording import check_list
from liasse.filed_paper import ChecklistSetup, FiledPaper
from liasse.models.checklist import ItemEdit
from liasse.models.folder import FolderDescription
from liasse.models.result import ResultSummary
from liasse.sale.file import sale_in
from liasse.sale.wording import checklist_of
from tests.support.extraction import IBAN, heading

TODAY = date(2031, 5, 20)
SELLERS_IBAN = IBAN.replace(" ", "")
HUSBAND = {"surname": "LE TROADEC", "givenNames": "Hervé Jean-Noël", "birthDate": "1957-04-16"}
WIFE = {"surname": "VUILLEMOT", "givenNames": "Françoise Odile", "birthDate": "1959-10-02"}
BUYER = {"surname": "MÜLLER-DIABATÉ", "givenNames": "Matthieu Léon", "birthDate": "1992-07-13"}
FORMER = {"surname": "CHASSAGNE", "givenNames": "Lucien", "birthDate": "1930-01-25"}


def named(role, *people, **changes):
    return [{"role": role, "page": 1, **person, **changes} for person in people]


def paper(paper_type, parties=(), parcels=(), facts=None, expiry=None, **fields):
    values = {name: {"value": value, "source": "text", "page": 1} for name, value in fields.items()}
    return {
        "id": 1,
        "pages": [1],
        "type": paper_type,
        "fields": values,
        "parties": list(parties),
        "parcels": list(parcels),
        "clues": {"sale": facts, "expiry": expiry},
    }


def read_by_ocr(value, confidence):
    return {"sightings": {value: {"page": 1, "ocrConfidence": confidence}}}


def card(person, expiry="2036-01-01", facts=None, **changes):
    return paper("identity", named("holder", person, **changes), facts=facts, expiry=expiry)


def deed(parties=None, parcels=("ZK 58", "ZK 173"), year=1985, facts=None, **fields):
    usual = {"date": "2031-03-10", "dueDate": "2031-06-30", "price": "245000.00"}
    built = {"earliest": year, "latest": year} if year else None
    return paper(
        "deed",
        parties or named("seller", HUSBAND, WIFE) + named("buyer", BUYER),
        parcels,
        {"stage": "preliminary", "built": built, "prices": ["241000.00"], **(facts or {})},
        **usual | {"iban": SELLERS_IBAN} | fields,
    )


def title(parcels=("ZK 58", "ZK 173"), facts=None):
    parties = named("seller", FORMER) + named("buyer", HUSBAND, WIFE)
    facts = {"stage": "final", **(facts or {})}
    return paper("deed", parties, parcels, facts, date="2003-09-01", price="98000.00")


def loan(price="245000.00", facts=None, **changes):
    parties = named("borrower", BUYER, **changes)
    return paper("loan-offer", parties, facts=facts, price=price, total="190000.00")


def surveys(parcels=("ZK 58",), **changes):
    """A date, or what differs, for each kind of report. None leaves it out."""
    reports = dict.fromkeys(("energy", "risks", "asbestos"), "2031-02-20") | changes
    listed = [
        {"kind": kind, **({"date": said} if isinstance(said, str) else said)}
        for kind, said in reports.items()
        if said
    ]
    return paper("diagnostic", parcels=parcels, facts={"reports": listed})


def clean_sale(**changes):
    """By the names of their files. None leaves one out."""
    papers = {
        "deed": deed(),
        "title": title(),
        "husband": card(HUSBAND),
        "wife": card(WIFE),
        "buyer": card(BUYER),
        "loan": loan(),
        "surveys": surveys(),
        "rib": paper("bank-details", named("holder", HUSBAND), iban=SELLERS_IBAN),
        "bill": paper("invoice", named("holder", BUYER), date="2031-01-15"),
    }
    return {name: each for name, each in (papers | changes).items() if each}


def filed(papers, office="", edits=None):
    setup = ChecklistSetup(
        office, {key: ItemEdit(timestamp="", **each) for key, each in (edits or {}).items()}
    )
    folder = FolderDescription(name="Demo", timestamp="")
    whole = {
        "language": "fr",
        "pageCount": 1,
        "documentType": "other",
        "fields": {},
        "warnings": [],
    }
    results = [
        ResultSummary.model_validate(heading(name) | whole | {"papers": [each]})
        for name, each in papers.items()
    ]
    return [
        FiledPaper(each.papers[0], each, "demo", folder, checklist_setup=lambda: setup)
        for each in results
    ]


def alarms(papers, lang="en", today=TODAY, **setup):
    found = check_list(find_alarms(filed(papers, **setup), "demo", today), "demo", lang)
    return [check.model_dump() for check in found.checks]


def items(papers, **setup):
    checklist = checklist_of(sale_in(filed(papers, **setup), TODAY), "en")
    return {item.id: item for section in checklist.sections for item in section.items}
