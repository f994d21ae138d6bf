"""A paper's parties, parcels and reports, once a person has typed or approved them."""

from liasse.models.corrections import Approval, PaperCorrections
from liasse.models.papers import SALE_ROW_NAMES, AnyPaper
from liasse.models.sale import Party, SaleFacts, Sighting


def with_sale_rows(paper: AnyPaper, said: Approval | PaperCorrections) -> AnyPaper:
    """A value that was left as it was read keeps its sighting, and so any doubt of the OCR."""
    if not any(getattr(each, name) for each in (paper, said) for name in SALE_ROW_NAMES):
        return paper
    facts = paper.features.sale or SaleFacts()
    changes: dict[str, object] = {}
    typed: dict[str, Sighting] = {}
    if said.parties is not None:
        changes["parties"] = said.parties
        for party in said.parties:
            typed |= _sightings_of(party, paper.parties, facts)
    if said.parcels is not None:
        changes["parcels"] = [each.value for each in said.parcels]
        typed |= {each.value: Sighting(page=each.page, box=each.box) for each in said.parcels}
    reports = facts.reports if said.reports is None else said.reports
    facts = facts.model_copy(update={"sightings": typed | facts.sightings, "reports": reports})
    features = paper.features.model_copy(update={"sale": facts})
    return paper.model_copy(update=changes | {"features": features})


def _sightings_of(party: Party, read: list[Party], facts: SaleFacts) -> dict[str, Sighting]:
    """A corrected birth date stands where the misread one does."""
    found = {party.surname: Sighting(page=party.page, box=party.box)}
    if party.birth_date:
        same = (
            each for each in read if each.box and (each.page, each.box) == (party.page, party.box)
        )
        misread = next((each.birth_date for each in same), None)
        place = facts.sightings.get(misread or "", party)
        found[party.birth_date] = Sighting(page=place.page, box=place.box)
    return found
