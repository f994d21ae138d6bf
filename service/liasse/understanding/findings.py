"""The part of a result that follows from the pages alone."""

from dataclasses import asdict
from typing import Any

from liasse.common_words import language_of
from liasse.pages import Page
from liasse.understanding.entities import find_entities
from liasse.understanding.transcript import Transcript


def findings_of(pages: list[Page]) -> dict[str, Any]:
    transcript = Transcript(pages)
    return {
        "language": language_of(transcript.text),
        "text": transcript.text,
        "pageCount": len(pages),
        "pages": [
            {
                "number": page.number,
                "method": page.method,
                "confidence": page.confidence,
                "rotation": page.rotation,
                "start": start,
                "end": end,
            }
            for page, (start, end) in zip(pages, transcript.page_spans, strict=True)
        ],
        "entities": find_entities(transcript),
        "documentType": "other",
        "fields": {},
        "warnings": [asdict(warning) for page in pages for warning in page.warnings],
    }
