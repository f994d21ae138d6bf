"""An embedded invoice says one thing, and its page another."""

from collections.abc import Iterator
from datetime import date

from liasse.checks.rule import Alarm, CheckRule
from liasse.models.folder import CheckDetails
from liasse.models.result import ResultSummary


class _Details(CheckDetails):
    xml: str
    page: str


def _find(results: list[ResultSummary], _: date) -> Iterator[Alarm]:
    for result in results:
        for name, printed in result.features.page_says.items():
            if result.value(name) and not result.is_corrected(name):
                yield Alarm([result], _Details(field=name, xml=result.value(name), page=printed))


CHECK = CheckRule("xml-mismatch", 4, _find)
