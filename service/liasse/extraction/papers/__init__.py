"""The types of paper, one a module. Corrections, Claude, exports and the page follow from them."""

from liasse.discovery import declared_in
from liasse.extraction.paper_type import PaperType
from liasse.models.fields import ValueType

PAPER_TYPES = {
    each.name: each
    for each in sorted(declared_in(__name__, PaperType), key=lambda each: each.position)
}

FIELDS: dict[str, ValueType] = {
    name: value_type for each in PAPER_TYPES.values() for name, value_type in each.fields.items()
}


def paper_type_named(name: str) -> PaperType:
    """A stored name that this release does not know counts as `other`."""
    return PAPER_TYPES.get(name) or PAPER_TYPES["other"]
