"""Downloading a URL into a folder."""

import asyncio
import hashlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

from liasse.documents.binning import sending
from liasse.documents.submit import ReadOptions, UploadedFile, submit_under_lock
from liasse.intake.links import Link
from liasse.jobs.context import Context
from liasse.jobs.kinds import JobKind, RunningJob
from liasse.jobs.limits import NETWORK, download_limits
from liasse.models.base import Model, Omittable
from liasse.models.history import COMMAND_LINE, Author
from liasse.models.job import Origin
from liasse.queue.claims import Claim
from liasse.queue.enqueue import remove_job, sync_jobs
from liasse.store import folders, history
from liasse.store.callers import OFFICE, Caller
from liasse.store.incoming import IncomingFile
from liasse.store.jobs import read_job
from liasse.store.paths import Folder, JobFiles
from liasse.store.records import DamagedFileError, save_record, write_json

if TYPE_CHECKING:
    import httpx2

_AT_A_TIME = 100
_LONGEST_CONTENT_TYPE = 200

Item = TypeVar("Item")


class CommandLine(Model):
    """Whoever runs `liasse fetch` may reach private hosts, and may add delays."""

    delays: dict[str, float]


class FetchArguments(Model):
    url: str
    id: str | None = None
    host: str
    feed: Omittable[str] = None
    command_line: Omittable[CommandLine] = None
    is_shared: Omittable[bool] = None
    """A person or another feed has asked for it too, so it outlasts its feed's subscription."""


class DownloadReport(Model):
    file_hash: str
    size: int


def enqueue_downloads(
    folder: Folder,
    links: list[Link],
    command_line: CommandLine | None = None,
    *,
    create: bool = True,
    by: Caller = OFFICE,
) -> dict[JobFiles, Link]:
    jobs: dict[JobFiles, Link] = {}
    for batch in _batches(links):
        with folders.adding_to(folder, create=create and not jobs, by=by):
            jobs |= _enqueue_under_lock(folder, batch, command_line=command_line)
    sync_jobs(list(jobs))
    return jobs


def enqueue_entries(poll: Claim, links: list[Link], feed: str) -> None:
    jobs: dict[JobFiles, Link] = {}
    for batch in _batches(links):
        with poll.writing():
            jobs |= _enqueue_under_lock(poll.files.folder, batch, feed=feed)
    sync_jobs(list(jobs))


def cancel_downloads_of(folder: Folder, feed: str) -> None:
    for batch in _batches(folder.flagged()):
        with folder.changing():
            for files in batch:
                owed = _owed_download(files)
                if owed and owed.feed == feed and not owed.is_shared:
                    remove_job(files, "unsubscribed")


def _batches(items: list[Item]) -> Iterator[list[Item]]:
    """For one hold of the folder's lock each, so that polls and workers get it too."""
    return (items[first : first + _AT_A_TIME] for first in range(0, len(items), _AT_A_TIME))


def _owed_download(files: JobFiles) -> FetchArguments | None:
    job = read_job(files) if files.flag.exists() else None
    return job.arguments(FetchArguments) if job and job.kind == KIND.name else None


def _share_if_anothers(files: JobFiles, feed: str | None) -> None:
    owed = _owed_download(files)
    if owed and owed.feed not in {None, feed} and (job := read_job(files)):
        shared = owed.model_copy(update={"is_shared": True}).model_dump(mode="json")
        save_record(job.model_copy(update={"stored_arguments": shared}), files.meta)


def _enqueue_under_lock(
    folder: Folder,
    links: Iterable[Link],
    *,
    feed: str | None = None,
    command_line: CommandLine | None = None,
) -> dict[JobFiles, Link]:
    """The caller passes the jobs to `sync_jobs`."""
    jobs: dict[JobFiles, Link] = {}
    for link in links:
        files = JobFiles(folder, hashlib.sha256(f"url {link.url}".encode()).hexdigest())
        arguments = FetchArguments(
            url=link.url, id=link.id, host=link.host, feed=feed, command_line=command_line
        )
        with suppress(DamagedFileError):  # It is listed as this download's error.
            _share_if_anothers(files, feed)
            KIND.enqueue(files, link.url, arguments, durable=False)
        jobs.setdefault(files, link)
    return jobs


async def _fetch(job: RunningJob[FetchArguments], context: Context) -> None:
    arguments, downloader = job.arguments, context.downloader
    if arguments.feed:
        downloader = replace(downloader, permission=context.robots.permission)
    if arguments.command_line:
        delays = {**downloader.delays, **arguments.command_line.delays}
        downloader = replace(downloader, allow_hosts=None, delays=delays)
    with IncomingFile(context.data, context.settings.max_upload_bytes) as incoming:
        url, reply = await downloader.get(arguments.url, incoming.write)
        job.limits = [NETWORK]  # The host is free for the next download.
        origin = Origin(
            kind="feed" if arguments.feed else "url",
            url=arguments.url,
            final_url=str(url),
            id=arguments.id,
            feed=arguments.feed,
            content_type=reply.headers.get("content-type", "")[:_LONGEST_CONTENT_TYPE],
        )
        async with context.storing:
            await asyncio.to_thread(_store, job, incoming, url, reply, origin)


def _store(
    job: RunningJob[FetchArguments],
    incoming: IncomingFile,
    url: "httpx2.URL",
    reply: "httpx2.Response",
    origin: Origin,
) -> None:
    from liasse.intake.naming import download_name

    name = (job.arguments.id or download_name(url, reply, incoming.path)).replace("/", "∕")
    upload, files = UploadedFile.of(incoming, name, origin), job.claim.files
    author = COMMAND_LINE if job.arguments.command_line else Author(via="download")
    with sending(files.folder.document(incoming.hash), author), job.claim.finishing():
        document, _ = submit_under_lock(files.folder, upload, ReadOptions())
        history.record_under_lock(files.folder, author, "added", document.hash)
        if job.arguments.command_line:
            report = DownloadReport(file_hash=document.hash, size=incoming.size)
            write_json(report, files.download_report, durable=False)


KIND = JobKind(
    "fetch",
    FetchArguments,
    _fetch,
    download_limits,
    counts_attempt_at_start=False,  # It only streams to disk, which kills no worker.
    is_dropped_on_stop=True,  # It costs little to begin again, and may be waiting for its host.
    calls_webhook=True,
)
