"""An embedded invoice says one thing, and its page another."""

from collections.abc import Iterator
from datetime import date

from liasse.checks.rule import Alarm, CheckRule
from liasse.filed_paper import FiledPaper
from liasse.models.checks import CheckDetails


class _Details(CheckDetails):
    xml: str
    page: str


def _find(papers: list[FiledPaper], _: date) -> Iterator[Alarm]:
    for filed in papers:
        for name, printed in filed.paper.features.page_says.items():
            if filed.value(name) and not filed.paper.is_corrected(name):
                yield Alarm([filed], _Details(field=name, xml=filed.value(name), page=printed))


CHECK = CheckRule("xml-mismatch", 4, _find)
