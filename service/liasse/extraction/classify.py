"""A paper's type: from its title if it has one, or else from what it holds."""

import re
from collections.abc import Iterator
from statistics import median

from liasse.extraction.entities.entity import of_type
from liasse.extraction.paper_type import Paper
from liasse.extraction.papers import PAPER_TYPES
from liasse.extraction.transcript import Cell, Transcript
from liasse.extraction.vocabulary import Term

_TITLE_ROWS = 45
_LARGE = 1.4
_BILLS = [name for name, each in PAPER_TYPES.items() if each.is_bill]
_OF_AN_INVOICE = ("invoice", "number", "due-date", "iban", "letter-cue")
_TIME = re.compile(r"\b\d\d?[:h]\d\d\b")
# What a title's height is multiplied by.
_BILL_WEIGHT = 1.4  # Invoices cite quotes and contracts.
_MID_LINE_WEIGHT = 0.8
_LATER_PAGE_WEIGHT = 0.4  # Terms of sale are printed on the back.
_WEIGHT_A_ROW = 0.99


def classify(paper: Paper) -> str:
    if of_type(paper.found.entities, "mrz") and not paper.has_total:
        return "identity"
    if paper.reads_like_a_letter and _is_reminder(paper.transcript):
        return "letter"
    by_default = "letter" if paper.reads_like_a_letter else "other"
    for name in _titles(paper.transcript):
        if name == "invoice" and _is_till_slip(paper):
            return "receipt"
        if PAPER_TYPES[name].fits_title(paper):
            return by_default if name == "other" else name
    return _type_without_title(paper) or by_default


def _titles(transcript: Transcript) -> Iterator[str]:
    """The types that they name: the largest first, and in order where sizes are much the same."""
    found = []
    for term in transcript.terms(*PAPER_TYPES, "other-title"):
        cell = transcript.cell_at(term.start)
        if cell.row < _TITLE_ROWS and _is_title(transcript, term):
            box = transcript.locate(term.start, term.end)[1]
            name = next((each for each in PAPER_TYPES if each in term.meanings), "other")
            weight = _BILL_WEIGHT if name in _BILLS else 1
            weight *= 1 if term.start - cell.start < 3 else _MID_LINE_WEIGHT
            weight *= 1 if cell.page == 1 else _LATER_PAGE_WEIGHT
            found.append((-(box.bottom - box.top) * weight * _WEIGHT_A_ROW**cell.row, name))
    return (name for _, name in sorted(found))


def _is_title(transcript: Transcript, term: Term) -> bool:
    cell = transcript.cell_at(term.start)
    before = transcript.folded[cell.start : term.start]
    after = transcript.folded[term.end : cell.end]
    lead = re.findall(r"[^\W\d]+", before)
    if len(lead) > 2 or ":" in before or len(after) > 70:
        return False
    if lead and not transcript.text[cell.start : term.end].strip("-* ")[:1].isupper():
        return False
    if transcript.text[term.start].islower() and after[:1] in {".", ","}:
        return False  # The end of a sentence, carried over to a new line.
    if "contract" in term.meanings:
        is_reference = re.search(r":|\d{3}", after)
        return not is_reference and transcript.text[term.start].isupper()
    if not before and term.end - term.start > 4 and _is_large(transcript, cell):
        return True  # Whatever follows, as in "Devis de travaux".
    following = transcript.meanings_in(term.end, term.end + 4)
    return bool(following & {"no", "dated"} or re.match(r"\W*($|\S*\d)|\s*[/(-]", after))


def _is_large(transcript: Transcript, cell: Cell) -> bool:
    own, *others = (transcript.box(each) for each in (cell, *transcript.cells[:40]))
    return own.bottom - own.top > _LARGE * median(box.bottom - box.top for box in others)


def _is_reminder(transcript: Transcript) -> bool:
    """It asks for its money before it names an invoice; an invoice's threats come last."""
    titles = (term for term in transcript.terms(*_BILLS)[:20] if _is_title(transcript, term))
    first = next((term.start for term in titles), len(transcript.text) // 2)
    return "dunning" in transcript.meanings_in(0, first)


def _till_cues(paper: Paper) -> int:
    roles = paper.amount_roles
    cues = paper.transcript.count_distinct("till") + 2 * ("change" in roles)
    if "paid" in roles:
        cues += 2 if _TIME.search(paper.transcript.text) else 1
    return cues


def _is_till_slip(paper: Paper) -> bool:
    """Tills head their receipts "Invoice" too."""
    is_small = paper.is_short and paper.transcript.cells[-1].page == 1
    has_account = bool(of_type(paper.found.entities, "iban"))
    return bool(paper.amount_roles) and is_small and _till_cues(paper) >= 2 and not has_account


def _type_without_title(paper: Paper) -> str | None:
    transcript, entities, roles = paper.transcript, paper.found.entities, paper.amount_roles
    is_short, has_total = paper.is_short, paper.has_total
    if transcript.count_distinct("contract-cue") >= 2:
        return "contract"
    if is_short and _till_cues(paper) and (has_total or {"paid", "change"} <= roles):
        return "receipt"
    is_timed = is_short and _TIME.search(transcript.text)
    if is_timed and (has_total or "amount" in roles) and not transcript.terms(*_OF_AN_INVOICE):
        return "receipt"
    if has_total and (transcript.terms("number") or {"net", "tax"} <= roles):
        return "invoice"
    if paper.reads_like_a_letter:
        return None
    if has_total and is_short:
        return "invoice" if transcript.terms("invoice", "due-date") else "receipt"
    is_account = of_type(entities, "iban") and (
        of_type(entities, "bic") or transcript.terms("holder")
    )
    return "bank-details" if is_account and is_short else None
