"""An identity document's expiry date has passed."""

from collections.abc import Iterator
from datetime import date

from liasse.checks.rule import Alarm, CheckRule
from liasse.models.folder import CheckDetails
from liasse.models.result import ResultSummary


class _Details(CheckDetails):
    expiry_date: str


def _find(results: list[ResultSummary], today: date) -> Iterator[Alarm]:
    for result in results:
        if (expiry := result.features.expiry) and expiry < today.isoformat():
            yield Alarm([result], _Details(expiry_date=expiry))


CHECK = CheckRule("expired-id", 5, _find)
