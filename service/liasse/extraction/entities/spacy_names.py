"""More names, from a spaCy pipeline of the user's choice."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from liasse.errors import LiasseError
from liasse.extraction.entities.entity import Entity
from liasse.extraction.transcript import Transcript

_TYPES = {
    "PER": "person",
    "PERSON": "person",
    "ORG": "organization",
    "LOC": "location",
    "GPE": "location",
}


@cache
def load_pipeline(name: str) -> Any:
    try:
        import spacy

        return spacy.load(name)
    except (ImportError, OSError) as error:
        raise LiasseError("not-configured.spacy", name=name) from error


def find_names(transcript: Transcript, pipeline: str) -> Iterator[Entity]:
    pages = (transcript.text[start:end] for start, end in transcript.page_spans)
    parsed = load_pipeline(pipeline).pipe(pages, batch_size=8)
    for (offset, _), page in zip(transcript.page_spans, parsed, strict=True):
        for span in page.ents:
            start, end = offset + span.start_char, offset + span.end_char
            # Models trained on prose take a form's labels for names, and join its cells.
            is_sound = end <= transcript.cell_at(start).end and not transcript.terms_in(start, end)
            if span.label_ in _TYPES and is_sound:
                yield Entity(_TYPES[span.label_], start, end, span.text, None, {"source": "model"})
