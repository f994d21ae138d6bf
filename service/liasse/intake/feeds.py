"""The entries of an RSS or Atom feed."""

import hashlib
import io
from contextlib import suppress
from html import unescape
from typing import NamedTuple
from urllib.parse import urljoin
from xml.sax import SAXException

import feedparser
from w3lib.html import remove_tags, remove_tags_with_content

from liasse.errors import LiasseError
from liasse.intake.links import Link, validate_url
from liasse.store.incoming import printable

_LONGEST_MARKUP = 5000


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
        for position, address in enumerate(_addresses(entry, content)):
            name = (entry.get("id") or address) + (address if position else "")
            with suppress(LiasseError, ValueError):
                link = Link(validate_url(urljoin(url, address)), _title(entry))
                links[hashlib.sha256(name.encode()).hexdigest()[:16]] = link
    return Entries(_title(feed.feed), links)


def _addresses(entry: feedparser.FeedParserDict, content: bytes) -> list[str]:
    """The entry's page, then the documents that it links to or encloses."""
    links = [each for each in entry.get("links", ()) if each.get("href")]
    page = entry.get("link", "")
    # feedparser takes any id for a link, and completes it with the feed's address.
    is_a_bare_id = entry.get("guidislink") and page.encode() not in content.replace(b"&amp;", b"&")
    is_linked = any(each.href == page for each in links)
    pages = [page] if is_linked or (page.startswith("http") and not is_a_bare_id) else []
    # Beside a page, a picture only illustrates it.
    unwanted = ("audio/", "video/", *(["image/"] if pages else []))
    files = (
        each.href
        for each in links
        if (each.rel == "enclosure" or (each.rel == "alternate" and "html" not in each.type))
        and not each.get("type", "").startswith(unwanted)
    )
    return list(dict.fromkeys([*pages, *files]))


def _title(holder: feedparser.FeedParserDict) -> str | None:
    title = holder.get("title", "")[:_LONGEST_MARKUP]
    if "html" in holder.get("title_detail", {}).get("type", ""):
        title = unescape(remove_tags(remove_tags_with_content(title, ("script", "style"))))
    return printable(" ".join(title.split()))[:200] or None


def _is_malformed(feed: feedparser.FeedParserDict) -> bool:
    return isinstance(feed.get("bozo_exception"), SAXException)
