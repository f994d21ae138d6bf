"""Where a value stands on a paper of the folder."""

from liasse.filed_paper import FiledPaper
from liasse.models.checks import PaperPlace
from liasse.models.fields import Place
from liasse.models.sale import SaleFacts, Sighting

_NO_FACTS = SaleFacts()


def facts_of(filed: FiledPaper) -> SaleFacts:
    return filed.paper.features.sale or _NO_FACTS


def sighting_of(filed: FiledPaper, value: str, otherwise: Place | None = None) -> Sighting:
    place = otherwise or Place()
    return facts_of(filed).sightings.get(value) or Sighting(page=place.page, box=place.box)


def place_on(filed: FiledPaper, value: str = "", place: Place | None = None) -> PaperPlace:
    """The paper's first page, for want of a better place."""
    return PaperPlace(
        file_hash=filed.result.file_hash,
        file_name=filed.result.file_name,
        paper=filed.paper.id,
        type=filed.paper.type,
        value=value,
        page=(place and place.page) or filed.paper.first_page,
        box=place.box if place else None,
    )


def field_place(filed: FiledPaper, name: str) -> PaperPlace:
    value = filed.value(name)
    return place_on(filed, value, filed.paper.place_of(name, value))
