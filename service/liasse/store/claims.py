"""Owning a job. Everything that an owner writes goes through its claim."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Self

from liasse.errors import LiasseError, is_disk_full
from liasse.store import errands, locks
from liasse.store.files import read_if_present, remove_tree, write_atomically
from liasse.store.flags import remove_flag
from liasse.store.outcomes import outcome_of_flag, write_error, write_result
from liasse.store.paths import Document
from liasse.store.records import (
    Flag,
    Json,
    Progress,
    Request,
    has_input,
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
        self.before_outcome: Callable[[str], None] = lambda _: None
        """Given "done" or an error's code, it raises the flag of a job that follows."""
        self.outcome: str | None = None
        self.page_seconds: list[float] = []
        self.has_left_host = False
        self._attempt_is_open = False
        self._flag_version: tuple[int, ...] | None = None
        self._lock = locks.acquire(document.owner_lock)

    @classmethod
    def take(cls, document: Document) -> Self | None:
        """Own the job, unless it has an owner, has no input, is not due, or is no longer owed."""
        progress = Progress.load(document.progress) if document.work.exists() else None
        is_early = progress is not None and progress.not_before > time.time()
        awaits_reading = document != document.subject and document.subject.flag.exists()
        if (
            is_early
            or awaits_reading
            or locks.is_held(document.owner_lock)
            or not has_input(document)
        ):
            return None
        with document.folder.changing():
            flag, request = read_flag(document), read_request(document)
            if not (flag and request) or locks.is_held(document.owner_lock):
                return None
            if outcome_of_flag(document, flag):
                remove_flag(document, "already-finished")
                return None
            if request.job_id != flag.job_id:  # Someone else wrote this flag.
                request = request.model_copy(update={"job_id": flag.job_id})
                request.save(document.request)
            progress = Progress.load(document.progress)
            if document.work.exists() and (progress is None or progress.job_id != flag.job_id):
                remove_tree(document.work)  # These pages are another job's.
            return cls(document, flag, request)

    def is_withdrawn(self) -> bool:
        """Whether someone other than its owner has removed or replaced the job's flag."""
        return not self._flag_is_ours() and not self.outcome

    def _flag_is_ours(self, *, is_strict: bool = False) -> bool:
        try:
            stat = self.document.flag.stat()
        except FileNotFoundError:
            return False
        # Hundreds of owners ask several times a second, and a flag is rarely replaced.
        version = stat.st_ino, stat.st_size, stat.st_ctime_ns
        if version != self._flag_version or is_strict:
            flag = read_flag(self.document)
            self._flag_version = version if flag and flag.job_id == self.flag.job_id else None
        return self._flag_version is not None

    def begin_attempt(self) -> None:
        """Counted at once, since a worker that dies cannot say so. The next one waits a little."""
        with self.writing():
            attempts = self.progress.fruitless_attempts + 1
            self._attempt_is_open = True
            due = time.time() + attempts
            self._record(
                fruitless_attempts=attempts, not_before=due, durable=self.request.kind == "read"
            )

    def return_attempt(self) -> None:
        if self._attempt_is_open and not self.outcome:
            with self.writing():
                attempts = max(0, self.progress.fruitless_attempts - 1)
                self._record(fruitless_attempts=attempts, not_before=0, durable=True)

    def postpone(self, seconds: float) -> None:
        with self.writing():
            self._attempt_is_open = False
            times = self.progress.postponements + 1
            due = time.time() + seconds
            self._record(postponements=times, not_before=due, fruitless_attempts=0, durable=True)

    @contextmanager
    def concluding(self, outcome: str = "done") -> Iterator[None]:
        """For a job that leaves no result of its own: what the block writes is its outcome."""
        with self.writing():
            yield
            self.outcome = outcome
            errands.erase(self.document, outcome)

    def conclude(self, outcome: str = "done") -> None:
        with self.concluding(outcome):
            pass

    def record_pages(self, *, done: int, count: int) -> None:
        with self.writing():
            self._record(pages_done=done, page_count=count)

    def save_pages(self, pages: dict[int, bytes]) -> None:
        with self.writing():
            for number, content in pages.items():
                write_atomically(self.document.page(number), content)
            done = self.progress.pages_done + len(pages)
            self._record(fruitless_attempts=0, not_before=0, pages_done=done)
            self._attempt_is_open = False

    def saved_page(self, number: int) -> bytes | None:
        return read_if_present(self.document.page(number))

    def succeed(self, findings: Json) -> None:
        with self.writing():
            # A result that cannot be written leaves the job owed: the worker then calls fail().
            self.before_outcome("done")
            write_result(self.document, self.request, findings)
            self._remove_flag("done")

    def fail(self, error: LiasseError) -> None:
        with self.writing():
            still_owed = False
            try:
                self.before_outcome(error.code)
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
        self.outcome = reason
        remove_flag(self.document, reason)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Hold the folder's lock, if the job is still wanted."""
        with self.document.folder.changing():
            if not self._flag_is_ours(is_strict=True):
                raise JobWithdrawnError
            yield

    def _record(self, *, durable: bool = False, **changes: float) -> None:
        self.progress = self.progress.model_copy(update=changes)
        self.progress.save(self.document.progress, durable=durable)
