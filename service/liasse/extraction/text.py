"""The part of a result that needs no rule, and so survives a fault in one."""

from liasse.extraction.tables import tables_of
from liasse.extraction.transcript import Transcript
from liasse.language_detection import detect_language
from liasse.models.page import Page
from liasse.models.result import Extraction, PageSummary


def text_only(pages: list[Page], transcript: Transcript) -> Extraction:
    summaries = [
        PageSummary(
            number=page.number,
            method=page.method,
            confidence=page.confidence,
            rotation=page.rotation,
            start=start,
            end=end,
        )
        for page, (start, end) in zip(pages, transcript.page_spans, strict=True)
    ]
    return Extraction(
        language=detect_language(transcript.text),
        text=transcript.text,
        page_count=len(pages),
        pages=summaries,
        warnings=[warning for page in pages for warning in page.warnings],
        tables=tables_of(pages),
        entities=[],
        document_type="other",
        fields={},
    )
