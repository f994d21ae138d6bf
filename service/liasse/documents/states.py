"""The state of one document: its latest job, and its result with all that was added to it."""

from dataclasses import dataclass

from liasse.errors import LiasseError
from liasse.models.analysis import Analysis
from liasse.models.checks import Dismissals
from liasse.models.corrections import Corrections
from liasse.models.job import Failure, Job, JobOutput
from liasse.models.problems import DocumentWarning
from liasse.models.reconciliation import Decisions
from liasse.models.result import Pending, ResultSummary
from liasse.queue.states import JobState, job_state, job_state_under_lock
from liasse.store import folders
from liasse.store.analyses import read_analysis
from liasse.store.corrections import read_corrections
from liasse.store.outcomes import read_failure, read_result, relabelled
from liasse.store.paths import Document
from liasse.store.records import DamagedFileError, damage_in


@dataclass(frozen=True)
class DocumentState:
    document: Document
    job: Job | None
    """None for a flag whose upload is missing."""
    entry: Pending | ResultSummary | Failure
    """What the API shows."""
    result: ResultSummary | None
    """The latest, even if a later job is pending or has failed."""
    failure: Failure | None
    """How the latest job ended, if badly."""

    @property
    def file_name(self) -> str:
        return self.entry.file_name or self.document.hash

    @property
    def has_unapproved_papers(self) -> bool:
        papers = self.result.papers if self.result else ()
        return any(paper.review != "approved" for paper in papers)

    @property
    def needs_retry(self) -> bool:
        """Cancelling a new reading leaves a document as it was."""
        if self.failure is None:
            return False
        return self.result is None or self.failure.error.code != "cancelled"


def document_state(document: Document, *, whole: bool = False) -> DocumentState | None:
    """None if there is no such document. With `whole`, its result is a `Result`."""
    return _from_job(document, job_state(document.job, whole=whole), whole)


def document_state_under_lock(document: Document, *, whole: bool = False) -> DocumentState | None:
    return _from_job(document, job_state_under_lock(document.job, whole=whole), whole)


def existing_state(document: Document, *, whole: bool = False) -> DocumentState:
    if state := document_state(document, whole=whole):
        return state
    raise _absence_of(document)


def existing_state_under_lock(
    document: Document, *, whole: bool = False
) -> tuple[DocumentState, Job]:
    state = document_state_under_lock(document, whole=whole)
    if state is None or state.job is None:
        raise _absence_of(document)
    return state, state.job


def require_document(document: Document) -> None:
    """An erasure that is under way is waited for."""
    with document.folder.reading():
        if document_state_under_lock(document) is None:
            raise _absence_of(document)


def _absence_of(document: Document) -> LiasseError:
    is_binned = any(each.document(document.hash).is_stored() for each in document.folder.bins)
    return LiasseError("not-found.binned" if is_binned else "not-found.document")


def _from_job(document: Document, state: JobState | None, whole: bool) -> DocumentState | None:
    if state is None or isinstance(state.entry, JobOutput):
        return None
    entry, job = state.entry, state.job
    stored = entry if isinstance(entry, ResultSummary) else read_result(document.job, whole=whole)
    if job and job.job_id:  # It may have been renamed or moved since its outcome was begun.
        stored = stored and relabelled(stored, document.job, job)
        entry = relabelled(entry, document.job, job) if isinstance(entry, Failure) else entry
    result = _resolved(document, job, stored) if stored and job else None
    failure = entry if isinstance(entry, Failure) else None
    if result is None:
        return DocumentState(document, job, entry, None, failure)
    if isinstance(entry, Pending):
        pending = entry.model_copy(update={"earlier_result": result})
        return DocumentState(document, job, pending, result, None)
    if failure and failure.error.code != "cancelled":
        result = result.with_warnings([DocumentWarning.caused_by("retry-failed", failure.error)])
    return DocumentState(document, job, result, result, failure)


def _resolved(document: Document, job: Job, stored: ResultSummary) -> ResultSummary:
    warnings = folders.warnings_of(document.folder)
    if job.job_id is None:  # It may be a stand-in.
        warnings += (damage.warning() for damage in damage_in((Job, document.job.meta)))
    said = (Dismissals, document.dismissals), (Decisions, document.links)
    warnings += (damage.warning() for damage in damage_in(*said))
    analysis, corrections = _analysis(document, warnings), _corrections(document, warnings)
    if stored.papers and analysis is None and corrections is None:
        return stored.with_warnings(warnings)
    from liasse.extraction.resolve import resolve_result  # Slow to load, and often not needed.

    return resolve_result(stored, analysis, corrections).with_warnings(warnings)


def _analysis(document: Document, warnings: list[DocumentWarning]) -> Analysis | None:
    try:
        if document.analysis.exists() and (analysis := read_analysis(document).analysis):
            return analysis
    except DamagedFileError as damage:
        warnings.append(damage.warning())
    if failure := read_failure(document.analysis_job):
        warnings.append(DocumentWarning.caused_by("analysis-failed", failure.error))
    return None


def _corrections(document: Document, warnings: list[DocumentWarning]) -> Corrections | None:
    try:
        return read_corrections(document)
    except DamagedFileError as damage:
        warnings.append(damage.warning())
        return None
