"""Checking a folder against its client's others, and settling what is found."""

from dataclasses import dataclass
from functools import cache, lru_cache, partial
from pathlib import Path

from liasse import clock
from liasse.checks import find_alarms
from liasse.checks.rule import Finding
from liasse.documents.listing import list_states
from liasse.documents.states import DocumentState, existing_state_under_lock
from liasse.errors import LiasseError
from liasse.filed_paper import ChecklistSetup, FiledPaper
from liasse.models.checks import Dismissal
from liasse.models.history import Action, Author
from liasse.models.result import Result
from liasse.sale.requirements import requirements
from liasse.store import folders, history
from liasse.store.changes import ClientVersion, FolderVersion
from liasse.store.checklists import read_edits, read_office_text
from liasse.store.dismissals import dismissals_in, read_dismissals, save_dismissals
from liasse.store.incoming import printable
from liasse.store.outcomes import read_result
from liasse.store.paths import Document, Folder

_LONGEST_NOTE = 2000
_MOST_FOLDERS_REMEMBERED = 128


def folder_alarms(folder: Folder) -> list[Finding]:
    """Open or settled. They are not looked for again until the day or a paper changes."""
    return _remembered(folder.uploads).alarms_in(folder)


def alarms_among(folder: Folder, states: list[DocumentState]) -> list[Finding]:
    """For a caller that has listed the folder, and needs alarms that agree with that listing."""
    return find_alarms(papers_of_client(folder, states), folder.hash, clock.today())


def papers_of_client(folder: Folder, states: list[DocumentState]) -> list[FiledPaper]:
    """The folder's own, which `states` lists, then those of its client's other folders."""
    papers = papers_in(folder, states)
    for other in folders.of_same_client(folder):
        if other != folder:
            papers += _remembered(other.uploads).papers_in(other)
    return papers


def dismiss(folder: Folder, check_id: str, note: str, author: Author) -> None:
    """In all the folders that show it. Settling it again replaces the note."""
    note = clean_note(note)
    finding = _finding(folder, check_id)
    dismissal = Dismissal(
        code=finding.rule.code,
        facts=finding.facts,
        note=note,
        timestamp=clock.timestamp(),
        by=author.address,
        user=author.user,
    )
    at_fault = next(each for each in finding.alarm.papers if each in finding.marked)
    document = _document_of(folder, at_fault)
    with document.folder.changing():
        existing_state_under_lock(document)
        save_dismissals(document, [*_others_than(finding, document), dismissal])
    _record(folder, finding, author, "dismissed")


def clean_note(note: str) -> str:
    if len(note) > _LONGEST_NOTE:
        raise LiasseError("bad-request.note", limit=_LONGEST_NOTE)
    return "\n".join(map(printable, note.expandtabs(1).splitlines())).strip()


def raise_again(folder: Folder, check_id: str, author: Author) -> None:
    finding = _finding(folder, check_id)
    for paper in finding.alarm.papers:
        if any(map(finding.is_settled_by, paper.dismissals)):
            document = _document_of(folder, paper)
            with document.folder.changing():
                save_dismissals(document, _others_than(finding, document))
    _record(folder, finding, author, "raised-again")


def _record(folder: Folder, finding: Finding, author: Author, action: Action) -> None:
    """In each folder that shows it, on a paper of that folder: a marked one if there is any."""
    papers = sorted(finding.alarm.papers, key=lambda each: each in finding.marked)
    documents = (_document_of(folder, each) for each in papers)
    for document in {each.folder: each for each in documents}.values():
        history.record(document.folder, author, action, document.hash)


def _finding(folder: Folder, check_id: str) -> Finding:
    for finding in folder_alarms(folders.require(folder)):
        if finding.id == check_id:
            return finding
    raise LiasseError("not-found.check")


def _document_of(folder: Folder, paper: FiledPaper) -> Document:
    return folder.data.folder(paper.folder_hash).document(paper.result.file_hash)


def _others_than(finding: Finding, document: Document) -> list[Dismissal]:
    return [each for each in read_dismissals(document) if not finding.is_settled_by(each)]


def papers_in(folder: Folder, states: list[DocumentState]) -> list[FiledPaper]:
    description, dismissals = folders.description_of(folder), dismissals_in(folder)
    checklist_setup = cache(partial(_checklist_setup, folder))
    return [
        FiledPaper(
            paper,
            state.result,
            folder.hash,
            description,
            arrived=state.job.timestamp,
            dismissals=dismissals.get(state.document.hash, ()),
            scanned_pages=partial(_scanned_pages, state.document, state.result.timestamp),
            checklist_setup=checklist_setup,
            first_folder=state.job.first_folder,
        )
        for state in states
        if state.result and state.job
        for paper in state.result.papers
    ]


def _checklist_setup(folder: Folder) -> ChecklistSetup:
    """What cannot be read changes nothing, and is told with the checklist."""
    text, edits, errors = read_office_text(folder.data), {}, []
    try:
        requirements(text)
    except LiasseError as error:
        text = ""
        errors.append(error)
    try:
        edits = read_edits(folder)
    except LiasseError as error:
        errors.append(error)
    return ChecklistSetup(text, edits, errors)


@lru_cache(maxsize=8192)
def _scanned_pages(document: Document, _version: str) -> frozenset[int]:
    result = read_result(document.job, whole=True)
    pages = result.pages if isinstance(result, Result) else []
    return frozenset(page.number for page in pages if page.method != "text-layer")


@dataclass
class _Memory:
    """What was found in a folder, for as long as it holds. A client's past months seldom change."""

    latest: tuple[FolderVersion | None, list[FiledPaper]] = (None, [])
    checked: tuple[ClientVersion | None, object, list[Finding]] = (None, None, [])

    def alarms_in(self, folder: Folder) -> list[Finding]:
        version, known, findings = self.checked
        # A dismissal that is damaged in place changes no version, and must not hide its alarm.
        grounds = clock.today(), dismissals_in(folder)
        if version is None or grounds != known or not version.is_current():
            version = ClientVersion.take(folder)
            findings = alarms_among(folder, list_states(folder))
            self.checked = version, grounds, findings
        return findings

    def papers_in(self, folder: Folder) -> list[FiledPaper]:
        version, papers = self.latest
        if version is None or not version.is_current():
            version = FolderVersion.take(folder)
            papers = papers_in(folder, list_states(folder))
            self.latest = version, papers
        return papers


@lru_cache(maxsize=_MOST_FOLDERS_REMEMBERED)
def _remembered(_uploads: Path) -> _Memory:
    return _Memory()
