"""Carrying out a person's change: recording it, and doing what it asks of the saved pages."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, replace

from starlette.concurrency import run_in_threadpool

from liasse.api.service import Service
from liasse.api.threads import run_for_folder
from liasse.documents import corrections
from liasse.documents.edits import PaperEdit
from liasse.documents.learning import followers
from liasse.documents.states import existing_state
from liasse.documents.submit import extract_later
from liasse.errors import LiasseError
from liasse.jobs import request_tasks
from liasse.jobs.pool.local import Answer, Arguments
from liasse.models.fields import DOCUMENT_TYPE
from liasse.models.history import Author
from liasse.models.lessons import Lesson
from liasse.models.papers import PaperSummary
from liasse.store.guidance import lessons_for, not_followed_up
from liasse.store.paths import Document

log = logging.getLogger(__name__)


async def resume_changes(service: Service) -> None:
    """Finish those that were recorded by a server that then died."""
    for folder in await run_in_threadpool(service.data.folders):
        try:
            for document in await run_in_threadpool(not_followed_up, folder):
                await Reviewer(service, document, Author()).resume()
        except (LiasseError, OSError) as error:
            log.warning("changes not resumed folder=%s %r", folder.hash, error)


@dataclass(frozen=True)
class Reviewer:
    service: Service
    document: Document
    author: Author

    async def correct(self, paper: PaperSummary | None, edit: PaperEdit) -> None:
        """With no paper, it is the main one of a document that has yet to be read."""
        if paper is None:
            await self._in_thread(corrections.correct, self.document, None, edit, self.author)
            return
        edit = await self._placed(paper, edit)
        before = await self._in_thread(lessons_for, self.document.folder)
        corrected = await self._in_thread(
            corrections.correct, self.document, paper.first_page, edit, self.author
        )
        # What lies under an approval has not been kept up to date, and may now show again.
        if DOCUMENT_TYPE in edit.values or paper.review == "approved":
            await self._extract_again()
        if edit.review == "approved":
            await self._in_thread(corrections.approve, self.document, corrected, edit, self.author)
        await self._teach(before, corrected.page or None)

    async def split(self, starts: list[int] | None, seen: list[int] | None) -> None:
        before = await self._in_thread(lessons_for, self.document.folder)
        await self._in_thread(corrections.set_starts, self.document, starts, seen, self.author)
        await self._extract_again()
        await self._teach(before)

    async def resume(self) -> None:
        """What the lessons were before the change is not known, so all count as new."""
        if (await self._in_thread(existing_state, self.document)).result:
            await self._extract_again()
            await self._teach([])

    async def _teach(self, before: list[Lesson], first_page: int | None = None) -> None:
        """From the paper that starts there, or from all. Its own document follows at once."""
        document = self.document
        result = (await self._in_thread(existing_state, document)).result
        shown = result.papers if result else ()
        papers = [each for each in shown if first_page in {None, each.first_page}]
        checked = [each for each in papers if each.corrected_at]
        taught = (
            await self._on_pages(request_tasks.lessons_of, document, checked) if checked else None
        )
        lessons = dict.fromkeys(each.first_page for each in papers) | (taught or {})
        await self._in_thread(corrections.save_lessons, document, lessons)
        teacher = (document, first_page or 1)
        following = await self._in_thread(followers, document.folder, before, teacher)
        await self._in_thread(extract_later, [each for each in following if each != document])
        if document in following:
            await self._extract_again()
        await self._in_thread(corrections.mark_followed_up, document)

    async def _placed(self, paper: PaperSummary, edit: PaperEdit) -> PaperEdit:
        sought = {
            name: value
            for name, value in edit.values.items()
            if value and name != DOCUMENT_TYPE and name not in edit.places
        }
        if not sought:
            return edit
        found = await self._on_pages(request_tasks.place_values, self.document, paper, sought)
        return replace(edit, places=edit.places | (found or {}))

    async def _extract_again(self) -> None:
        spacy_model = self.service.settings.spacy_model
        found = await self._on_pages(request_tasks.extract_again, self.document, spacy_model)
        await self._in_thread(corrections.replace_extraction, self.document, found)

    async def _in_thread(
        self, function: Callable[[*Arguments], Answer], *arguments: *Arguments
    ) -> Answer:
        return await run_for_folder(self.document.folder.hash, function, *arguments)

    async def _on_pages(
        self, task: Callable[[*Arguments], Answer], *arguments: *Arguments
    ) -> Answer | None:
        """A change is kept even if its pages cannot be looked at."""
        try:
            return await self.service.page_pool.run(task, *arguments, urgent=True)
        except LiasseError as error:
            log.warning("%s failed %s code=%s", task.__name__, self.document, error.code)
        except Exception:
            log.exception("%s failed %s", task.__name__, self.document)
        return None
