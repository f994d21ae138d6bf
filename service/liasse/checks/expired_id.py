"""An identity document's expiry date has passed."""

from collections.abc import Iterator
from datetime import date

from liasse.checks.filed_paper import FiledPaper
from liasse.checks.rule import Alarm, CheckRule
from liasse.models.checks import CheckDetails


class _Details(CheckDetails):
    expiry_date: str


def _find(papers: list[FiledPaper], today: date) -> Iterator[Alarm]:
    for filed in papers:
        if (expiry := filed.paper.features.expiry) and expiry < today.isoformat():
            yield Alarm([filed], _Details(expiry_date=expiry))


CHECK = CheckRule("expired-id", 5, _find)
