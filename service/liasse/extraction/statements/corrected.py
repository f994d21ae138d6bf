"""A statement's proof, done again once a person has changed its balances or its lines."""

from decimal import Decimal

from liasse.models.fields import FieldValue, format_amount
from liasse.models.papers import AnyPaper, Ledger, PaperSummary, Transaction

BALANCES = ("openingBalance", "closingBalance")
_UNPROVED = 0.6


def expected_closing(paper: PaperSummary) -> Decimal | None:
    """The opening balance plus the movements, on a statement that has both its balances."""
    ledger = paper.features.ledger
    if ledger is None or not all(map(paper.value, BALANCES)):
        return None
    return Decimal(paper.value("openingBalance")) + Decimal(ledger.moved)


def with_transactions(paper: AnyPaper, transactions: list[Transaction]) -> AnyPaper:
    read = paper.features.ledger
    moved = format_amount(sum((Decimal(each.amount) for each in transactions), Decimal(0)))
    fault = read.likely_fault if read and read.likely_fault in transactions else None
    ledger = Ledger(moved=moved, account=read.account if read else "", likely_fault=fault)
    features = paper.features.model_copy(update={"ledger": ledger})
    return paper.model_copy(update={"features": features})


def proved_again(paper: AnyPaper) -> AnyPaper:
    expected = expected_closing(paper)
    adds_up = expected is not None and expected == Decimal(paper.value("closingBalance"))
    read = (name for name in BALANCES if name in paper.fields and not paper.is_corrected(name))
    rated = {name: _rated(paper.fields[name], adds_up=adds_up) for name in read}
    return paper.model_copy(update={"fields": paper.fields | rated})


def _rated(field: FieldValue, *, adds_up: bool) -> FieldValue:
    reasons = [each for each in field.reasons if each != "adds-up"] + ["adds-up"] * adds_up
    confidence = 1.0 if adds_up else min(field.confidence, _UNPROVED)
    return field.model_copy(update={"sure": adds_up, "confidence": confidence, "reasons": reasons})
