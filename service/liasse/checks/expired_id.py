"""An identity document has expired, or will have by the day on which a sale is signed."""

from collections.abc import Iterator
from datetime import date

from liasse.checks.rule import Alarm, CheckRule
from liasse.filed_paper import FiledPaper
from liasse.models.base import Omittable
from liasse.models.checks import CheckDetails
from liasse.sale.evidence import evidence_in
from liasse.sale.file import Sale, sale_in
from liasse.sale.items import items_of
from liasse.sale.places import field_place


class _Details(CheckDetails):
    expiry_date: str
    signing_date: Omittable[str] = None


def _find(papers: list[FiledPaper], today: date) -> Iterator[Alarm]:
    sale = sale_in(papers, today)
    day = sale.judged_on if sale else today.isoformat()
    replaced = _replaced(sale) if sale else set()
    for filed in papers:
        if (expiry := filed.paper.features.expiry) and expiry < day and filed not in replaced:
            # As settled before the folder became a sale.
            facts = [f"{filed.key} {_Details(expiry_date=expiry).to_json()!r}"]
            if sale and sale.signing_deed:
                places = [evidence_in(filed).place, field_place(sale.signing_deed, "dueDate")]
                details = _Details(expiry_date=expiry, signing_date=day, places=places)
                yield Alarm([filed], details, facts=facts, message="at-signing")
            else:
                yield Alarm([filed], _Details(expiry_date=expiry), facts=facts)


def _replaced(sale: Sale) -> set[FiledPaper]:
    """The papers of the parties who have a valid one too, or of whom none is asked."""
    return {
        filed
        for item in items_of(sale)
        if item.person and item.requirement.paper == "identity"
        if item.state in {"present", "not-needed"}
        for filed in item.person.papers("identity")
    }


CHECK = CheckRule("expired-id", 5, _find)
