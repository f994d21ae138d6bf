"""A seller's bank details give another account than the deed. Its code is `iban-changed` too."""

from collections.abc import Iterator
from datetime import date

from liasse.checks.rule import Alarm, CheckRule
from liasse.extraction.entities.accounts import is_iban
from liasse.filed_paper import FiledPaper
from liasse.models.checks import CheckDetails
from liasse.sale.file import sale_in
from liasse.sale.places import field_place


class _Details(CheckDetails):
    seller: str
    ibans: list[str]


def _find(papers: list[FiledPaper], today: date) -> Iterator[Alarm]:
    sale = sale_in(papers, today)
    if sale is None or not is_iban(agreed := sale.deed.value("iban")):
        return
    deed = sale.deed
    accepted = {agreed, *([] if deed.paper.is_corrected("iban") else deed.paper.features.accounts)}
    offers = {
        person: [each for each in person.papers("bank-details") if is_iban(each.value("iban"))]
        for person in sale.parties
        if person.first.party.role == "seller"
    }
    # Once the deed's account is known to be one seller's, another seller may have their own.
    holders = [each for each in offers if any(rib.value("iban") == agreed for rib in offers[each])]
    changed = {
        filed: person
        for person in reversed(holders or [*offers])
        for filed in offers[person]
        if filed.value("iban") not in accepted
    }
    if changed:
        concerned = [deed, *changed]
        ibans = list(dict.fromkeys(each.value("iban") for each in concerned))
        details = _Details(
            seller=next(iter(changed.values())).name,
            ibans=ibans,
            places=[field_place(each, "iban") for each in concerned],
        )
        yield Alarm(concerned, details, marked=[*changed], facts=ibans, message="of-sellers")


CHECK = CheckRule("iban-changed", 1, _find, compared_fields=("iban", "date"), severity="danger")
