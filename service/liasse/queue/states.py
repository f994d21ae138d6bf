"""The state of one job, derived from its files. Nothing else records it."""

import time
from dataclasses import dataclass

from liasse.errors import LiasseError
from liasse.models.job import Flag, Job, Progress
from liasse.models.result import Pending
from liasse.queue.flags import read_flag
from liasse.store import locks
from liasse.store.jobs import has_input, read_job, read_progress
from liasse.store.outcomes import AnyOutcome, failure_of, outcome_of_flag, read_outcome
from liasse.store.paths import JobFiles
from liasse.store.records import damage_in


@dataclass(frozen=True)
class JobState:
    entry: Pending | AnyOutcome
    job: Job | None
    """None for a flag whose upload is missing."""


def job_state(files: JobFiles, *, whole: bool = False) -> JobState | None:
    """None if there is no such job. With `whole`, a document's result is a `Result`."""
    if not files.folder.exists():
        return None
    if state := _recorded_state(files, whole):
        return state
    # Finding nothing may only mean that we looked between two steps of a change.
    with files.folder.reading():
        return job_state_under_lock(files, whole=whole)


def job_state_under_lock(files: JobFiles, *, whole: bool = False) -> JobState | None:
    if state := _recorded_state(files, whole):
        return state
    if (job := read_job(files)) is None:
        return None
    damage = None if has_input(files) else next(damage_in((Job, files.meta)), None)
    failure = failure_of(files, job, damage or LiasseError("interrupted.job"))
    return JobState(failure.model_copy(update={"timestamp": job.timestamp}), job)


def _recorded_state(files: JobFiles, whole: bool) -> JobState | None:
    # The flag first: an outcome is written before its flag goes, so one of them is always seen.
    flag = read_flag(files)
    job = read_job(files)
    if flag:
        outcome = outcome_of_flag(files, flag, whole=whole) if job else None
        return JobState(outcome or _pending(files, flag, job), job)
    outcome = read_outcome(files, job.job_id, whole=whole) if job else None
    return JobState(outcome, job) if outcome else None


def _pending(files: JobFiles, flag: Flag, job: Job | None) -> Pending:
    progress = read_progress(files, flag.job_id) or Progress(job_id=flag.job_id)
    is_running = job is not None and locks.is_held(files.owner_lock)
    is_waiting = job is None or progress.not_before > time.time()
    return Pending(
        **dict(flag),
        file_name=job.file_name if job else None,
        stage="running" if is_running else "waiting" if is_waiting else "queued",
        pages_done=progress.pages_done,
        page_count=progress.page_count,
    )
