"""From saved pages, and the XML files that came with them, to papers and their values."""

from collections.abc import Sequence

from liasse.einvoice.invoice import InvoiceXml
from liasse.extraction.boundaries import invoices_by_paper, page_ranges
from liasse.extraction.one_paper import ExtractedPaper, PaperSource, extract_paper, from_page_one
from liasse.extraction.paper_type import Paper
from liasse.extraction.papers import paper_type_named
from liasse.extraction.review import headed_by_main_paper
from liasse.extraction.text import text_only
from liasse.extraction.xml_comparison import EmbeddedInvoice, embedded_invoices
from liasse.models.corrections import UNKNOWN_PAGE
from liasse.models.enclosures import EnclosedFile, shifted
from liasse.models.guidance import Guidance
from liasse.models.page import Page
from liasse.models.papers import main_paper
from liasse.models.result import Extraction


def extract(
    pages: list[Page],
    xml_files: Sequence[InvoiceXml] = (),
    *,
    files: Sequence[EnclosedFile] = (),
    guidance: Guidance | None = None,
    spacy_model: str = "",
) -> Extraction:
    guidance = guidance or Guidance()
    invoices, xml_warnings = embedded_invoices(xml_files)
    whole = Paper.of(pages, guidance.client, _values_of(invoices), spacy_model)
    plain = text_only(pages, whole.transcript)
    ranges = page_ranges(whole, files, invoices, guidance)
    owned = invoices_by_paper(invoices, ranges, whole.transcript)

    sources = []
    for number, own in enumerate(ranges, 1):
        before, embedded = own.start - 1, owned.get(own)
        alone = from_page_one(pages[before : own.stop - 1])
        embedded = embedded and embedded._replace(pages=shifted(embedded.pages, -before))
        known = _values_of([embedded] if embedded else [])
        paper = whole if len(ranges) == 1 else Paper.of(alone, guidance.client, known, spacy_model)
        offset = next((each.start for each in plain.pages[before:] if each.end > each.start), 0)
        lessons = [] if own in guidance.approved else guidance.lessons
        sources.append(PaperSource(number, own, offset, alone, paper, embedded, lessons))

    found = _extract_each(sources, files, guidance)
    warnings = [warning for each in found for warning in each.warnings]
    return plain.model_copy(
        update={
            **headed_by_main_paper([each.paper for each in found]),
            "entities": [entity for each in found for entity in each.entities],
            "warnings": [*plain.warnings, *xml_warnings, *warnings],
        }
    )


def _values_of(invoices: Sequence[EmbeddedInvoice]) -> frozenset[str]:
    """The dates among them tell which of day and month the pages write first."""
    return frozenset(value for each in invoices for value in each.invoice.values.values())


def _extract_each(
    sources: list[PaperSource], files: Sequence[EnclosedFile], guidance: Guidance
) -> list[ExtractedPaper]:
    found = [extract_paper(each, guidance.types.get(each.pages.start)) for each in sources]
    for index, source in enumerate(sources):
        if not guidance.types.get(source.pages.start) and _is_covering(found[index], found, files):
            found[index] = extract_paper(source, "other")
    if main_type := guidance.types.get(UNKNOWN_PAGE):
        index = main_paper([each.paper for each in found]).id - 1
        found[index] = extract_paper(sources[index], main_type)
    return found


def _is_covering(
    text: ExtractedPaper, found: list[ExtractedPaper], files: Sequence[EnclosedFile]
) -> bool:
    """A mail only covers what it carries, unless it is itself the bill and carries none."""
    for first_page, attached in files:
        if attached and text.paper.pages == list(range(first_page, attached.start)):
            carried = (each for each in found if each.paper.first_page in attached)
            return not _is_bill(text) or any(map(_is_bill, carried))
    return False


def _is_bill(found: ExtractedPaper) -> bool:
    return paper_type_named(found.paper.type).is_bill and "total" in found.paper.fields
