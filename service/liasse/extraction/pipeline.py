"""The part of a result that follows from the pages, and from the XML files that came with them."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from liasse.extraction.embedded_xml import EmbeddedInvoice, read_invoice
from liasse.extraction.entities.entity import Entity
from liasse.extraction.entities.find import FoundEntities, amount_entity, find_entities
from liasse.extraction.features import features_of
from liasse.extraction.fields.field import FIELD_NAMES
from liasse.extraction.fields.form import Form, fill_form
from liasse.extraction.transcript import Transcript
from liasse.language_detection import detect_language
from liasse.models.page import DocumentWarning, Page


def extract(
    pages: list[Page], xml_files: Sequence[bytes] = (), pipeline: str | None = None
) -> dict[str, Any]:
    transcript = Transcript(pages)
    language = detect_language(transcript.text)
    warnings = [warning for page in pages for warning in page.warnings]
    embedded = _embedded_invoice(xml_files, warnings)
    found = find_entities(
        transcript, language, frozenset(embedded.values.values() if embedded else ()), pipeline
    )
    form = fill_form(transcript, found, embedded)
    for date in found.guessed_dates[:1]:
        message = (
            f"The document does not say whether day or month comes first: "
            f"{transcript.text[date.start : date.end]} was read as {date.value}. Check its dates."
        )
        warnings.append(
            DocumentWarning("ambiguous-date", message, transcript.cell_at(date.start).page)
        )
    entities = sorted(
        [*found.entities, *_bare_totals(form, found)], key=lambda entity: entity.start
    )
    return {
        "language": language,
        "text": transcript.text,
        "pageCount": len(pages),
        "pages": list(map(_page_entry, pages, transcript.page_spans)),
        "entities": [_entity_entry(transcript, entity) for entity in entities],
        "documentType": form.kind,
        "fields": {
            name: {"value": field.value, "source": field.source, **_place(transcript, field.span)}
            for name in FIELD_NAMES
            if (field := form.fields.get(name))
        },
        "warnings": [asdict(warning) for warning in warnings],
        "clues": features_of(transcript, found, form),
    }


def _embedded_invoice(
    xml_files: Sequence[bytes], warnings: list[DocumentWarning]
) -> EmbeddedInvoice | None:
    for content in xml_files:
        try:
            if invoice := read_invoice(content):
                return invoice
        except ValueError:
            message = "The XML inside this PDF cannot be read, so the fields come from its pages."
            warnings.append(DocumentWarning("xml-unreadable", message))
    return None


def _bare_totals(form: Form, found: FoundEntities) -> Iterator[Entity]:
    """A number with no currency beside it is an amount once it is known to be one of these."""
    currency = form.fields["currency"].value if "currency" in form.fields else None
    printed = {each.figure for each in form.sums} & set(found.figures)
    for figure in printed & {form.totals.net, form.totals.tax, form.totals.total}:
        if not figure.currency:
            yield amount_entity(figure, currency)


def _page_entry(page: Page, span: tuple[int, int]) -> dict[str, Any]:
    read = {"method": page.method, "confidence": page.confidence, "rotation": page.rotation}
    return {"number": page.number, **read, "start": span[0], "end": span[1]}


def _place(transcript: Transcript, span: tuple[int, int] | None) -> dict[str, Any]:
    page, box = transcript.locate(*span) if span else (None, None)
    return {"page": page, "box": box}


def _entity_entry(transcript: Transcript, entity: Entity) -> dict[str, Any]:
    return {
        "type": entity.type,
        "text": transcript.text[entity.start : entity.end],
        "value": entity.value,
        "check": entity.check,
        **entity.details,
        "start": entity.start,
        "end": entity.end,
        **_place(transcript, (entity.start, entity.end)),
    }
