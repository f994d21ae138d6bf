"""A folder's feeds. Each is stored under the name of the job that polls it."""

import hashlib
from collections.abc import Iterator

from liasse.models.folder import FeedRecord
from liasse.store.files import names_in
from liasse.store.paths import HASH_PATTERN, Folder, JobFiles
from liasse.store.records import load_unless_damaged, save_record


def poll_job(folder: Folder, url: str) -> JobFiles:
    return JobFiles(folder, hashlib.sha256(f"feed {url}".encode()).hexdigest())


def read_feed(poll: JobFiles) -> FeedRecord | None:
    return load_unless_damaged(FeedRecord, poll.feed)


def save_feed(poll: JobFiles, feed: FeedRecord) -> None:
    save_record(feed, poll.feed)


def poll_jobs(folder: Folder) -> Iterator[JobFiles]:
    names = filter(HASH_PATTERN.fullmatch, names_in(folder.feeds))
    return (JobFiles(folder, name) for name in names)


def feeds_of(folder: Folder) -> list[tuple[JobFiles, FeedRecord]]:
    found = [(poll, feed) for poll in poll_jobs(folder) if (feed := read_feed(poll))]
    return sorted(found, key=lambda pair: pair[1].url)
