"""A folder's people and its checklist, as they are shown."""

from collections.abc import Sequence

from liasse.filed_paper import FiledPaper
from liasse.locales import Language, translate
from liasse.locales.formatting import date_text
from liasse.models.checklist import Checklist, ChecklistItem, ChecklistSection, SaleSummary
from liasse.models.people import People, Person, PersonMention, SaleRole
from liasse.models.problems import Problem
from liasse.sale.differences import differences_among
from liasse.sale.file import Sale
from liasse.sale.items import Item, items_of
from liasse.sale.names import full_name
from liasse.sale.people import Individual, Naming, gather
from liasse.sale.places import field_place, place_on


def people_list(papers: Sequence[FiledPaper], sale: Sale | None) -> People:
    people = sale.people if sale else gather(papers)
    differences = differences_among(sale.parties if sale else [])
    at_fault = {naming for each in differences for naming in each.at_fault}
    return People(people=[_person(each, _role(each, sale), at_fault) for each in people])


def _role(person: Individual, sale: Sale | None) -> SaleRole:
    if sale and person.first.filed is sale.deed:
        return "seller" if person.first.party.role == "seller" else "buyer"
    is_former_owner = sale and any(map(sale.is_title, person.papers("deed")))
    return "former-owner" if is_former_owner else "other"


def _person(person: Individual, role: SaleRole, at_fault: set[Naming]) -> Person:
    """Described by the papers that are not at fault."""
    trusted = [each.party for each in person.namings if each not in at_fault]
    trusted = trusted or [person.first.party]
    mentions = [
        PersonMention(
            **dict(each.place),
            role=each.party.role,
            birth_date=each.party.birth_date,
            differs=each in at_fault,
        )
        for each in person.namings
    ]
    return Person(
        id=person.id,
        name=full_name(trusted[0]),
        role=role,
        surname=trusted[0].surname,
        given_names=trusted[0].given_names,
        married_name=next((each.married_name for each in trusted if each.married_name), None),
        birth_date=next((each.birth_date for each in trusted if each.birth_date), None),
        legal_form=trusted[0].legal_form,
        mentions=mentions,
    )


def checklist_of(sale: Sale | None, lang: Language) -> Checklist:
    if sale is None:
        return Checklist(sale=None, sections=[], warnings=[])
    titles = {
        each.id: translate(f"checklist.section.{_role(each, sale)}", lang, name=each.name)
        for each in sale.parties
    }
    titles |= {name: translate(f"checklist.section.{name}", lang) for name in ("property", "sale")}
    items = items_of(sale)
    sections = [
        ChecklistSection(
            id=section,
            title=title,
            items=[_item(each, lang) for each in items if each.section == section],
        )
        for section, title in titles.items()
    ]
    return Checklist(sale=_summary(sale), sections=sections, warnings=_warnings(sale, lang))


def reason_of(item: Item, lang: Language) -> str:
    since = item.requirement.made_since
    return translate(
        f"checklist.reason.{item.reason}",
        lang,
        until=date_text(item.valid_until or "", lang),
        made=date_text((item.evidence and item.evidence.made_on) or "", lang),
        since=date_text(since.isoformat() if since else "", lang),
        months=_months(item),
    )


def _months(item: Item) -> int | None:
    return (item.edit and item.edit.months) or item.requirement.months


def _item(item: Item, lang: Language) -> ChecklistItem:
    edit, evidence = item.edit, item.evidence
    return ChecklistItem(
        id=item.id,
        label=item.requirement.label_in(lang),
        state=item.state,
        reason=reason_of(item, lang),
        paper=evidence.place if evidence else None,
        date=evidence.made_on if evidence else None,
        valid_until=item.valid_until,
        months=_months(item),
        note=edit.note if edit else "",
        chosen_state=edit.state if edit else None,
        is_edited=edit is not None,
        is_added=bool(edit and edit.label),
    )


def _summary(sale: Sale) -> SaleSummary:
    deed = sale.deed
    return SaleSummary(
        deed=field_place(deed, "price"),
        title_deed=place_on(sale.title_deeds[0]) if sale.title_deeds else None,
        price=deed.value("price") or None,
        currency=deed.value("currency") or None,
        parcels=deed.paper.parcels,
        signing_date=sale.signing_date,
        judged_on=sale.judged_on,
    )


def _warnings(sale: Sale, lang: Language) -> list[Problem]:
    holds = {
        "no-parties": not sale.parties,
        "parties-in-part": bool(sale.parties) and "parties" in sale.deed.paper.doubts,
        "no-parcels": sale.is_of_property and not sale.deed.paper.parcels,
        "no-signing-date": sale.signing_date is None,
        "signing-passed": sale.judged_on < sale.today.isoformat(),
    }
    return [each.problem(lang) for each in sale.deed.checklist_setup().errors] + [
        Problem(code=code, message=translate(f"checklist.warning.{code}", lang))
        for code in filter(holds.get, holds)
    ]
