"""A document's type: from its title if it has one, or else from what it holds."""

import re
from collections.abc import Iterator
from statistics import median

from liasse.extraction.entities.entity import Entity, of_type
from liasse.extraction.fields.field import DOCUMENT_TYPES, PAYABLE_TYPES
from liasse.extraction.fields.labelled_amounts import TOTAL_ROLES
from liasse.extraction.transcript import Cell, Transcript
from liasse.extraction.vocabulary import Term

_TITLE_ROWS = 45
_SHORT_DOCUMENT = 2500
_LARGE = 1.4
_OF_AN_INVOICE = ("invoice", "number", "due-date", "iban", "letter-cue")
_TIME = re.compile(r"\b\d\d?[:h]\d\d\b")


def _is_large(transcript: Transcript, cell: Cell) -> bool:
    own, *others = (transcript.box(each) for each in (cell, *transcript.cells[:40]))
    return own.bottom - own.top > _LARGE * median(box.bottom - box.top for box in others)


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


def _titles(transcript: Transcript) -> Iterator[str]:
    """The largest first, and in their order where the size is much the same."""
    found = []
    for term in transcript.terms(*DOCUMENT_TYPES, "other-title"):
        cell = transcript.cell_at(term.start)
        if cell.row < _TITLE_ROWS and _is_title(transcript, term):
            box = transcript.locate(term.start, term.end)[1]
            kind = next((each for each in DOCUMENT_TYPES if each in term.meanings), "other")
            weight = 1.4 if kind in PAYABLE_TYPES else 1  # Invoices cite quotes and contracts.
            weight *= 1 if term.start - cell.start < 3 else 0.8
            weight *= 1 if cell.page == 1 else 0.4  # Terms of sale are printed on the back.
            found.append((-(box.bottom - box.top) * weight * 0.99**cell.row, kind))
    return (kind for _, kind in sorted(found))


def _is_reminder(transcript: Transcript) -> bool:
    """It asks for its money before it names an invoice; an invoice's threats come last."""
    titles = (term for term in transcript.terms(*PAYABLE_TYPES)[:20] if _is_title(transcript, term))
    first = next((term.start for term in titles), len(transcript.text) // 2)
    return "dunning" in transcript.meanings_in(0, first)


def _distinct(transcript: Transcript, *meanings: str) -> int:
    return len({transcript.folded[term.start : term.end] for term in transcript.terms(*meanings)})


def classify(transcript: Transcript, entities: list[Entity], sums: set[str]) -> str:
    """`sums` are the roles of the labelled amounts: total, tax, change…"""
    is_short = len(transcript.text) < _SHORT_DOCUMENT
    has_total = bool(sums & TOTAL_ROLES)
    if of_type(entities, "mrz") and not has_total:
        return "identity"
    till_cues = _distinct(transcript, "till") + 2 * ("change" in sums) + ("paid" in sums)
    till_cues += "paid" in sums and bool(_TIME.search(transcript.text))
    is_letter = _distinct(transcript, "letter-cue") >= 2
    if is_letter and _is_reminder(transcript):
        return "letter"
    is_slip = is_short and till_cues >= 2 and not of_type(entities, "iban")
    for kind in _titles(transcript):
        if kind == "invoice" and sums and is_slip and transcript.cells[-1].page == 1:
            return "receipt"
        if kind in PAYABLE_TYPES and (sums or (is_short and not is_letter)):
            return kind
        if kind == "contract" or (
            kind in {"identity", "bank-details"} and is_short and not has_total
        ):
            return kind
        if kind == "other":
            return "letter" if is_letter else kind
    return _untitled(transcript, entities, sums, till_cues) or ("letter" if is_letter else "other")


def _untitled(
    transcript: Transcript, entities: list[Entity], sums: set[str], till_cues: int
) -> str | None:
    is_short = len(transcript.text) < _SHORT_DOCUMENT
    has_total = bool(sums & TOTAL_ROLES)
    if _distinct(transcript, "contract-cue") >= 2:
        return "contract"
    if is_short and till_cues and (has_total or {"paid", "change"} <= sums):
        return "receipt"
    is_timed = is_short and _TIME.search(transcript.text)
    if is_timed and (has_total or "amount" in sums) and not transcript.terms(*_OF_AN_INVOICE):
        return "receipt"
    if has_total and (transcript.terms("number") or {"net", "tax"} <= sums):
        return "invoice"
    if _distinct(transcript, "letter-cue") >= 2:
        return None
    if has_total and is_short:
        return "invoice" if transcript.terms("invoice", "due-date") else "receipt"
    is_account = of_type(entities, "iban") and (
        of_type(entities, "bic") or transcript.terms("holder")
    )
    return "bank-details" if is_account and is_short else None
