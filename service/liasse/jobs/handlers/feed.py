"""Polling a feed, and enqueuing the download of each new entry."""

import asyncio
import time
from contextlib import suppress
from http import HTTPStatus

from liasse import clock
from liasse.errors import LiasseError, LockTimeoutError
from liasse.intake.links import Link, validate_url
from liasse.jobs.context import Context
from liasse.jobs.handlers import fetch
from liasse.jobs.kinds import JobKind, Periodic, RunningJob
from liasse.jobs.limits import download_limits
from liasse.models.base import Model
from liasse.models.folder import FeedRecord
from liasse.queue.claims import Claim
from liasse.queue.enqueue import remove_job, sync_jobs
from liasse.settings import Settings
from liasse.store import folders
from liasse.store.feeds import poll_job, poll_jobs, read_feed, save_feed
from liasse.store.paths import DataDir, Folder, JobFiles
from liasse.store.records import DamagedFileError

_LARGEST_FEED = 20 * 2**20
_ENTRIES_REMEMBERED = 10_000


class FeedArguments(Model):
    host: str


def subscribe(folder: Folder, address: str, *, create: bool = True) -> tuple[JobFiles, FeedRecord]:
    """Subscribing again polls it now."""
    link = Link(validate_url(address))
    poll = poll_job(folder, link.url)
    with folders.adding_to(folder, create=create):
        feed = read_feed(poll) or FeedRecord(url=link.url, host=link.host)
        save_feed(poll, feed)
        _enqueue_poll(poll, feed)
    return poll, feed


def unsubscribe(folder: Folder, address: str) -> None:
    poll = poll_job(folder, validate_url(address))
    with folder.changing():
        if not poll.feed.exists():
            raise LiasseError("not-found.feed")
        remove_job(poll, "unsubscribed")
        poll.feed.unlink()


def _enqueue_poll(poll: JobFiles, feed: FeedRecord) -> None:
    KIND.enqueue(poll, feed.title or feed.url, FeedArguments(host=feed.host))


def _enqueue_due_polls(data: DataDir, settings: Settings) -> None:
    def due_feed(poll: JobFiles) -> FeedRecord | None:
        feed = read_feed(poll)
        last = clock.epoch_seconds(feed.last_polled) if feed and feed.last_polled else 0
        is_due = time.time() - last >= settings.feed_interval and not poll.flag.exists()
        return feed if is_due else None

    for folder in data.folders():
        for poll in filter(due_feed, poll_jobs(folder)):
            # A damaged one is listed as an error, and a locked one is still due next time.
            with suppress(DamagedFileError, LockTimeoutError), folder.changing():
                if feed := due_feed(poll):
                    _enqueue_poll(poll, feed)


async def _poll(job: RunningJob[FeedArguments], context: Context) -> None:
    """A failure is the feed's last error, and waits for its next poll."""
    if (feed := read_feed(job.claim.files)) is None:
        return await asyncio.to_thread(job.claim.finish)
    feed = feed.model_copy(update={"last_polled": clock.timestamp(), "last_error": None})
    try:
        feed, links = await _download(feed, context)
    except LiasseError as error:
        feed, links = feed.model_copy(update={"last_error": error.problem()}), {}
    return await asyncio.to_thread(_save_poll, job.claim, feed, links)


async def _download(feed: FeedRecord, context: Context) -> tuple[FeedRecord, dict[str, Link]]:
    from liasse.intake.feeds import entries_of

    known = {"If-None-Match": feed.etag, "If-Modified-Since": feed.modified}
    conditions = {name: value for name, value in known.items() if value and value.isascii()}
    url, reply, content = await context.downloader.read(feed.url, _LARGEST_FEED, conditions)
    if reply.status_code == HTTPStatus.NOT_MODIFIED:
        return feed, {}
    header = reply.headers.get
    title, links = await asyncio.to_thread(
        entries_of, content, str(url), header("content-type", "")
    )
    changes = {"title": title, "etag": header("etag"), "modified": header("last-modified")}
    return feed.model_copy(update=changes), links


def _save_poll(claim: Claim, feed: FeedRecord, links: dict[str, Link]) -> None:
    # The downloads are owed before they are marked as seen, so a crash cannot lose one.
    known = set(feed.seen)
    fresh = (link for identity, link in links.items() if identity not in known)
    seen = list(dict.fromkeys([*links, *feed.seen]))[: max(len(links), _ENTRIES_REMEMBERED)]
    with claim.finishing():
        sync_jobs(list(fetch.enqueue_under_lock(claim.files.folder, fresh, feed=feed.url)))
        save_feed(claim.files, feed.model_copy(update={"seen": seen}))


KIND = JobKind(
    "feed",
    FeedArguments,
    _poll,
    download_limits,
    keeps_error=False,
    is_dropped_on_stop=True,
    periodic=Periodic(_enqueue_due_polls, lambda settings: min(30, settings.feed_interval)),
)
