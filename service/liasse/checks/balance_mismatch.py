"""A statement's opening balance and its movements do not make its closing balance."""

from collections.abc import Iterator
from datetime import date
from decimal import Decimal

from liasse.checks.rule import Alarm, CheckRule
from liasse.extraction.statements.corrected import BALANCES, expected_closing
from liasse.filed_paper import FiledPaper
from liasse.models.base import Omittable
from liasse.models.checks import CheckDetails
from liasse.models.fields import format_amount
from liasse.models.papers import Transaction


class _Details(CheckDetails):
    opening: str
    closing: str
    expected: str
    gap: str
    line: Omittable[Transaction] = None
    """The likeliest to be at fault."""


def _find(papers: list[FiledPaper], _: date) -> Iterator[Alarm]:
    for filed in papers:
        expected, ledger = expected_closing(filed.paper), filed.paper.features.ledger
        if expected is None or ledger is None:
            continue
        opening, closing = map(filed.value, BALANCES)
        if gap := Decimal(closing) - expected:
            details = _Details(
                opening=opening,
                closing=closing,
                expected=format_amount(expected),
                gap=format_amount(abs(gap)),
                line=ledger.likely_fault,
            )
            yield Alarm([filed], details, facts=[f"{filed.key} {opening} {closing} {expected}"])


CHECK = CheckRule("balance-mismatch", 7, _find, compared_fields=BALANCES)
