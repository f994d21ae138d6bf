"""What every paper of a sale gives in the same way: its people, its parcels and their places."""

from collections.abc import Mapping

from msgspec.structs import replace

from liasse.extraction.fields.field import Span
from liasse.extraction.paper_type import PageValues, Paper
from liasse.extraction.people.person import Cast, name_sightings, party_rows
from liasse.extraction.sightings import sighting
from liasse.models.sale import SaleFacts


def with_people(
    paper: Paper, values: PageValues, cast: Cast, parcels: Mapping[str, Span] | None = None
) -> PageValues:
    transcript, facts = paper.transcript, values.sale or SaleFacts()
    spans = dict(parcels or {})
    if price := values.fields.get("price"):
        spans[price.value] = price.span
    sightings = {value: sighting(transcript, span) for value, span in spans.items()}
    sightings |= name_sightings(transcript, cast) | facts.sightings
    return replace(
        values,
        parties=party_rows(transcript, cast),
        parcels=list(parcels or ()),
        sale=facts.model_copy(update={"sightings": sightings}) if sightings else values.sale,
    )
