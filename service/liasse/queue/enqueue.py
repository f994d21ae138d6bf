"""Adding and removing jobs whose whole input is their `.meta`. The caller holds the lock."""

from contextlib import suppress

from liasse import clock
from liasse.models.base import Model
from liasse.models.job import Job, new_job_id
from liasse.queue.flags import remove_flag, write_flag
from liasse.store.files import remove_tree, sync
from liasse.store.paths import JobFiles
from liasse.store.records import save_record


def enqueue(
    files: JobFiles, kind: str, name: str, arguments: Model, *, durable: bool = True
) -> None:
    """Unless it is owed already. Many are quicker if not `durable`, then given to `sync_jobs`."""
    if files.flag.exists() and files.meta.exists():
        return
    job_id = new_job_id()
    job = Job(
        file_name=name,
        timestamp=clock.timestamp(),
        job_id=job_id,
        kind=kind,
        stored_arguments=arguments.model_dump(mode="json"),
    )
    remove_tree(files.work)
    save_record(job, files.meta, durable=durable)
    write_flag(files, job_id, kind, host=job.target.host, reason=kind, durable=durable)
    files.error.unlink(missing_ok=True)


def sync_jobs(jobs: list[JobFiles]) -> None:
    """Needs no lock."""
    paths = [path for files in jobs for path in (files.meta, files.flag)]
    directories = {parent for path in paths for parent in path.parents[:2]}
    for path in [*paths, *directories]:
        with suppress(FileNotFoundError):  # Its job has ended already.
            sync(path)


def remove_job(files: JobFiles, reason: str) -> None:
    # The flag first: were we killed here, the job would show as interrupted, and not as pending.
    remove_flag(files, reason)
    remove_tree(files.work)
    for path in (files.result, files.error, files.meta):
        path.unlink(missing_ok=True)
