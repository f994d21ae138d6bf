"""Checking a folder against its client's others, and settling what is found."""

from dataclasses import dataclass, field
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
from liasse.store.callers import Caller
from liasse.store.changes import FolderVersion
from liasse.store.checklists import read_edits, read_office_text
from liasse.store.dismissals import dismissals_in, read_dismissals, save_dismissals
from liasse.store.incoming import printable
from liasse.store.outcomes import read_result
from liasse.store.paths import Document, Folder
from liasse.store.related import related_to

_LONGEST_NOTE = 2000
_MOST_FOLDERS_REMEMBERED = 128


def folder_alarms(folder: Folder, caller: Caller) -> list[Finding]:
    """Open or settled. They are not looked for again until the day or a paper changes."""
    return _remembered(folder.uploads).alarms_in(folder, related_to(folder, caller))


def papers_of_client(
    folder: Folder, states: list[DocumentState], related: tuple[Folder, ...]
) -> list[FiledPaper]:
    """The folder's own, which `states` lists, then those of the related folders."""
    papers = papers_in(folder, states)
    for other in related:
        papers += _remembered(other.uploads).papers_in(other)
    return papers


def dismiss(folder: Folder, check_id: str, note: str, caller: Caller, author: Author) -> None:
    """In all the folders that show it. Settling it again replaces the note."""
    note = clean_note(note)
    finding = _finding(folder, check_id, caller)
    dismissal = Dismissal(
        code=finding.rule.code,
        facts=finding.facts,
        note=note,
        timestamp=clock.timestamp(),
        by=author.address,
        user=author.user,
    )
    documents = _documents_of(folder, finding)
    document = next(
        each
        for each in documents
        if each.folder == folder or caller.role_in(each.folder) == "editor"
    )
    with document.folder.changing():
        existing_state_under_lock(document)
        save_dismissals(document, [*_others_than(finding, document), dismissal])
    _record(folder, finding, author, "dismissed")


def clean_note(note: str) -> str:
    if len(note) > _LONGEST_NOTE:
        raise LiasseError("bad-request.note", limit=_LONGEST_NOTE)
    return "\n".join(map(printable, note.expandtabs(1).splitlines())).strip()


def raise_again(folder: Folder, check_id: str, caller: Caller, author: Author) -> None:
    finding = _finding(folder, check_id, caller)
    settled = [
        _document_of(folder, paper)
        for paper in finding.alarm.papers
        if any(map(finding.is_settled_by, paper.dismissals))
    ]
    for document in settled:
        caller.require(document.folder, "editor")
    for document in settled:
        with document.folder.changing():
            save_dismissals(document, _others_than(finding, document))
    _record(folder, finding, author, "raised-again")


def _record(folder: Folder, finding: Finding, author: Author, action: Action) -> None:
    """Once in each folder that shows it."""
    documents = reversed(_documents_of(folder, finding))
    for document in {each.folder: each for each in documents}.values():
        history.record(document.folder, author, action, document.hash)


def _finding(folder: Folder, check_id: str, caller: Caller) -> Finding:
    for finding in folder_alarms(folders.require(folder), caller):
        if finding.id == check_id:
            return finding
    raise LiasseError("not-found.check")


def _documents_of(folder: Folder, finding: Finding) -> list[Document]:
    """Those at fault first."""
    papers = sorted(finding.alarm.papers, key=lambda each: each not in finding.marked)
    return [_document_of(folder, each) for each in papers]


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


@dataclass(frozen=True)
class _Checked:
    versions: list[FolderVersion]
    grounds: object
    findings: list[Finding]

    def holds_for(self, grounds: object) -> bool:
        return grounds == self.grounds and all(each.is_current() for each in self.versions)


@dataclass
class _Memory:
    """What was found in a folder, for as long as it holds. A client's past months seldom change."""

    latest: tuple[FolderVersion | None, list[FiledPaper]] = (None, [])
    checked: dict[tuple[Folder, ...], _Checked] = field(default_factory=dict)
    """By the related folders, which are not the same for everyone."""

    def alarms_in(self, folder: Folder, related: tuple[Folder, ...]) -> list[Finding]:
        today = clock.today()
        # A dismissal that is damaged in place changes no version, and must not hide its alarm.
        grounds = today, dismissals_in(folder)
        kept = {key: each for key, each in self.checked.items() if each.holds_for(grounds)}
        if related not in kept:
            versions = [FolderVersion.take(each) for each in (folder, *related, folder.data.office)]
            papers = papers_of_client(folder, list_states(folder), related)
            kept[related] = _Checked(versions, grounds, find_alarms(papers, folder.hash, today))
        self.checked = kept
        return kept[related].findings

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
