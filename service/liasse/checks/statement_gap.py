"""A statement does not open with the balance that the one before it closed with."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from itertools import groupby, pairwise

from liasse.checks.rule import Alarm, CheckRule
from liasse.extraction.statements.corrected import BALANCES
from liasse.filed_paper import FiledPaper
from liasse.models.checks import CheckDetails


class _Details(CheckDetails):
    after: str
    closing: str
    before: str
    opening: str


def _find(papers: list[FiledPaper], _: date) -> Iterator[Alarm]:
    for account, statements in _by_account(papers).items():
        statements.sort(key=_day)
        days = [list(same) for _, same in groupby(statements, _day)]
        closings: set[str] = set()
        for earlier, later in pairwise(days):
            # A quarter's statement follows on from an older one than the last month's.
            closings |= {each.value("closingBalance") for each in earlier}
            last, following = _surest(earlier, "closingBalance"), _surest(later, "openingBalance")
            if last and following and _is_apart(earlier, later, closings):
                closing, opening = last.value("closingBalance"), following.value("openingBalance")
                details = _Details(
                    after=_day(last), closing=closing, before=_day(following), opening=opening
                )
                fact = f"{account} {_day(last)} {closing} {opening}"
                yield Alarm([last, following], details, facts=[fact])


def _is_apart(earlier: list[FiledPaper], later: list[FiledPaper], closings: set[str]) -> bool:
    openings = {each.value("openingBalance") for each in later}
    overlaps = any(each.value("openingBalance") in openings for each in earlier)
    return not overlaps and closings.isdisjoint(openings)


def _by_account(papers: list[FiledPaper]) -> dict[str, list[FiledPaper]]:
    accounts = defaultdict(list)
    for filed in papers:
        ledger = filed.paper.features.ledger
        account = filed.value("iban") or (ledger and ledger.account)
        if account and filed.paper.type == "bank-statement" and _day(filed):
            accounts[account].append(filed)
    return accounts


def _day(filed: FiledPaper) -> str:
    return filed.value("date")


def _surest(statements: list[FiledPaper], balance: str) -> FiledPaper | None:
    """A balance that may be misread is no ground for asking for another statement."""
    return next((each for each in statements if each.is_sure(balance)), None)


CHECK = CheckRule(
    "statement-gap", 8, _find, compared_fields=("date", *BALANCES), spans_folders=True
)
