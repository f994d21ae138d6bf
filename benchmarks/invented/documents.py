"""Draws a document from a seed: one paper, or a batch of several."""

from dataclasses import dataclass
from typing import Any

from benchmarks.invented import records
from benchmarks.invented.blocks import Block
from benchmarks.invented.dice import Dice
from benchmarks.invented.families import INVOICES, TICKETS
from benchmarks.invented.invoices import invoice
from benchmarks.invented.paper import Paper
from benchmarks.invented.parties import introduce
from benchmarks.invented.printing import printed
from benchmarks.invented.sales import sell
from benchmarks.invented.tickets import Ticket
from benchmarks.invented.truth import record_truth, sale_truth
from benchmarks.invented.vocabulary import wording

COUNTRIES = {"FR": 50, "US": 14, "GB": 9, "IE": 2, "IN": 2.5, "AU": 2.5, "DE": 15, "NL": 5}
# The weight, the type and the layout of each paper that is not a sale.
RECORDS = {
    "bank-statement": (3, "bank-statement", records.bank_statement),
    "payslip": (2.5, "payslip", records.payslip),
    "bank-details": (1.8, "bank-details", records.form),
    "identity": (1.5, "identity", records.form),
    "agreement": (1.8, "contract", records.prose),
    "lease": (1.2, "contract", records.prose),
    "letter": (2, "letter", records.prose),
    "reminder": (1.5, "letter", records.prose),
    "tax-notice": (0.7, "other", records.prose),
    "certificate": (0.7, "other", records.prose),
    "terms": (0.5, "other", records.prose),
    "report": (0.7, "other", records.prose),
}
LOOKALIKES = {"quote": 2.2, "pro-forma": 0.8, "order": 1.2, "delivery": 1.2}
KINDS = {"invoice": 46, "credit-note": 5, "ticket": 28} | LOOKALIKES
KINDS |= {name: weight for name, (weight, _, _) in RECORDS.items()}
# These share a wording with their neighbour, and have tax rates for its plainest trades only.
NEIGHBOURS = {"FR": ("BE", "CH"), "US": ("CA",)}
GENERAL = ("services", "goods", "wholesale", "tradesman")


@dataclass(frozen=True)
class Invented:
    family: str
    content: bytes
    papers: list[dict[str, Any]]


def invented(seed: int) -> Invented:
    dice = Dice(f"document {seed}")
    count = dice.one(2, 2, 3, 3, 4, 5) if dice.maybe(0.12) else 1
    country, backs = dice.weighted(COUNTRIES), count > 1 and dice.maybe(0.25)
    pages: list[Block] = []
    papers, supplier = [], ""
    for index in range(count):
        if not (supplier and dice.maybe(0.3)):
            supplier = f"supplier {seed} {index}"
            country = dice.weighted(COUNTRIES) if dice.maybe(0.15) else country
        family, own, truth = _paper(country, supplier, f"issue {seed} {index}")
        if backs and len(own) % 2:
            own.append(Block(own[-1].width, own[-1].height))
        papers.append(truth | {"pages": [len(pages) + 1 + page for page in range(len(own))]})
        pages += own
    return Invented("batch" if count > 1 else family, printed(pages), papers)


def _paper(country: str, supplier: str, issue: str) -> tuple[str, list[Block], dict[str, Any]]:
    habit, words = Dice(supplier), wording(country)
    kind = habit.weighted({name: weight for name, weight in KINDS.items() if name in words})
    if kind in RECORDS:
        _, paper_type, layout = RECORDS[kind]
        paper = Paper(country, [kind], supplier, issue)
        introduce(paper, private=1 if kind in ("payslip", "tax-notice") else 0.5)
        pages = layout(paper)
        return kind, pages, {"type": paper_type} | record_truth(paper, paper_type, pages)
    families = TICKETS if kind == "ticket" else INVOICES
    names = GENERAL if kind in LOOKALIKES else families
    name = habit.weighted({each: families[each].weight for each in names if each in words})
    if name == "rent":
        kind = "rent"
    if kind == "ticket" and country in ("US", "GB", "IN", "AU") and habit.maybe(0.35):
        country = "ID" if name == "restaurant" and habit.maybe(0.7) else "MY"
    if name in ("services", "goods") and country in NEIGHBOURS and habit.maybe(0.15):
        country = habit.choice(NEIGHBOURS[country])
    sections = [name, kind] if kind == "ticket" else [kind, name]
    if name in GENERAL and habit.maybe(0.3):
        sections.append(habit.choice(words["programs"].split("|")))
    paper, family = Paper(country, sections, supplier, issue), families[name]
    introduce(paper, family.private)
    sale = sell(paper, family)
    pages = Ticket(paper, sale).pages() if kind == "ticket" else invoice(paper, family, sale)
    if kind in LOOKALIKES:
        return kind, pages, {"type": "other"}
    truth = {"type": "receipt" if kind in ("ticket", "rent") else kind}
    return kind if kind == "credit-note" else name, pages, truth | sale_truth(paper, sale, pages)
