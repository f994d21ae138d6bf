"""URLs as people give them, alone or in a list, and the jobs that fetch them."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import httpx2

from liasse.errors import LiasseError, bad_request
from liasse.store import errands
from liasse.store.paths import Document, Folder
from liasse.store.records import Json

_LONGEST_URL = 4000
_AT_A_TIME = 100
_LINE = re.compile(
    r"(?:(?P<id>[^:]{1,200}?)\s*:\s*(?=[a-z]+://))??(?P<url>[a-z]+://.*?)(?:\s+#.*)?", re.IGNORECASE
)


class Link(NamedTuple):
    url: str
    id: str | None = None

    @property
    def host(self) -> str:
        return httpx2.URL(self.url).netloc.decode()


def validate_url(written: str) -> str:
    try:
        url = httpx2.URL(written.strip())
        is_sound = url.scheme in {"http", "https"} and 0 < (url.port or 1) < 2**16
        is_sound = is_sound and bool(re.fullmatch(r"[\w.:-]{1,253}", url.raw_host.decode()))
    except (httpx2.InvalidURL, UnicodeError):
        is_sound = False
    if not is_sound or len(written) > _LONGEST_URL:
        raise bad_request(
            "This is not a web address. Give one that starts with https:// or http://."
        )
    if url.userinfo:
        raise bad_request("A password in a URL would be stored and shown. Give one without.")
    return str(url.copy_with(fragment=None))


def parse_list(lines: list[str]) -> Iterator[tuple[int, Link | LiasseError]]:
    """Each `id:url` or bare URL with its line's number, without blank lines and comments."""
    for number, written in enumerate(lines, 1):
        line = written.strip("\ufeff\u200b\0\x1a").strip().strip('"')
        if not line or line.startswith("#"):
            continue
        match = _LINE.fullmatch(line) if len(line) <= _LONGEST_URL else None
        try:
            yield (
                number,
                Link(validate_url(match["url"] if match else ""), match["id"] if match else None),
            )
        except LiasseError as error:
            yield number, error


def owe_downloads(folder: Folder, links: Iterable[Link], **terms: object) -> dict[Document, Link]:
    """The caller holds the folder's lock, and passes the places to `errands.secure`."""
    places: dict[Document, Link] = {}
    for link in links:
        place = folder.document(hashlib.sha256(f"url {link.url}".encode()).hexdigest())
        source: Json = {"url": link.url, "id": link.id, "host": link.host, **terms}
        errands.owe(place, "fetch", link.url, source, durable=False)
        places.setdefault(place, link)
    return places


def enqueue(folder: Folder, links: list[Link], **terms: object) -> dict[Document, Link]:
    places: dict[Document, Link] = {}
    for first in range(0, len(links), _AT_A_TIME):  # So that polls and workers get the lock too.
        with folder.changing():
            places |= owe_downloads(folder, links[first : first + _AT_A_TIME], **terms)
    errands.secure(list(places))
    return places
