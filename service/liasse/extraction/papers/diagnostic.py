"""A survey of a property, or a dossier of several: energy, asbestos, lead, termites…"""

from liasse.extraction.paper_type import COMMON_FIELDS, PaperType

DIAGNOSTIC = PaperType(
    "diagnostic",
    position=13,
    fields=COMMON_FIELDS | {"expiryDate": "date"},
    may_be_untitled=lambda _: False,
    released_as="other",
)
