"""A supplier offers an account that is not its usual one."""

from collections import Counter
from collections.abc import Iterator
from datetime import date

from liasse.checks.rule import Alarm, CheckRule
from liasse.checks.suppliers import by_supplier
from liasse.extraction.entities.accounts import is_iban
from liasse.filed_paper import FiledPaper
from liasse.models.checks import CheckDetails


class _Details(CheckDetails):
    seller: str
    ibans: list[str]


def _find(papers: list[FiledPaper], _: date) -> Iterator[Alarm]:
    for group in by_supplier([each for each in papers if each.type.names_payee_account]):
        offers = {each: accounts for each in group if (accounts := _offered(each))}
        if offers and any(each.type.is_bill for each in group) and (alarm := _compare(offers)):
            yield alarm


def _compare(offers: dict[FiledPaper, frozenset[str]]) -> Alarm | None:
    """`offers` are one supplier's, in order of arrival."""
    reference = _reference(offers)
    usual = offers[reference]
    if usual <= _printed(reference):  # A person who chose one of two did not deny the other.
        usual = _printed(reference)
    changed = [each for each in offers if offers[each] - usual]
    if not changed:
        return None
    papers = sorted(offers, key=lambda each: (each is not reference, _dated(each)))
    ibans = list(dict.fromkeys(iban for each in papers for iban in sorted(offers[each])))
    accepted = usual | CHECK.settled_among(ibans, papers)
    # One paper for each account comes first, to be seen side by side.
    firsts = set({offers[each]: each for each in reversed(papers)}.values())
    first_in = next(iter(offers))
    return Alarm(
        sorted(papers, key=lambda each: each not in firsts),
        _Details(seller=_name_in(papers), ibans=ibans),
        marked=[each for each in changed if offers[each] - accepted] or changed,
        facts=ibans,
        subject=first_in.seller_id or first_in.seller_name,
    )


def _reference(offers: dict[FiledPaper, frozenset[str]]) -> FiledPaper:
    """The earliest by date, unless it looks backdated: a forger chooses the date."""
    earliest, first_in = min(offers, key=_dated), next(iter(offers))
    counts = Counter(offers.values())
    is_outnumbered = counts[offers[earliest]] == 1 < counts[offers[first_in]]
    return first_in if is_outnumbered or offers[first_in] < offers[earliest] else earliest


def _dated(filed: FiledPaper) -> str:
    return filed.value("date") or filed.arrived or date.max.isoformat()


def _name_in(papers: list[FiledPaper]) -> str:
    names = (each.value(name) for name in ("seller", "sellerId") for each in papers)
    return next(filter(None, names))


def _printed(filed: FiledPaper) -> frozenset[str]:
    """Those offered for payment whose check digits hold."""
    return frozenset(filed.paper.features.accounts)


def _offered(filed: FiledPaper) -> frozenset[str]:
    field = filed.paper.fields.get("iban")
    is_vouched_for = field and (field.sure or field.source == "embedded-xml")
    own = frozenset([field.value] if field and is_vouched_for and is_iban(field.value) else [])
    return own if filed.paper.is_corrected("iban") else own | _printed(filed)


CHECK = CheckRule(
    "iban-changed",
    1,
    _find,
    compared_fields=("iban", "date"),
    severity="danger",
    spans_folders=True,
)
