"""Gathering what people have said that bears on a document's extraction."""

from liasse.models.corrections import Corrections
from liasse.models.guidance import Guidance
from liasse.store.folders import description_of
from liasse.store.paths import Document
from liasse.store.records import load_unless_damaged


def guidance_for(document: Document) -> Guidance:
    corrections = load_unless_damaged(Corrections, document.corrections)
    return Guidance.of(corrections, description_of(document.folder).client)
