"""Which pages make each paper, and which embedded invoice is whose."""

from collections.abc import Sequence
from itertools import pairwise

from liasse.extraction.folding import alphanumeric
from liasse.extraction.paper_type import Paper
from liasse.extraction.split import paper_starts
from liasse.extraction.transcript import Transcript
from liasse.extraction.xml_comparison import EmbeddedInvoice
from liasse.models.corrections import UNKNOWN_PAGE
from liasse.models.enclosures import EnclosedFile
from liasse.models.guidance import Guidance


def page_ranges(
    whole: Paper,
    files: Sequence[EnclosedFile],
    invoices: Sequence[EmbeddedInvoice],
    guidance: Guidance,
) -> list[range]:
    """A person's word comes before the rules', and an approved paper keeps its pages."""
    end = len(whole.transcript.page_spans) + 1
    if guidance.starts:
        starts = set(guidance.starts)
    elif guidance.types.get(UNKNOWN_PAGE) == "other":  # That was said of the whole document.
        starts = set()
    else:
        starts = set(paper_starts(whole, {file.first_page for file in files}))
        mails = [range(file.first_page, file.attached.start) for file in files if file.attached]
        as_xml = [range(each.typeset.start, each.pages.stop) for each in invoices if each.typeset]
        starts = _keeping(starts, [*mails, *as_xml]) | guidance.types.keys()
    inner = (page for page in _keeping(starts, guidance.approved) if 1 < page < end)
    return [range(*edges) for edges in pairwise([1, *sorted(inner), end])]


def _keeping(starts: set[int], papers: Sequence[range]) -> set[int]:
    for pages in papers:
        starts = starts.difference(pages) | {pages.start, pages.stop}
    return starts


def invoices_by_paper(
    invoices: Sequence[EmbeddedInvoice], papers: list[range], transcript: Transcript
) -> dict[range, EmbeddedInvoice]:
    """Where a file holds several papers, its XML goes to the one that prints its number."""
    owners: dict[range, EmbeddedInvoice] = {}
    served: set[range] = set()
    for embedded in invoices:
        shown = embedded.typeset or embedded.pages
        near = [each for each in papers if each.start < shown.stop and shown.start < each.stop]
        number = alphanumeric(embedded.invoice.values.get("number", ""))
        printing = [each for each in near if number and number in _characters(transcript, each)]
        # A file's further XML may be an earlier invoice, which it only cites.
        candidates = printing or ([] if shown in served else near)
        if owner := next((each for each in candidates if each not in owners), None):
            owners[owner] = embedded
        served.add(shown)
    return owners


def _characters(transcript: Transcript, pages: range) -> str:
    spans = transcript.page_spans[pages.start - 1 : pages.stop - 1]
    return alphanumeric(transcript.text[spans[0][0] : spans[-1][1]]) if spans else ""
