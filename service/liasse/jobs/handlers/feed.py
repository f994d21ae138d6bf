"""Polling a feed, and enqueuing the download of each new entry."""

import asyncio
import time
from contextlib import suppress
from http import HTTPStatus

from liasse import clock
from liasse.errors import LiasseError, LockTimeoutError
from liasse.intake.links import Link
from liasse.jobs.context import Context
from liasse.jobs.handlers import fetch
from liasse.jobs.kinds import JobKind, Periodic, RunningJob
from liasse.jobs.limits import download_limits
from liasse.models.base import Model
from liasse.models.folder import FeedEntry, FeedRecord
from liasse.queue.claims import Claim
from liasse.settings import Settings
from liasse.store.feeds import poll_jobs, read_feed, save_feed
from liasse.store.paths import DataDir, JobFiles
from liasse.store.records import DamagedFileError

_LARGEST_FEED = 20 * 2**20
_ENTRIES_REMEMBERED = 10_000


class FeedArguments(Model):
    host: str


def enqueue_poll(poll: JobFiles, feed: FeedRecord) -> None:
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
                    enqueue_poll(poll, feed)


async def _poll(job: RunningJob[FeedArguments], context: Context) -> None:
    """A failure is the feed's last error, and waits for its next poll."""
    if (feed := read_feed(job.claim.files)) is None:
        return await asyncio.to_thread(job.claim.finish)
    feed = feed.model_copy(update={"last_polled": clock.timestamp(), "last_error": None})
    try:
        feed, links = await _download(feed, context)
    except LiasseError as error:
        feed, links = feed.model_copy(update={"last_error": error.problem()}), {}
    async with context.filling_queue:
        return await asyncio.to_thread(_save_poll, job.claim, _with_entries(feed, links), context)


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


def _with_entries(feed: FeedRecord, links: dict[str, Link]) -> FeedRecord:
    known = set(feed.seen)
    fresh = (
        FeedEntry(url=link.url, title=link.id) for key, link in links.items() if key not in known
    )
    seen = list(dict.fromkeys([*links, *feed.seen]))[: max(len(links), _ENTRIES_REMEMBERED)]
    return feed.model_copy(update={"seen": seen, "waiting": [*feed.waiting, *fresh]})


def _save_poll(claim: Claim, feed: FeedRecord, context: Context) -> None:
    # The downloads are owed before they are marked as seen, so a crash cannot lose one.
    if feed.waiting:
        others = context.backlog.count() - 1  # This poll's own flag is about to go.
        room = max(0, context.settings.max_queue - others)
        links = [Link(entry.url, entry.title) for entry in feed.waiting[:room]]
        fetch.enqueue_entries(claim, links, feed.url)
        feed = feed.model_copy(update={"waiting": feed.waiting[room:]})
    with claim.finishing():
        save_feed(claim.files, feed)


KIND = JobKind(
    "feed",
    FeedArguments,
    _poll,
    download_limits,
    keeps_error=False,
    is_dropped_on_stop=True,
    periodic=Periodic(_enqueue_due_polls, lambda settings: min(30, settings.feed_interval)),
)
