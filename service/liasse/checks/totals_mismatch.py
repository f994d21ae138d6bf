"""Net plus tax is not the total."""

from collections.abc import Iterator
from datetime import date
from decimal import Decimal

from liasse.checks.rule import Alarm, CheckRule
from liasse.extraction.fields.sums import CASH_ROUNDING
from liasse.models.folder import CheckDetails
from liasse.models.result import ResultSummary

_AMOUNTS = ("net", "tax", "total")


class _Details(CheckDetails):
    net: str
    tax: str
    total: str
    expected: str


def _find(results: list[ResultSummary], _: date) -> Iterator[Alarm]:
    for result in filter(_is_comparable, results):
        net, tax, total = (abs(Decimal(result.value(name))) for name in _AMOUNTS)
        gap = abs(net + tax - total)
        allowances = map(Decimal, ["0", *(result.features.allowances or ())])
        if all(abs(gap - allowance) > CASH_ROUNDING for allowance in allowances):
            amounts = {name: result.value(name) for name in _AMOUNTS}
            yield Alarm([result], _Details(**amounts, expected=str(net + tax)))


def _is_comparable(result: ResultSummary) -> bool:
    if "total" in result.features.page_says and not result.is_corrected("total"):
        return False  # `xml-mismatch` says so already.
    is_sure = result.features.allowances is not None or any(map(result.is_corrected, _AMOUNTS))
    return is_sure and all(map(result.value, _AMOUNTS))


CHECK = CheckRule("totals-mismatch", 3, _find, compared_fields=("total", "net", "tax"))
