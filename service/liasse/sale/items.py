"""A sale's checklist, item by item: what is there, out of date or missing."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from liasse.models.checklist import ItemEdit, ItemState, Requirement
from liasse.sale.conditions import is_needed
from liasse.sale.evidence import Evidence, evidence_for, evidence_in, unread_candidate
from liasse.sale.file import Sale
from liasse.sale.people import Individual
from liasse.sale.requirements import requirements

_NO_EDIT = ItemEdit(timestamp="")
_NO_END = "9999"


@dataclass(frozen=True)
class Item:
    id: str
    requirement: Requirement
    person: Individual | None
    edit: ItemEdit | None
    state: ItemState = "to-confirm"
    reason: str = "by-hand"
    """A key under `checklist.reason` in the locales."""
    evidence: Evidence | None = None
    valid_until: str | None = None

    @property
    def section(self) -> str:
        return self.person.id if self.person else self.requirement.of

    @property
    def is_alarming(self) -> bool:
        """A person who marks an item as missing knows it already."""
        return self.reason == "absent" and self.requirement.if_absent == "alarm"


def items_of(sale: Sale) -> list[Item]:
    setup = sale.deed.checklist_setup()
    listed = [
        Item(item_id, requirement, person, setup.edits.get(item_id))
        for name, requirement in requirements(setup.office_text).items()
        for item_id, person in _instances(name, requirement, sale)
    ]
    people = {each.id: each for each in sale.parties}
    for item_id, edit in setup.edits.items():
        if edit.label:
            is_of_property = edit.section == "property"
            added = Requirement(label=edit.label, of="property" if is_of_property else "sale")
            listed.append(Item(item_id, added, people.get(edit.section or ""), edit))
    return [_with_chosen_state(_judged(each, sale)) for each in listed]


def _instances(
    name: str, requirement: Requirement, sale: Sale
) -> Iterator[tuple[str, Individual | None]]:
    if requirement.of in {"property", "sale"}:
        yield name, None
    for person in sale.parties:
        party = person.first.party
        if requirement.of in {party.role, "firm" if party.legal_form else "party"}:
            yield f"{name}.{person.id}", person


def _judged(item: Item, sale: Sale) -> Item:
    requirement, edit = item.requirement, item.edit or _NO_EDIT
    found = evidence_for(requirement.paper, sale, item.person)
    found = _chosen_paper(edit, found, sale) or found
    needed = is_needed(requirement, sale)
    if not found:
        return _without_paper(item, sale, needed)

    def end(evidence: Evidence) -> str | None:
        return evidence.last_valid_day(requirement, edit.months)

    # A dossier's summary may date a report whose own pages were read without a date.
    best = max(found, key=lambda each: (each.made_on or "", end(each) or ""))
    if requirement.paper == "identity":
        best = max(found, key=lambda each: end(each) or "")
    item = replace(item, evidence=best, valid_until=end(best))
    is_at_agreement = requirement.judged_at == "agreement"
    agreed_on = sale.deed.value("date") or min(sale.today.isoformat(), sale.judged_on)
    is_over = (item.valid_until or _NO_END) < (agreed_on if is_at_agreement else sale.judged_on)
    if (is_over or best.is_void(requirement)) and needed is False:
        return replace(item, state="not-needed", reason="does-not-apply")
    if best.is_void(requirement):
        return replace(item, state="expired", reason="void", valid_until=None)
    if is_over:
        return replace(item, state="expired", reason="too-old" if is_at_agreement else "expired")
    has_end = requirement.paper == "identity" or (
        requirement.months and not (requirement.only_if_found and best.is_positive is False)
    )
    if has_end and not item.valid_until:
        return replace(item, state="to-confirm", reason="no-end")
    return replace(item, state="present", reason="valid" if item.valid_until else "present")


def _without_paper(item: Item, sale: Sale, needed: bool | None) -> Item:
    requirement = item.requirement
    if needed is False:
        return replace(item, state="not-needed", reason="does-not-apply")
    if needed is None or requirement.if_absent == "to-confirm":
        return replace(item, reason="may-apply")
    if requirement.paper is None:
        return item
    if candidate := unread_candidate(requirement.paper, sale, item.person):
        return replace(item, reason="unread", evidence=Evidence(candidate))
    if requirement.paper == "bank-details" and (joint := _partners_account(item, sale)):
        return replace(item, reason="may-be-joint", evidence=joint)
    return replace(item, state="missing", reason="absent")


def _partners_account(item: Item, sale: Sale) -> Evidence | None:
    """A couple's account often bears only one given name."""
    role = item.person.first.party.role if item.person else None
    partners = (each for each in sale.parties if each.first.party.role == role)
    return next(
        (evidence_in(rib) for each in partners for rib in each.papers("bank-details")), None
    )


def _chosen_paper(edit: ItemEdit, found: list[Evidence], sale: Sale) -> list[Evidence]:
    """Nothing once that paper has left the folder."""
    if edit.file_hash is None:
        return []
    in_file = (each for each in sale.papers if each.result.file_hash == edit.file_hash)
    chosen = [each for each in in_file if (edit.first_page or 1) in each.paper.pages]
    return [each for each in found if each.filed in chosen] or [*map(evidence_in, chosen)]


def _with_chosen_state(item: Item) -> Item:
    if item.edit and item.edit.state:
        return replace(item, state=item.edit.state, reason="chosen")
    return item
