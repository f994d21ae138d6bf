"""A paper that a sale needs is out of date. One file's expired reports are one alarm."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from functools import partial

from liasse.checks.rule import Alarm, CheckRule
from liasse.filed_paper import FiledPaper
from liasse.locales import Language
from liasse.models.checks import CheckDetails
from liasse.sale.evidence import Evidence
from liasse.sale.file import sale_in
from liasse.sale.items import Item, items_of
from liasse.sale.places import field_place
from liasse.sale.wording import reason_of


class _Details(CheckDetails):
    items: list[str]
    judged_on: str


def _find(papers: list[FiledPaper], today: date) -> Iterator[Alarm]:
    if not (sale := sale_in(papers, today)):
        return
    by_file: dict[str, list[tuple[Item, Evidence]]] = defaultdict(list)
    for item in items_of(sale):
        if (
            item.state == "expired"
            and item.evidence
            and item.evidence.filed.paper.type != "identity"
        ):
            by_file[item.evidence.filed.result.file_hash].append((item, item.evidence))
    for expired in by_file.values():
        items = [item for item, _ in expired]
        first, *others = dict.fromkeys(evidence.place for _, evidence in expired)
        if items[0].requirement.judged_at == "agreement":
            deadline = field_place(sale.deed, "date")
        else:
            deadline = field_place(sale.signing_deed or sale.deed, "dueDate")
        details = _Details(
            items=[each.id for each in items],
            judged_on=deadline.value or today.isoformat(),
            places=[first, deadline, *others] if deadline.value else [first, *others],
        )
        yield Alarm(
            list(dict.fromkeys(evidence.filed for _, evidence in expired)),
            details,
            facts=[f"{evidence.filed.key} {item.id}" for item, evidence in expired],
            blanks=partial(_blanks, items),
        )


def _blanks(items: list[Item], lang: Language) -> dict[str, str]:
    sentences = (f"{each.requirement.label_in(lang)} – {reason_of(each, lang)}" for each in items)
    return {"reasons": " ".join(dict.fromkeys(sentences))}


CHECK = CheckRule("expired-document", 5, _find)
