"""Where a span of text stands, and how well it could be read."""

from liasse.extraction.fields.field import Span
from liasse.extraction.transcript import Transcript
from liasse.models.sale import Mention, Sighting


def sighting(transcript: Transcript, span: Span, *, is_proven: bool = False) -> Sighting:
    """What a check digit has proven is as good as typed."""
    page, box = transcript.locate(*span)
    confidence = transcript.confidence(*span)
    is_exact = is_proven or (page not in transcript.scanned_pages and confidence == 1)
    return Sighting(page=page, box=box, ocr_confidence=None if is_exact else round(confidence, 3))


def mention(transcript: Transcript, span: Span, value: str) -> Mention:
    return Mention(value=value, **dict(sighting(transcript, span)))
