"""The reference that a report or an offer gives itself near its top."""

import re

from liasse.extraction.fields.field import TextField, labelled_field
from liasse.extraction.patterns import LazyPattern
from liasse.extraction.transcript import Transcript

_HEAD = 1500


def reference_of(subject: str) -> LazyPattern:
    """As in "Dossier : …", "N° de dossier …" or "Rapport avant vente n° …"."""
    number = r"(?:n[°o]|numero|ref\w*\.?)"
    labels = (
        rf"\b{subject}(?: [a-z']+){{0,4}} {number}",
        rf"\b{number} (?:d[eu] |de l'|d')?{subject}",
        rf"^{subject}(?= ?[:\t])",
    )
    value = r"(?!\d\d?/\d\d?/\d{2,4}\b(?![/-]))(?=[a-z/_-]*\d)\w[\w/-]{2,30}"
    return LazyPattern(rf"(?:{'|'.join(labels)})[ :\t]*({value})", re.MULTILINE)


def find_reference(transcript: Transcript, reference: LazyPattern) -> TextField | None:
    if found := reference.search(transcript.folded, 0, _HEAD):
        return labelled_field(transcript, transcript.text[slice(*found.span(1))], found.span(1))
    return None
