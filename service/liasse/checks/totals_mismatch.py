"""Net plus tax is not the total."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from decimal import Decimal

from liasse.checks.rule import Alarm, CheckRule
from liasse.extraction.fields.sums import CASH_ROUNDING
from liasse.filed_paper import FiledPaper
from liasse.models.checks import CheckDetails
from liasse.models.papers import PaperSummary

_AMOUNTS = ("net", "tax", "total")


class _Details(CheckDetails):
    net: str
    tax: str
    total: str
    expected: str


def _find(papers: list[FiledPaper], _: date) -> Iterator[Alarm]:
    copies = defaultdict(list)
    for filed in papers:
        if _is_comparable(filed.paper) and not _adds_up(filed.paper):
            amounts = map(filed.value, _AMOUNTS)
            copies[" ".join([filed.value("number") or filed.key, *amounts])].append(filed)
    for fact, same in copies.items():
        paper = same[0].paper
        net, tax, _total = _amounts(paper)
        details = _Details(
            **{name: paper.value(name) for name in _AMOUNTS}, expected=str(net + tax)
        )
        yield Alarm(same, details, facts=[fact])


def _amounts(paper: PaperSummary) -> list[Decimal]:
    return [abs(Decimal(paper.value(name))) for name in _AMOUNTS]


def _adds_up(paper: PaperSummary) -> bool:
    net, tax, total = _amounts(paper)
    gap = abs(net + tax - total)
    allowances = map(Decimal, ["0", *(paper.features.allowances or ())])
    return any(abs(gap - allowance) <= CASH_ROUNDING for allowance in allowances)


def _is_comparable(paper: PaperSummary) -> bool:
    if "total" in paper.features.page_says and not paper.is_corrected("total"):
        return False  # `xml-mismatch` says so already.
    is_sure = paper.features.allowances is not None or any(map(paper.is_corrected, _AMOUNTS))
    return is_sure and all(map(paper.value, _AMOUNTS))


CHECK = CheckRule("totals-mismatch", 3, _find, compared_fields=("total", "net", "tax"))
