"""A document's type: from its title if it has one, or else from what it holds."""

import re
from collections.abc import Iterator

from liasse.understanding.entities.entity import Entity, of_type
from liasse.understanding.fields.field import DOCUMENT_TYPES, PAYABLE_TYPES
from liasse.understanding.transcript import Transcript
from liasse.understanding.vocabulary import Term

_TITLE_ROWS = 45
_SHORT_DOCUMENT = 2500


def _is_title(transcript: Transcript, term: Term) -> bool:
    cell = transcript.cell_at(term.start)
    before = transcript.folded[cell.start : term.start]
    after = transcript.folded[term.end : cell.end]
    lead = re.findall(r"[^\W\d]+", before)
    if len(lead) > 2 or ":" in before or len(after) > 70:
        return False
    if lead and not transcript.text[cell.start : term.end].strip("-* ")[:1].isupper():
        return False
    if "contract" in term.meanings:
        is_reference = re.search(r":|\d{3}", after)
        return not is_reference and transcript.text[term.start].isupper()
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
            found.append((-(box.bottom - box.top) * weight * 0.99**cell.row, kind))
    return (kind for _, kind in sorted(found))


def _distinct(transcript: Transcript, *meanings: str) -> int:
    return len({transcript.folded[term.start : term.end] for term in transcript.terms(*meanings)})


def kind_of(transcript: Transcript, entities: list[Entity], sums: set[str]) -> str:
    """`sums` are the roles of the labelled amounts: total, tax, change…"""
    is_short = len(transcript.text) < _SHORT_DOCUMENT
    has_total = bool(sums & {"gross", "total", "due"})
    if of_type(entities, "mrz") and not has_total:
        return "identity"
    till_cues = _distinct(transcript, "till") + 2 * ("change" in sums) + ("paid" in sums)
    till_cues += "paid" in sums and bool(re.search(r"\b\d\d?[:h]\d\d\b", transcript.text))
    is_letter = _distinct(transcript, "letter-cue") >= 2
    for kind in _titles(transcript):
        if kind in PAYABLE_TYPES and (sums or (is_short and not is_letter)):
            is_slip = is_short and till_cues >= 2 and not of_type(entities, "iban")
            return (
                "receipt"
                if kind == "invoice" and is_slip and transcript.cells[-1].page == 1
                else kind
            )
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
    has_total = bool(sums & {"gross", "total", "due"})
    if _distinct(transcript, "contract-cue") >= 2:
        return "contract"
    if is_short and till_cues and (has_total or {"paid", "change"} <= sums):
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
