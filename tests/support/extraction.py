"""Extracting from a text that is set on a page as it is typed: a tab parts two cells."""

from datetime import date

from liasse.checks import find_alarms
from liasse.checks.wording import check_list
from liasse.einvoice.invoice import InvoiceXml
from liasse.extraction.pipeline import extract
from liasse.filed_paper import FiledPaper
from liasse.models.folder import FolderDescription
from liasse.models.result import ResultSummary
from liasse.reading.formats.text_content import TextContent
from liasse.reading.formats.typeset import TextPart
from liasse.reading.options import OcrOptions

IBAN = "FR76 9999 9000 0100 0000 0123 402"
OTHER_IBAN = "FR76 9999 9000 0100 0000 0567 856"


def extracted(text, *xml_files, **options):
    part = TextPart(TextContent(text))
    pages = [part.read(index, OcrOptions()) for index in range(part.count())]
    for number, page in enumerate(pages, 1):
        page.number = number
    return extract(pages, list(map(InvoiceXml, xml_files)), **options).model_dump(mode="json")


def checks(*papers, today=date(2026, 1, 1), lang="en", client=None):
    """Of a folder of texts or extractions, each named by its position."""
    results = [
        ResultSummary.model_validate(
            heading(str(number)) | (paper if isinstance(paper, dict) else extracted(paper))
        )
        for number, paper in enumerate(papers)
    ]
    folder = FolderDescription(name="Demo", timestamp="", client=client)
    filed = [FiledPaper(paper, each, "demo", folder) for each in results for paper in each.papers]
    found = check_list(find_alarms(filed, "demo", today), "demo", lang)
    return [check.model_dump() for check in found.checks]


def heading(file_hash):
    """What a result holds besides its extraction."""
    return {
        "fileHash": file_hash,
        "folderHash": "demo",
        "fileName": f"{file_hash}.pdf",
        "timestamp": "2026-01-01T00:00:00Z",
        "jobId": None,
        "mimeType": "text/plain",
        "size": 1,
        "source": {},
        "options": {},
        "timings": {},
        "versions": {"liasse": "0"},
    }


def values(text, kind):
    return [each["value"] for each in extracted(text)["entities"] if each["type"] == kind]


def fields(result):
    return {name: field["value"] for name, field in result["fields"].items()}


def invoice(number="F-2031-07", date="14/03/2025", iban=IBAN, total="1 200,00", extra=""):
    return f"""\
Toitures Quillard SAS
5 impasse des Lilas
44000 Nantes

Monsieur Octave Brunel

Facture n° {number}
Date : {date}
Réfection du faîtage, main-d'œuvre comprise\t1 000,00 €
Total HT\t1 000,00 €
TVA 20 %\t200,00 €
{extra}Total TTC\t{total} €
IBAN : {iban}"""
