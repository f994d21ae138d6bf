"""A folder's feeds. Each poll is a job, in the place that the feed's id names."""

import hashlib
import time
from collections.abc import Iterator

from pydantic import Field

from liasse import clock
from liasse.errors import LiasseError
from liasse.store import errands
from liasse.store.files import names_in
from liasse.store.paths import HASH_PATTERN, DataDir, Document, Folder
from liasse.store.records import Json, Record


class Feed(Record):
    url: str
    host: str
    title: str | None = None
    etag: str | None = None
    modified: str | None = None
    last_polled: str | None = None
    last_error: dict[str, str] | None = None
    seen: list[str] = Field(default_factory=list)
    """Short hashes of the entries already fetched, the latest first."""


def place_of(folder: Folder, url: str) -> Document:
    return folder.document(hashlib.sha256(f"feed {url}".encode()).hexdigest())


def load(place: Document) -> Feed | None:
    return Feed.load(place.folder.feeds / place.hash)


def save(place: Document, feed: Feed) -> None:
    feed.save(place.folder.feeds / place.hash)


def _places(folder: Folder) -> Iterator[Document]:
    return map(folder.document, filter(HASH_PATTERN.fullmatch, names_in(folder.feeds)))


def entry(place: Document, feed: Feed) -> Json:
    return {"id": place.hash} | feed.model_dump(
        include={"url", "title", "last_polled", "last_error"}
    )


def entries(folder: Folder) -> list[Json]:
    found = [entry(place, feed) for place in _places(folder) if (feed := load(place))]
    return sorted(found, key=lambda each: each["url"])


def subscribe(folder: Folder, url: str, host: str) -> Json:
    """Subscribing again polls it now."""
    place = place_of(folder, url)
    with folder.changing():
        save(place, feed := load(place) or Feed(url=url, host=host))
        _owe_poll(place, feed)
    return entry(place, feed)


def unsubscribe(place: Document) -> None:
    with place.folder.changing():
        if not (path := place.folder.feeds / place.hash).exists():
            raise LiasseError("not-found", "This folder has no such feed. List its feeds.")
        errands.erase(place, "unsubscribed")
        path.unlink()


def owe_due_polls(data: DataDir, interval: float) -> None:
    def due(place: Document) -> Feed | None:
        feed = load(place)
        last = clock.epoch_seconds(feed.last_polled) if feed and feed.last_polled else 0
        return feed if time.time() - last >= interval and not place.flag.exists() else None

    for folder in data.folders():
        for place in filter(due, _places(folder)):
            with folder.changing():
                if feed := due(place):
                    _owe_poll(place, feed)


def _owe_poll(place: Document, feed: Feed) -> None:
    errands.owe(place, "feed", feed.title or feed.url, {"host": feed.host})
