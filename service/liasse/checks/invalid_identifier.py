"""A labelled number fails its check digits."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date

from liasse.checks.rule import Alarm, CheckRule
from liasse.filed_paper import FiledPaper
from liasse.models.checks import CheckDetails


class _Details(CheckDetails):
    type: str


def _find(papers: list[FiledPaper], _: date) -> Iterator[Alarm]:
    holders = defaultdict(list)
    for filed in papers:
        for entity_type, value in filed.paper.features.invalid:
            if not (entity_type == "iban" and filed.paper.is_corrected("iban")):
                holders[entity_type, value].append(filed)
    for (entity_type, value), holding in holders.items():
        yield Alarm(
            holding, _Details(type=entity_type, value=value), facts=[f"{entity_type} {value}"]
        )


CHECK = CheckRule("invalid-identifier", 6, _find)
