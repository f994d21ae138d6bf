"""From saved pages, and the XML files that came with them, to entities, a type and fields."""

from collections.abc import Iterator, Mapping, Sequence

from pydantic import TypeAdapter

from liasse.einvoice.invoice import InvoiceXml
from liasse.extraction.classify import classify
from liasse.extraction.entities.entity import Entity
from liasse.extraction.entities.find import amount_entity, find_entities
from liasse.extraction.features import features_of
from liasse.extraction.fields.field import TextField
from liasse.extraction.fields.labelled_amounts import labelled_amounts
from liasse.extraction.fields.totals import Totals
from liasse.extraction.hidden_text import hidden_text_warnings
from liasse.extraction.line_items import lines_of, taxes_of
from liasse.extraction.paper_type import PageValues, Paper
from liasse.extraction.papers import paper_type_named
from liasse.extraction.resolve import resolve
from liasse.extraction.text import text_only
from liasse.extraction.transcript import Transcript
from liasse.extraction.xml_comparison import (
    XmlValue,
    compare_with_pages,
    first_invoice,
    with_printed_sign,
)
from liasse.models.entities import ResultEntity
from liasse.models.fields import Fields, FieldSource, FieldValue
from liasse.models.page import Page
from liasse.models.papers import ResultPaper
from liasse.models.problems import DocumentWarning
from liasse.models.result import Extraction

_RESULT_ENTITY: TypeAdapter[ResultEntity] = TypeAdapter(ResultEntity)


def extract(
    pages: list[Page],
    xml_files: Sequence[InvoiceXml] = (),
    *,
    corrected_type: str | None = None,
    spacy_model: str = "",
) -> Extraction:
    transcript = Transcript(pages)
    plain = text_only(pages, transcript)
    embedded, xml_warnings = first_invoice(xml_files)
    known_dates = frozenset(embedded.invoice.values.values() if embedded else ())
    found = find_entities(transcript, plain.language, known_dates, spacy_model)
    paper = Paper(transcript, found, labelled_amounts(transcript, found.figures))

    xml_type = embedded and ("credit-note" if embedded.invoice.is_credit_note else "invoice")
    given_type = corrected_type or xml_type
    paper_type = paper_type_named(given_type or classify(paper))
    page_values = paper_type.extract(paper, paper_type.name) if transcript.cells else PageValues()
    embedded = embedded and with_printed_sign(embedded, paper, page_values)
    xml_values = compare_with_pages(embedded, paper, paper_type, page_values) if embedded else {}
    invoice = embedded.invoice if embedded and paper_type.is_bill else None
    fields = resolve(
        _proposal(transcript, page_values.fields, "text"),
        _proposal(transcript, xml_values, "embedded-xml"),
    )

    entities = [*found.entities, *_totals_without_currency(paper, page_values.totals, fields)]
    entities.sort(key=lambda entity: entity.start)
    whole = ResultPaper(
        id=1,
        pages=[page.number for page in pages],
        type=paper_type.name,
        fields=fields,
        lines=lines_of(invoice, transcript) if invoice else [],
        taxes=taxes_of(invoice) if invoice else [],
    )
    hidden = hidden_text_warnings(pages, found, plain.language)
    return plain.model_copy(
        update={
            "entities": [_placed(transcript, entity) for entity in entities],
            "document_type": paper_type.name,
            "fields": fields,
            "papers": [whole],
            "warnings": [*plain.warnings, *xml_warnings, *hidden, *_date_warnings(paper)],
            "features": features_of(
                paper, page_values, xml_values, invoice.accounts if invoice else []
            ),
        }
    )


def _proposal(
    transcript: Transcript, values: Mapping[str, TextField | XmlValue], source: FieldSource
) -> Fields:
    proposal = {}
    for name, found in values.items():
        page, box = transcript.locate(*found.span) if found.span else (None, None)
        proposal[name] = FieldValue(value=found.value, source=source, page=page, box=box)
    return proposal


def _totals_without_currency(paper: Paper, totals: Totals, fields: Fields) -> Iterator[Entity]:
    """A number with no currency beside it is an amount once it is known to be one of these."""
    currency = fields["currency"].value if "currency" in fields else None
    printed = {each.figure for each in paper.amounts} & set(paper.found.figures)
    for figure in printed & {totals.net, totals.tax, totals.total}:
        if not figure.currency:
            yield amount_entity(figure, currency)


def _date_warnings(paper: Paper) -> Iterator[DocumentWarning]:
    transcript = paper.transcript
    for date in paper.found.guessed_dates[:1]:
        page, text = transcript.cell_at(date.start).page, transcript.text[date.start : date.end]
        yield DocumentWarning.of("ambiguous-date", page, text=text, date=date.value)


def _placed(transcript: Transcript, entity: Entity) -> ResultEntity:
    page, box = transcript.locate(entity.start, entity.end)
    return _RESULT_ENTITY.validate_python(
        {
            "type": entity.type,
            "text": transcript.text[entity.start : entity.end],
            "value": entity.value,
            "check": entity.check,
            "start": entity.start,
            "end": entity.end,
            "page": page,
            "box": box,
            **entity.details,
        }
    )
