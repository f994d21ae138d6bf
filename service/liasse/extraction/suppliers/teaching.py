"""From a paper that a person has corrected or approved, to its lesson."""

from collections.abc import Mapping
from itertools import islice

from liasse.extraction.classify import classify
from liasse.extraction.fields.field import Span, TextField
from liasse.extraction.locate import Locator
from liasse.extraction.paper_type import Paper
from liasse.extraction.papers import paper_type_named
from liasse.extraction.parties.keys import are_one_name, firm_of, name_key
from liasse.extraction.suppliers.anchors import AnchorFinder
from liasse.extraction.suppliers.marks import Mark, find_marks, gathered, titles_in
from liasse.models.fields import DOCUMENT_TYPE
from liasse.models.lessons import Lesson
from liasse.models.papers import PaperSummary

_CONSTANT = ("seller", "currency", DOCUMENT_TYPE)
_PLACED = ("number", "date", "dueDate", "net", "tax", "total", "amountDue")
_ADDRESS_LINES = 4


def lesson_of(paper: Paper, checked: PaperSummary) -> Lesson | None:
    """An approval vouches for every value, and a correction only for its own."""
    paper_type = paper_type_named(checked.type)
    if not (paper_type.is_bill and paper.transcript.cells):
        return None
    read = paper_type.extract(paper, paper_type.name).fields
    as_read = {name: each.value for name, each in (read | {DOCUMENT_TYPE: classify(paper)}).items()}
    shown = {name: each.value for name, each in checked.fields.items()}
    vouched = {
        name: value
        for name, value in (shown | {DOCUMENT_TYPE: checked.type}).items()
        if name in _CONSTANT + _PLACED
        and (checked.review == "approved" or checked.is_corrected(name))
    }
    if not vouched:
        return None
    misread = {
        name: as_read.get(name, "")
        for name in vouched
        if checked.is_corrected(name) and as_read.get(name) != vouched[name]
    }
    locator, finder = Locator(paper.transcript, paper.found), AnchorFinder(paper)
    own, others = _parted(paper, checked, read, locator)
    seller = checked.value("seller")
    return Lesson(
        timestamp=checked.corrected_at or "",
        marks=gathered(own),
        others=gathered(others),
        letterhead=name_key(seller if locator.span("name", seller) else _first_words(paper, own)),
        type=checked.type,
        titles=titles_in(paper),
        values={name: vouched[name] for name in _CONSTANT if name in vouched},
        misread=misread,
        against_arithmetic=[
            name for name in misread if name in read and "adds-up" in read[name].reasons
        ],
        anchors=[
            anchor
            for name in _PLACED
            if name in vouched
            for anchor in finder.anchors_of(name, vouched[name], checked.fields[name].box)
        ],
    )


def _parted(
    paper: Paper, checked: PaperSummary, read: Mapping[str, TextField], locator: Locator
) -> tuple[list[Mark], list[Mark]]:
    """The supplier's marks, and the buyer's: those that stand in its address."""
    buyer, number = checked.value("buyer"), checked.value("buyerId")
    if are_one_name(buyer, checked.value("seller")):
        # The rules took one for the other, and only the seller has been put right.
        buyer, number = read["seller"].value if "seller" in read else "", ""
    if not buyer and paper.client and not are_one_name(paper.client.name, checked.value("seller")):
        buyer = paper.client.name
    named = (each.span for each in read.values() if each.value == buyer)
    span = next(named, None) or locator.span("name", buyer)
    address = _address_under(paper, span) if span else []
    marks = find_marks(paper)
    theirs = {each.value for each in marks if any(each.start in line for line in address)}
    if not checked.is_corrected("seller"):  # A legal notice may follow the buyer's address.
        theirs.discard(firm_of(checked.value("sellerId")))
    theirs.add(firm_of(number))
    return (
        [each for each in marks if each.value not in theirs],
        [each for each in marks if each.value in theirs],
    )


def _address_under(paper: Paper, name: Span) -> list[range]:
    first = paper.transcript.cell_at(name[0])
    below = islice(paper.transcript.column(first, 1, reach=1), _ADDRESS_LINES)
    return [range(name[0], first.end), *(range(cell.start, cell.end) for cell in below)]


def _first_words(paper: Paper, marks: list[Mark]) -> str:
    first = next((each for each in marks if each.kind == "look"), None)
    return paper.transcript.text_of(paper.transcript.cell_at(first.start)) if first else ""
