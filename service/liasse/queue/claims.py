"""Owning a job. Everything that an owner writes goes through its claim."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

from liasse.errors import LiasseError, LockTimeoutError, is_storage_unavailable
from liasse.models.base import Model
from liasse.models.job import EXTRACT, READ, Flag, Job, JobOutput, Progress, new_job_id
from liasse.models.result import Result, ResultSummary
from liasse.queue.enqueue import remove_job
from liasse.queue.flags import disown, read_flag, remove_flag, write_flag
from liasse.store import locks, staging
from liasse.store.files import read_if_present, remove_tree, write_each_atomically
from liasse.store.jobs import has_input, read_job, read_progress
from liasse.store.outcomes import heading_of, outcome_of_flag, relabelled, write_error, write_result
from liasse.store.paths import JobFiles
from liasse.store.records import DamagedFileError, save_record, write_json

# How long a worker waits for a folder before it turns to the others.
_TAKING_SECONDS = 1.0


class JobWithdrawnError(Exception):
    """The job was cancelled, deleted or superseded, so its owner may write nothing more."""


def clear_finished(files: JobFiles, flag: Flag, reason: str) -> bool:
    """Do what is left of a job whose owner died after its outcome. False if it has none."""
    outcome = outcome_of_flag(files, flag)
    if isinstance(outcome, ResultSummary):
        staging.adopt(files.document)
    if outcome:
        remove_flag(files, reason)
    return outcome is not None


def withdraw_from_owner(files: JobFiles) -> None:
    """The job stays owed under a new id, with the pages read so far. The caller holds the lock.

    So its owner writes nothing more, even if the flag is taken away and comes back.
    """
    flag = read_flag(files) if locks.is_held(files.owner_lock) else None
    if flag is None or clear_finished(files, flag, "already-finished"):
        return
    job_id = new_job_id()
    write_flag(files, job_id, flag.kind, host=flag.host, reason="withdrawn")
    disown(files)
    if progress := read_progress(files, flag.job_id):
        fresh = {"job_id": job_id, "fruitless_attempts": 0, "not_before": 0}
        write_json(progress.model_copy(update=fresh), files.progress, durable=False)


class Claim:
    def __init__(self, files: JobFiles, flag: Flag, job: Job) -> None:
        self.files = files
        self.flag = flag
        self.job = job
        self.progress = read_progress(files, flag.job_id) or Progress(
            job_id=flag.job_id, replaces_result=files.result.exists()
        )
        self.before_outcome: Callable[[str], None] = lambda _: None
        """Given "done" or an error's code, it enqueues a job that follows."""
        self.outcome: str | None = None
        self._attempt_is_open = False
        self._flag_version: tuple[int, ...] | None = None
        self._lock = locks.acquire(files.owner_lock)

    @classmethod
    def take(cls, files: JobFiles) -> Self | None:
        """Own the job, unless it has an owner, has no input, is not due, or is no longer owed."""
        if not _is_due(files) or locks.is_held(files.owner_lock) or not has_input(files):
            return None
        with suppress(LockTimeoutError), files.folder.changing(timeout=_TAKING_SECONDS):
            flag, job = read_flag(files), read_job(files)
            if not (flag and job) or locks.is_held(files.owner_lock):
                return None
            if clear_finished(files, flag, "already-finished"):
                return None
            if job.job_id != flag.job_id:  # Someone else wrote this flag.
                job = job.model_copy(update={"job_id": flag.job_id})
                with suppress(DamagedFileError):
                    save_record(job, files.meta)
            is_anothers_work = files.work.exists() and not read_progress(files, flag.job_id)
            if is_anothers_work and job.kind != READ:
                remove_tree(files.work)
            elif is_anothers_work and flag.kind != EXTRACT:
                staging.discard_pages(files.document)
            return cls(files, flag, job)
        return None

    @property
    def kind(self) -> str:
        """A document's `.meta` always says `read`; its flag says if its saved pages will do."""
        return EXTRACT if (self.job.kind, self.flag.kind) == (READ, EXTRACT) else self.job.kind

    def is_withdrawn(self) -> bool:
        """Whether someone other than its owner has removed or replaced the job's flag."""
        return not self._flag_is_ours() and not self.outcome

    def _flag_is_ours(self, *, is_strict: bool = False) -> bool:
        try:
            stat = self.files.flag.stat()
        except FileNotFoundError:
            return False
        # Hundreds of owners ask several times a second, and a flag is rarely replaced.
        version = stat.st_ino, stat.st_size, stat.st_ctime_ns
        if version != self._flag_version or is_strict:
            flag = read_flag(self.files)
            self._flag_version = version if flag and flag.job_id == self.flag.job_id else None
        return self._flag_version is not None

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Hold the folder's lock, if the job is still wanted."""
        with self.files.folder.changing():
            if not self._flag_is_ours(is_strict=True):
                raise JobWithdrawnError
            yield

    def begin_attempt(self) -> None:
        """Counted at once, since a worker that dies cannot say so. The next one waits a little."""
        with self.writing():
            attempts = self.progress.fruitless_attempts + 1
            self._attempt_is_open = True
            due = time.time() + attempts
            self._record(fruitless_attempts=attempts, not_before=due, durable=self.kind == READ)

    def refund_attempt(self) -> None:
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

    def record_pages(self, *, done: int, count: int) -> None:
        with self.writing():
            self._record(pages_done=done, page_count=count)

    def save_pages(self, pages: dict[int, bytes]) -> None:
        with self.writing():
            write_each_atomically({self.page_path(number): pages[number] for number in pages})
            done = self.progress.pages_done + len(pages)
            self._record(fruitless_attempts=0, not_before=0, pages_done=done)
            self._attempt_is_open = False

    def saved_page(self, number: int) -> bytes | None:
        return read_if_present(self.page_path(number))

    def page_path(self, number: int) -> Path:
        return self.files.document.page(number, staged=self.progress.replaces_result)

    @contextmanager
    def finishing(self, outcome: str = "done") -> Iterator[None]:
        """For a job that leaves no file of its own: what the block writes is its outcome."""
        with self.writing():
            yield
            self.outcome = outcome
            remove_job(self.files, outcome)

    def finish(self, outcome: str = "done") -> None:
        with self.finishing(outcome):
            pass

    def save_output(self, output: Model) -> None:
        """End a job that is not about a document."""
        heading = dict(heading_of(self.files, self.job))
        self.save_result(JobOutput(**heading, kind=self.kind, **output.model_dump(mode="json")))

    def save_result(
        self, result: Result | JobOutput, *, only_if: Callable[[], bool] = lambda: True
    ) -> None:
        """`only_if` is asked under the lock. If it declines, the job goes on."""
        with self.writing():
            if only_if():
                # A result that cannot be written leaves the job owed: the worker then calls fail().
                self.before_outcome("done")
                job = read_job(self.files) or self.job  # It may have been renamed meanwhile.
                write_result(self.files, relabelled(result, self.files, job))
                self.files.error.unlink(missing_ok=True)
                if isinstance(result, Result):
                    staging.adopt(self.files.document)
                self._remove_flag("done")

    def fail(self, error: LiasseError) -> None:
        with self.writing():
            still_owed = False
            try:
                self.before_outcome(error.code)
                write_error(self.files, self.job, error)
            except OSError as problem:
                still_owed = is_storage_unavailable(problem)
                raise
            finally:
                if not still_owed:
                    self._remove_flag(error.code)
            if self.job.kind == READ:
                staging.discard(self.files.document)
            else:
                remove_tree(self.files.work)

    def release(self) -> None:
        """The lock's file goes with the flag: by now, its name may be another owner's."""
        os.close(self._lock)

    def _remove_flag(self, reason: str) -> None:
        self.outcome = reason
        remove_flag(self.files, reason)

    def _record(self, *, durable: bool = False, **changes: float) -> None:
        self.progress = self.progress.model_copy(update=changes)
        write_json(self.progress, self.files.progress, durable=durable)


def _is_due(files: JobFiles) -> bool:
    if files.is_analysis and files.document.job.flag.exists():
        return False
    progress = read_progress(files)
    if progress is None or progress.not_before <= time.time():
        return True
    flag = read_flag(files)
    return flag is not None and flag.job_id != progress.job_id
