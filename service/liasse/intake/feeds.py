"""The entries of an RSS or Atom feed."""

import hashlib
import io
from contextlib import suppress
from typing import NamedTuple
from xml.sax import SAXException

import feedparser

from liasse.errors import LiasseError
from liasse.intake.links import Link, validate_url
from liasse.store.incoming import printable


class Entries(NamedTuple):
    title: str | None
    links: dict[str, Link]
    """By a short hash of each entry's identity."""


def entries_of(content: bytes, url: str, content_type: str) -> Entries:
    headers = {"content-location": url, "content-type": content_type}
    # As a file: given bytes, feedparser would take them for a path or a URL.
    feed = feedparser.parse(io.BytesIO(content), response_headers=headers, sanitize_html=False)
    if not feed.entries and (not feed.get("version") or _is_malformed(feed)):
        raise LiasseError("not-a-feed.content")
    links = {}
    for entry in feed.entries:
        enclosed = (each.get("href") for each in entry.get("enclosures", ()))
        address = entry.get("link") or next(enclosed, None) or ""
        with suppress(LiasseError):
            identity = hashlib.sha256((entry.get("id") or address).encode()).hexdigest()[:16]
            links[identity] = Link(
                validate_url(address), printable(entry.get("title", ""))[:200] or None
            )
    return Entries(printable(feed.feed.get("title", ""))[:200] or None, links)


def _is_malformed(feed: feedparser.FeedParserDict) -> bool:
    return isinstance(feed.get("bozo_exception"), SAXException)
