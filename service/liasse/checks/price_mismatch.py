"""A loan offer, or the draft of the final deed, gives another price than the agreed one."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from decimal import Decimal

from liasse.checks.rule import Alarm, CheckRule
from liasse.filed_paper import FiledPaper
from liasse.models.checks import CheckDetails
from liasse.sale.file import sale_in
from liasse.sale.places import facts_of, field_place, sighting_of
from liasse.sale.slips import is_slip


class _Details(CheckDetails):
    expected: str
    currency: str
    deed: str


def _find(papers: list[FiledPaper], today: date) -> Iterator[Alarm]:
    sale = sale_in(papers, today)
    if sale is None or not (price := sale.deed.value("price")):
        return
    drafts = [each for each in sale.other_deeds if facts_of(each).stage == "final"]
    amendments = [each for each in sale.other_deeds if facts_of(each).stage != "final"]
    agreements = _one_of_each_price([sale.deed, *amendments])
    by_price = defaultdict(list)
    for filed in (*drafts, *sale.of_type("loan-offer")):
        if filed.value("price") and not any(_agree(each, filed) for each in agreements):
            by_price[filed.value("price")].append(filed)
    for other, differing in by_price.items():
        concerned = [sale.deed, *differing]
        places = [field_place(each, "price") for each in concerned]
        details = _Details(
            value=other,
            currency=sale.deed.value("currency") or "EUR",
            expected=price,
            deed=sale.deed.result.file_name,
            places=places,
        )
        yield Alarm(concerned, details, marked=differing, facts=[f"{price} {other}"])


def _one_of_each_price(deeds: list[FiledPaper]) -> list[FiledPaper]:
    """Those whose price reads the same, and as clearly, agree with the same papers."""
    distinct = {
        (price, frozenset(_readings(each)), sighting_of(each, price).ocr_confidence): each
        for each in deeds
        if (price := each.value("price"))
    }
    return list(distinct.values())


def _agree(deed: FiledPaper, other: FiledPaper) -> bool:
    ours, theirs = deed.value("price"), other.value("price")
    return (
        Decimal(theirs) in _readings(deed)
        or Decimal(ours) in _readings(other)
        or is_slip(ours, sighting_of(deed, ours), theirs, sighting_of(other, theirs))
    )


def _readings(filed: FiledPaper) -> set[Decimal]:
    """Its price, with and without extras, and the sums that may be the price if that is unsure."""
    field = filed.paper.fields["price"]
    rivals = [] if field.sure else [each.value for each in field.alternatives]
    variants = [] if filed.paper.is_corrected("price") else facts_of(filed).prices
    return set(map(Decimal, [field.value, *variants, *rivals]))


CHECK = CheckRule("price-mismatch", 2, _find, compared_fields=("price",))
