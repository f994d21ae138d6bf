"""The jobs that wait on other sites: downloading a URL, and polling a feed."""

import asyncio
from dataclasses import replace
from email.message import Message
from http import HTTPStatus

import httpx2
from pydantic_core import to_json

from liasse import clock
from liasse.errors import LiasseError
from liasse.intake.links import Link, owe_downloads
from liasse.jobs.workshop import Workshop
from liasse.store import documents, errands, subscriptions
from liasse.store.claims import Claim
from liasse.store.files import write_atomically
from liasse.store.incoming import IncomingFile
from liasse.store.records import Json

_LARGEST_FEED = 20 * 2**20
_ENTRIES_REMEMBERED = 10_000


async def fetch(claim: Claim, shop: Workshop) -> None:
    source, downloader = claim.request.source, shop.downloader
    if source.get("feed"):
        downloader = replace(downloader, permission=shop.robots.permission)
    if terms := source.get("commandLine"):
        downloader = replace(
            downloader, allow_hosts=None, delays={**downloader.delays, **terms["delays"]}
        )
    with IncomingFile(shop.data, shop.settings.max_upload_bytes) as incoming:
        url, reply = await downloader.get(source["url"], incoming.write)
        origin = {"kind": "feed" if source.get("feed") else "url", "finalUrl": str(url)}
        origin |= {key: source[key] for key in ("url", "id", "feed") if source.get(key)}
        origin["contentType"] = reply.headers.get("content-type", "")[:200]
        name = (source.get("id") or _file_name(url, reply)).replace("/", "∕")
        claim.has_left_host = True
        async with shop.storing:
            await asyncio.to_thread(_keep, claim, incoming, name, origin)


def _file_name(url: httpx2.URL, reply: httpx2.Response) -> str:
    headers = Message()
    headers["Content-Disposition"] = reply.headers.get("content-disposition", "")
    return headers.get_filename() or url.path.rstrip("/").rpartition("/")[2] or url.host


def _keep(claim: Claim, incoming: IncomingFile, name: str, origin: Json) -> None:
    arrival, place = documents.UploadedFile.of(incoming, name, origin), claim.document
    with claim.concluding():
        document, _ = documents.submit_under_lock(place.folder, arrival, documents.ReadOptions())
        if "commandLine" in claim.request.source:
            receipt = {"fileHash": document.hash, "size": incoming.size}
            write_atomically(place.receipt, to_json(receipt), durable=False)


async def poll_feed(claim: Claim, shop: Workshop) -> None:
    """A failure is the feed's last error, and waits for its next poll."""
    from liasse.intake.feeds import entries_of

    feed, links = subscriptions.load(claim.document), dict[str, Link]()
    changes: Json = {"last_polled": clock.timestamp(), "last_error": None}
    try:
        if feed:
            known = {"If-None-Match": feed.etag, "If-Modified-Since": feed.modified}
            conditions = {name: value for name, value in known.items() if value and value.isascii()}
            url, reply, content = await shop.downloader.read(feed.url, _LARGEST_FEED, conditions)
            if reply.status_code != HTTPStatus.NOT_MODIFIED:
                said = reply.headers.get
                title, links = await asyncio.to_thread(
                    entries_of, content, str(url), said("content-type", "")
                )
                changes |= {"title": title, "etag": said("etag"), "modified": said("last-modified")}
    except LiasseError as error:
        changes["last_error"] = {"code": error.code, "message": error.message}
    await asyncio.to_thread(_note_poll, claim, feed, links, changes)


def _note_poll(
    claim: Claim, feed: subscriptions.Feed | None, links: dict[str, Link], changes: Json
) -> None:
    # The downloads are owed before they are marked as seen, so a crash cannot lose one.
    with claim.concluding():
        if feed:
            known = set(feed.seen)
            fresh = (link for identity, link in links.items() if identity not in known)
            errands.secure(list(owe_downloads(claim.document.folder, fresh, feed=feed.url)))
            seen = list(dict.fromkeys([*links, *feed.seen]))[: max(len(links), _ENTRIES_REMEMBERED)]
            subscriptions.save(claim.document, feed.model_copy(update=changes | {"seen": seen}))
