"""A labelled number fails its check digits."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date

from liasse.checks.rule import Alarm, CheckRule
from liasse.models.folder import CheckDetails
from liasse.models.result import ResultSummary


class _Details(CheckDetails):
    type: str


def _find(results: list[ResultSummary], _: date) -> Iterator[Alarm]:
    holders = defaultdict(list)
    for result in results:
        for entity_type, value in result.features.invalid:
            if not (entity_type == "iban" and result.is_corrected("iban")):
                holders[entity_type, value].append(result)
    for (entity_type, value), papers in holders.items():
        yield Alarm(papers, _Details(type=entity_type, value=value))


CHECK = CheckRule("invalid-identifier", 6, _find)
