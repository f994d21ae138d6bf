"""One paper's type, fields, rows and entities, from its own pages and its own XML."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct
from pydantic import TypeAdapter

from liasse.extraction.classify import classify
from liasse.extraction.entities.entity import Entity
from liasse.extraction.entities.find import amount_entity
from liasse.extraction.features import features_of
from liasse.extraction.fields.field import Span, TextField
from liasse.extraction.hidden_text import hidden_text_warnings
from liasse.extraction.line_items import lines_of, taxes_of
from liasse.extraction.paper_type import PageValues, Paper
from liasse.extraction.papers import paper_type_named
from liasse.extraction.resolve import resolve
from liasse.extraction.review import reviewed
from liasse.extraction.suppliers.following import SURE, Follower
from liasse.extraction.suppliers.marks import find_marks, gathered
from liasse.extraction.suppliers.recognition import Recognizer
from liasse.extraction.xml_comparison import (
    EmbeddedInvoice,
    XmlValue,
    compare_with_pages,
    with_printed_sign,
)
from liasse.models.base import Model
from liasse.models.entities import ResultEntity
from liasse.models.fields import Fields, FieldValue, Place
from liasse.models.lessons import Lesson
from liasse.models.page import Page
from liasse.models.papers import ResultPaper
from liasse.models.problems import DocumentWarning

_RESULT_ENTITY: TypeAdapter[ResultEntity] = TypeAdapter(ResultEntity)
_DISPUTED = 0.5

_Found = TypeVar("_Found", bound=Model)


def from_page_one(pages: list[Page]) -> list[Page]:
    """The rules see each paper as a document of its own, from page 1."""
    return [replace(page, number=number) for number, page in enumerate(pages, 1)]


class PaperSource(Struct, frozen=True):
    id: int
    pages: range
    offset: int
    """Of its text in the document's."""
    alone: list[Page]
    paper: Paper
    embedded: EmbeddedInvoice | None
    lessons: Sequence[Lesson]

    @property
    def is_fully_read(self) -> bool:
        """A page that could not be read may be anything, another paper included."""
        return all(page.method for page in self.alone)

    def place(self, span: Span | None) -> Place:
        if span is None:
            return Place()
        page, box = self.paper.transcript.locate(*span)
        return self.in_document(Place(page=page, box=box))

    def in_document(self, found: _Found) -> _Found:
        """With every page that it names counted from the document's first."""
        return found if self.pages.start == 1 else _moved(found, self.pages.start - 1)


def _moved(found: Any, pages: int) -> Any:
    if isinstance(found, list):
        return [_moved(each, pages) for each in found]
    if isinstance(found, dict):
        return {key: _moved(each, pages) for key, each in found.items()}
    if not isinstance(found, Model):
        return found
    moved = {name: _moved(each, pages) for name, each in found}
    if moved.get("page"):
        moved["page"] += pages
    return found.model_copy(update=moved)


class ExtractedPaper(NamedTuple):
    paper: ResultPaper
    entities: list[ResultEntity]
    warnings: list[DocumentWarning]


def extract_paper(source: PaperSource, given_type: str | None) -> ExtractedPaper:
    found = _by_the_rules(source, *((given_type, 1.0) if given_type else _type_of(source)))
    marks = gathered(find_marks(source.paper))
    recognizer = Recognizer(source.paper, marks, found.paper.fields)
    lessons = recognizer.lessons_among(source.lessons)
    is_open = not (given_type or source.embedded) and source.is_fully_read
    taught_type = recognizer.taught_type(lessons, found.paper.type) if is_open else None
    if taught_type and taught_type != found.paper.type:
        found = _by_the_rules(source, taught_type, 0)
    paper = found.paper
    fields = Follower(source.paper, lessons, source.place).followed(paper.fields, paper.type)
    changes = {
        "type_confidence": max(paper.type_confidence, SURE if taught_type else 0),
        "fields": resolve(fields),
        "features": paper.features.model_copy(update={"marks": marks}),
    }
    return found._replace(paper=reviewed(paper.model_copy(update=changes)))


def _by_the_rules(source: PaperSource, type_name: str, type_confidence: float) -> ExtractedPaper:
    paper, embedded = source.paper, source.embedded
    paper_type = paper_type_named(type_name)
    read = paper_type.extract(paper, paper_type.name) if paper.transcript.cells else PageValues()
    embedded = embedded and with_printed_sign(embedded, paper, read)
    xml_values = compare_with_pages(embedded, paper, paper_type, read) if embedded else {}
    invoice = embedded.invoice if embedded and paper_type.is_bill else None
    fields = resolve(
        {name: _from_page(source, each) for name, each in read.fields.items()},
        {name: _from_xml(source, each) for name, each in xml_values.items()},
    )
    lines = (invoice and lines_of(invoice, paper.transcript)) or read.lines
    taxes = (invoice and taxes_of(invoice)) or read.taxes
    features = features_of(paper, read, xml_values, invoice.accounts if invoice else [])
    result = ResultPaper(
        id=source.id,
        pages=list(source.pages) or [1],
        type=paper_type.name,
        type_confidence=round(type_confidence, 3),
        fields=fields,
        lines=list(map(source.in_document, lines)),
        taxes=list(map(source.in_document, taxes)),
        transactions=list(map(source.in_document, read.transactions)),
        parties=list(map(source.in_document, read.parties)),
        parcels=read.parcels,
        features=source.in_document(features),
    )
    entities = [*paper.found.entities, *_totals_without_currency(paper, read, fields)]
    entities.sort(key=lambda entity: entity.start)
    hidden = hidden_text_warnings(source.alone, paper.found, paper.language)
    return ExtractedPaper(
        result,
        [_placed(source, entity) for entity in entities],
        [source.in_document(warning) for warning in (*hidden, *_date_warnings(paper))],
    )


def _type_of(source: PaperSource) -> tuple[str, float]:
    """With the chance that it is right."""
    if source.embedded:
        return "credit-note" if source.embedded.invoice.is_credit_note else "invoice", 1.0
    found = classify(source.paper)
    return found.value, found.confidence if source.is_fully_read else 0.0


def _from_page(source: PaperSource, found: TextField) -> FieldValue:
    return FieldValue(
        value=found.value,
        source="text",
        **dict(source.place(found.span)),
        sure=found.is_sure,
        confidence=round(found.confidence, 3),
        reasons=list(found.reasons),
        alternatives=[_from_page(source, each).as_alternative() for each in found.alternatives],
    )


def _from_xml(source: PaperSource, found: XmlValue) -> FieldValue:
    return FieldValue(
        value=found.value,
        source="embedded-xml",
        **dict(source.place(found.span)),
        sure=found.is_sure,
        confidence=1.0 if found.is_sure else _DISPUTED,
        reasons=["embedded-xml"],
    )


def _totals_without_currency(paper: Paper, read: PageValues, fields: Fields) -> Iterator[Entity]:
    """A number with no currency beside it is an amount once it is known to be one of these."""
    currency = fields["currency"].value if "currency" in fields else None
    spans = {read.fields[name].span for name in ("net", "tax", "total") if name in read.fields}
    for figure in paper.found.figures if spans else ():
        if not figure.currency and (figure.start, figure.end) in spans:
            yield amount_entity(figure, currency)


def _date_warnings(paper: Paper) -> Iterator[DocumentWarning]:
    transcript = paper.transcript
    for date in paper.found.guessed_dates[:1]:
        page, text = transcript.cell_at(date.start).page, transcript.text[date.start : date.end]
        yield DocumentWarning.of("ambiguous-date", page, text=text, date=date.value)


def _placed(source: PaperSource, entity: Entity) -> ResultEntity:
    transcript = source.paper.transcript
    page, box = transcript.locate(entity.start, entity.end)
    return _RESULT_ENTITY.validate_python(
        {
            "type": entity.type,
            "text": transcript.text[entity.start : entity.end],
            "value": entity.value,
            "check": entity.check,
            "start": entity.start + source.offset,
            "end": entity.end + source.offset,
            "page": page + source.pages.start - 1,
            "box": box,
            **entity.details,
        }
    )
