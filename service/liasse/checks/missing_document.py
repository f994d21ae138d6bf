"""The folder lacks a paper without which its sale cannot be signed."""

from collections.abc import Iterator
from datetime import date
from functools import partial

from liasse.checks.rule import Alarm, CheckRule
from liasse.filed_paper import FiledPaper
from liasse.locales import Language
from liasse.models.checks import CheckDetails, PaperPlace
from liasse.sale.file import Sale, sale_in
from liasse.sale.items import Item, items_of
from liasse.sale.places import place_on


def _find(papers: list[FiledPaper], today: date) -> Iterator[Alarm]:
    if not (sale := sale_in(papers, today)):
        return
    for item in items_of(sale):
        if item.is_alarming:
            yield Alarm(
                [sale.deed],
                CheckDetails(value=item.id, places=[_why_needed(item, sale)]),
                facts=[item.id],
                message="of-person" if item.person else "message",
                blanks=partial(_blanks, item),
            )


def _why_needed(item: Item, sale: Sale) -> PaperPlace:
    if item.person:
        return item.person.first.place
    if item.requirement.built_before and sale.built:
        filed, built = sale.built[0]
        return place_on(filed, str(built.latest or ""), built)
    return place_on(sale.deed)


def _blanks(item: Item, lang: Language) -> dict[str, str]:
    person = item.person.name if item.person else ""
    return {"label": item.requirement.label_in(lang), "person": person}


CHECK = CheckRule("missing-document", 5, _find)
