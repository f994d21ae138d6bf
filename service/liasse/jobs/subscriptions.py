"""Subscribing a folder to a feed, and unsubscribing it."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass

from liasse.errors import LiasseError
from liasse.intake.links import Link, validate_url
from liasse.jobs.handlers.feed import enqueue_poll
from liasse.jobs.handlers.fetch import cancel_downloads_of
from liasse.models.folder import FeedRecord
from liasse.queue.enqueue import remove_job
from liasse.store import folders
from liasse.store.callers import OFFICE, Caller
from liasse.store.feeds import poll_job, read_feed, save_feed
from liasse.store.paths import Folder, JobFiles
from liasse.store.workers import live_workers

_TICK_SECONDS = 0.05


@dataclass(frozen=True)
class Subscription:
    poll: JobFiles
    feed: FeedRecord
    is_new: bool


def subscribe(
    folder: Folder, address: str, *, create: bool = True, by: Caller = OFFICE
) -> Subscription:
    """Subscribing again polls it now."""
    link = Link(validate_url(address))
    poll = poll_job(folder, link.url)
    with folders.adding_to(folder, create=create, by=by):
        known = read_feed(poll)
        feed = known or FeedRecord(url=link.url, host=link.host)
        save_feed(poll, feed)
        enqueue_poll(poll, feed)
    return Subscription(poll, feed, is_new=known is None)


async def confirm(
    subscription: Subscription, seconds: float, is_awaited: Callable[[], bool] = lambda: True
) -> FeedRecord | None:
    """The feed as its poll left it, or None if none ends in time. A new one that fails is ended."""
    poll, deadline = subscription.poll, time.monotonic() + seconds
    if not seconds or not await asyncio.to_thread(live_workers, poll.folder.data):
        return None
    while poll.flag.exists():
        if time.monotonic() >= deadline or not is_awaited():
            return None
        await asyncio.sleep(_TICK_SECONDS)
    if (feed := await asyncio.to_thread(read_feed, poll)) is None:
        raise LiasseError("not-found.feed")
    if feed.last_polled == subscription.feed.last_polled:  # Its job was cancelled.
        return None
    if feed.last_error and subscription.is_new:
        await asyncio.to_thread(unsubscribe, poll.folder, feed.url)
    return feed


def unsubscribe(folder: Folder, address: str) -> None:
    """What has been downloaded stays."""
    url = validate_url(address)
    poll = poll_job(folder, url)
    with folder.changing():
        if not poll.feed.exists():
            raise LiasseError("not-found.feed")
        remove_job(poll, "unsubscribed")
        poll.feed.unlink()
    cancel_downloads_of(folder, url)
