"""Correcting and approving a document's papers, and saying where they start."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple, Unpack

from liasse.documents.edits import CorrectionLog, PaperEdit
from liasse.documents.stale import SeenPaper, moved_boundaries, require_as_seen, require_untouched
from liasse.documents.states import existing_state_under_lock
from liasse.documents.submit import extract_later
from liasse.errors import LiasseError
from liasse.models.corrections import UNKNOWN_PAGE, Change, Corrections
from liasse.models.guidance import Guidance
from liasse.models.history import Action, Author
from liasse.models.lessons import Lesson
from liasse.models.papers import ResultPaper, main_paper
from liasse.models.result import Result
from liasse.store import history
from liasse.store.corrections import read_corrections, save_corrections
from liasse.store.guidance import guidance_for
from liasse.store.outcomes import read_result, write_result
from liasse.store.pages import saved_page_count
from liasse.store.paths import Document

Papers = dict[int, ResultPaper]
"""As they are shown, each under the page that its corrections go by."""


class Corrected(NamedTuple):
    page: int
    """That the paper goes by from now on."""
    log_length: int


def correct(
    document: Document, first_page: int | None, edit: PaperEdit, author: Author
) -> Corrected:
    """The paper that starts on that page, or else the main one, even before it has been read."""
    with _changing(document, author) as (log, papers):
        is_unread = first_page is None and not papers
        page, paper = (
            (log.corrections.main_page, None) if is_unread else _paper_at(papers, first_page)
        )
        if paper:
            _require_as_seen(edit, paper, papers, log)
        log.edit(page, paper, edit)
    return Corrected(page, len(log.corrections.log))


def approve(document: Document, corrected: Corrected, edit: PaperEdit, author: Author) -> None:
    """The rest of an edit, for which `correct` had to give up the lock."""
    with _changing(document, author) as (log, papers):
        page, paper = _paper_at(papers, corrected.page)
        if not (edit.values or edit.rows):
            _require_as_seen(edit, paper, papers, log)
        elif edit.seen != SeenPaper():
            require_untouched(paper, log.corrections.log[corrected.log_length :])
        log.approve(page, paper)


def set_starts(
    document: Document, starts: list[int] | None, seen: list[int] | None, author: Author
) -> None:
    """None leaves them to the rules again. `seen` are those that the person had before them."""
    with _changing(document, author) as (log, papers):
        if not papers:
            raise LiasseError("conflict.not-read")
        count = saved_page_count(document)
        if starts is not None and (min(starts, default=0) != 1 or max(starts) > count):
            raise LiasseError("bad-request.starts", count=count)
        # The papers follow a moment after the starts that a person gives.
        now = log.corrections.starts or _starts_of(papers)
        if seen not in (None, now):
            raise moved_boundaries(now, log.corrections.log)
        log.split(papers, starts and sorted(set(starts)))


def save_lessons(document: Document, lessons: dict[int, Lesson | None]) -> None:
    """Each by its paper's first page."""
    with _changing(document, Author()) as (log, papers):
        for page, paper in papers.items():
            if paper.first_page in lessons:
                log.keep_lesson(page, lessons[paper.first_page])


def mark_followed_up(document: Document) -> None:
    with document.folder.changing():
        corrections = read_corrections(document)
        if corrections and not corrections.is_followed_up:
            save_corrections(document, corrections.model_copy(update={"is_followed_up": True}))


def replace_extraction(document: Document, found: tuple[Result, Guidance] | None) -> None:
    """With what was found again after a change. Failing that, a worker will do it."""
    with document.folder.changing():
        stored = read_result(document.job)
        if stored is None:
            return
        if found and (found[0].job_id, found[1]) == (stored.job_id, guidance_for(document)):
            write_result(document.job, found[0])
            return
    extract_later([document])


@contextmanager
def _changing(document: Document, author: Author) -> Iterator[tuple[CorrectionLog, Papers]]:
    with document.folder.changing():
        state, _ = existing_state_under_lock(document, whole=True)
        corrections = read_corrections(document) or Corrections(values={})
        shown = state.result.papers if isinstance(state.result, Result) else ()
        papers = {paper.first_page: paper for paper in shown}
        if stored := shown and read_result(document.job):
            is_other = corrections.of_paper(UNKNOWN_PAGE).type == "other"
            if stored.papers or corrections.main_page != UNKNOWN_PAGE or is_other:
                corrections = corrections.with_main_page(main_paper(shown).first_page)
            else:  # It has yet to be split, and its first page may prove to be a covering mail.
                papers = {UNKNOWN_PAGE: shown[0]}
        log = CorrectionLog(corrections, author)
        yield log, papers
        if log.corrections != corrections:
            save_corrections(document, log.corrections)
            _record(document, author, log.corrections.log[len(corrections.log) :])


def _record(document: Document, author: Author, changes: list[Change]) -> None:
    """What only follows from a change, as the loss of an approval does, is not told apart."""
    if not changes:
        return

    def record(action: Action, **details: Unpack[history.Details]) -> None:
        history.record_under_lock(document.folder, author, action, document.hash, **details)

    page, last = changes[0].first_page, changes[-1]
    if changes[0].field == "starts":
        record("split")
    elif names := [each.field for each in changes if each.field != "review"]:
        record("corrected", page=page, fields=names)
    if last.field == "review" and last.new:
        record("approved" if last.new == "approved" else "queried", page=page)


def _require_as_seen(
    edit: PaperEdit, paper: ResultPaper, papers: Papers, log: CorrectionLog
) -> None:
    changes = log.corrections.log
    if edit.seen.pages not in (None, paper.pages):
        raise moved_boundaries(_starts_of(papers), changes)
    require_as_seen(edit.seen, paper, changes, edit.values, approves=edit.review == "approved")


def _starts_of(papers: Papers) -> list[int]:
    return [paper.first_page for paper in papers.values()]


def _paper_at(papers: Papers, first_page: int | None) -> tuple[int, ResultPaper]:
    first_page = first_page or main_paper([*papers.values()]).first_page
    for page, paper in papers.items():
        if paper.first_page == first_page:
            return page, paper
    raise LiasseError("not-found.paper")
