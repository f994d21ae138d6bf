"""Owning a job. Everything that an owner writes goes through its claim."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

from liasse.errors import LiasseError, is_disk_full
from liasse.store import locks
from liasse.store.files import read_if_present, remove_tree, write_whole
from liasse.store.flags import remove_flag
from liasse.store.layout import Document
from liasse.store.outcomes import outcome_of_flag, write_error, write_result
from liasse.store.records import (
    Flag,
    Json,
    Progress,
    Request,
    read_flag,
    read_progress,
    read_request,
)


class JobWithdrawnError(Exception):
    """The job was cancelled, deleted or superseded, so its owner may write nothing more."""


class Claim:
    def __init__(self, document: Document, flag: Flag, request: Request) -> None:
        self.document = document
        self.flag = flag
        self.request = request
        self.progress = read_progress(document, flag.job_id)
        self._ending = False
        self._lock = locks.acquire(document.owner_lock)

    @classmethod
    def take(cls, document: Document) -> Self | None:
        """Own the document's job, unless it has an owner, has no input, or is no longer owed."""
        if locks.is_held(document.owner_lock) or document.stored_format() is None:
            return None
        with document.folder.changing():
            flag, request = read_flag(document), read_request(document)
            if not (flag and request and document.stored_format()) or locks.is_held(
                document.owner_lock
            ):
                return None
            if outcome_of_flag(document, flag):
                remove_flag(document, "already-finished")
                return None
            if request.job_id != flag.job_id:  # Someone else wrote this flag.
                request = request.model_copy(update={"job_id": flag.job_id})
                request.save(document.request)
            if Progress.load(document.progress) != read_progress(document, flag.job_id):
                remove_tree(document.work)  # These pages are another job's.
            return cls(document, flag, request)

    def is_withdrawn(self) -> bool:
        """Whether someone other than its owner has removed or replaced the job's flag."""
        return not self._flag_is_ours() and not self._ending

    def _flag_is_ours(self) -> bool:
        flag = read_flag(self.document)
        return flag is not None and flag.job_id == self.flag.job_id

    def count_attempt(self, change: int) -> None:
        with self._writing():
            attempts = max(0, self.progress.fruitless_attempts + change)
            self._record(fruitless_attempts=attempts, durable=True)

    def record_pages(self, *, done: int, count: int) -> None:
        with self._writing():
            self._record(pages_done=done, page_count=count)

    def save_pages(self, pages: dict[int, bytes]) -> None:
        with self._writing():
            for number, content in pages.items():
                write_whole(self.document.page(number), content)
            self._record(fruitless_attempts=0, pages_done=self.progress.pages_done + len(pages))

    def saved_page(self, number: int) -> bytes | None:
        return read_if_present(self.document.page(number))

    def succeed(self, findings: Json) -> None:
        with self._writing():
            # A result that cannot be written leaves the job owed: the worker then calls fail().
            write_result(self.document, self.request, findings)
            self._remove_flag("done")

    def fail(self, error: LiasseError) -> None:
        with self._writing():
            still_owed = False
            try:
                write_error(self.document, self.request, error)
            except OSError as problem:
                still_owed = is_disk_full(problem)
                raise
            finally:
                if not still_owed:
                    self._remove_flag(error.code)
            remove_tree(self.document.work)

    def release(self) -> None:
        self.document.owner_lock.unlink(missing_ok=True)
        os.close(self._lock)

    def _remove_flag(self, reason: str) -> None:
        self._ending = True
        remove_flag(self.document, reason)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with self.document.folder.changing():
            if not self._flag_is_ours():
                raise JobWithdrawnError
            yield

    def _record(self, *, durable: bool = False, **changes: int) -> None:
        self.progress = self.progress.model_copy(update=changes)
        self.progress.save(self.document.progress, durable=durable)
