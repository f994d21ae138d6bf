"""A job's `.meta`, and its progress."""

from contextlib import suppress

from liasse import clock
from liasse.models.job import READ, Job, Progress
from liasse.models.result import ResultSummary
from liasse.store.files import read_if_present
from liasse.store.outcomes import read_result
from liasse.store.paths import JobFiles
from liasse.store.records import load_unless_damaged, parse


def read_job(files: JobFiles) -> Job | None:
    """An original whose `.meta` is missing or damaged is still a document."""
    return load_unless_damaged(Job, files.meta) or _stand_in(files)


def _stand_in(files: JobFiles) -> Job | None:
    """From its result if it has one, and otherwise named after its file."""
    original = None if files.is_analysis else files.document.stored_original()
    path = original or files.meta
    with suppress(FileNotFoundError):
        job = Job(file_name=path.name, timestamp=clock.timestamp(path.stat().st_mtime))
        if isinstance(result := read_result(files), ResultSummary):
            known = {"file_name": result.file_name, "options": result.options}
            return job.model_copy(update=known | {"stored_arguments": result.origin.model_dump()})
        return job
    return None


def has_input(files: JobFiles) -> bool:
    job = load_unless_damaged(Job, files.meta)
    if job and job.kind != READ:
        return True
    return not files.is_analysis and files.document.stored_format() is not None


def read_progress(files: JobFiles, job_id: str | None = None) -> Progress | None:
    """That job's, or any job's if none is named."""
    progress = parse(Progress, read_if_present(files.progress))
    return progress if progress and job_id in {None, progress.job_id} else None
