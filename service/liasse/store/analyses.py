"""What Claude said of a document. It was paid for, so it lies beside the original."""

from liasse.models.analysis import AnalysedPart, AnalysisRecord
from liasse.store.paths import Document
from liasse.store.records import load_record, load_unless_damaged, save_record


def read_analysis(document: Document) -> AnalysisRecord:
    """Raises DamagedFileError."""
    return load_record(AnalysisRecord, document.analysis) or AnalysisRecord()


def save_analysis(document: Document, record: AnalysisRecord) -> None:
    save_record(record, document.analysis)


def parts_paid_for(document: Document) -> dict[str, AnalysedPart]:
    """Those already answered for this file, in any folder."""
    parts: dict[str, AnalysedPart] = {}
    for folder in document.folder.data.folders():
        if record := load_unless_damaged(AnalysisRecord, folder.document(document.hash).analysis):
            parts |= record.parts
    return parts | read_analysis(document).parts
