"""Downloading a list straight into a directory, with no store and no reading."""

import asyncio
import mimetypes
import re
import secrets
from collections import defaultdict
from collections.abc import AsyncIterator
from pathlib import Path
from typing import NamedTuple

import httpx2

from liasse.errors import LiasseError, RetryableError
from liasse.file_names import unique_name
from liasse.intake.download import Downloader
from liasse.intake.links import Link
from liasse.intake.rate_limit import host_limit
from liasse.jobs.handlers import fetch
from liasse.settings import Settings
from liasse.store.incoming import too_large

_AT_ONCE = 500
_FEED = re.compile(rb"<(rss|feed|rdf:RDF)[\s>]")


class Outcome(NamedTuple):
    link: Link
    size: int
    problem: str | None = None


async def save_all(
    downloader: Downloader, links: list[Link], directory: Path, settings: Settings
) -> AsyncIterator[Outcome]:
    directory.mkdir(parents=True, exist_ok=True)  # noqa: ASYNC240 - nothing runs yet
    everywhere, taken = asyncio.Semaphore(_AT_ONCE), set[str]()
    queues: dict[tuple[str, int], list[Link]] = defaultdict(list)
    for link in reversed(links):
        queues[host_limit(link.host, downloader.delays)].append(link)
    ended: asyncio.Queue[Outcome] = asyncio.Queue()

    async def drain(waiting: list[Link]) -> None:
        while waiting:
            link = waiting.pop()
            async with everywhere:
                ended.put_nowait(await _with_retries(downloader, link, directory, taken, settings))

    async with asyncio.TaskGroup() as connections:
        for (_, most), waiting in queues.items():
            for _ in range(min(most, len(waiting))):
                connections.create_task(drain(waiting))
        for _ in links:
            yield await ended.get()


async def _with_retries(
    downloader: Downloader, link: Link, directory: Path, taken: set[str], settings: Settings
) -> Outcome:
    draft = directory / f".{secrets.token_hex(8)}.part"
    try:
        failures = 0
        while True:
            try:
                return Outcome(
                    link, await _save(downloader, link, draft, taken, settings.max_upload_bytes)
                )
            except RetryableError as error:
                failures += 1
                if (wait := fetch.KIND.retry.wait_after(error, failures, settings)) is None:
                    raise
                await asyncio.sleep(wait)
    except (LiasseError, OSError) as error:
        return Outcome(link, 0, str(error))
    finally:
        draft.unlink(missing_ok=True)


async def _save(
    downloader: Downloader, link: Link, draft: Path, taken: set[str], limit: int
) -> int:
    with draft.open("w+b") as file:

        def write(chunk: bytes) -> None:
            if file.tell() + len(chunk) > limit:
                raise too_large(limit)
            file.write(chunk)

        url, reply = await downloader.get(link.url, write)
        size = file.tell()
        file.seek(0)
        extension = _extension(file.read(2048), url, reply)
    stem = link.id or Path(url.path).stem or url.host
    name = unique_name(f"{stem.removesuffix(f'.{extension}')}.{extension}", extension, taken)
    await asyncio.to_thread(draft.replace, draft.with_name(name))
    return size


def _extension(head: bytes, url: httpx2.URL, reply: httpx2.Response) -> str:
    media_type = reply.headers.get("content-type", "").partition(";")[0].strip().lower()
    if _FEED.search(head) or (
        media_type.endswith("xml") and "html" not in media_type and "svg" not in media_type
    ):
        return "xml"
    if head.startswith(b"%PDF-"):
        return "pdf"
    known = media_type != "application/octet-stream" and mimetypes.guess_extension(media_type)
    suffix = (known or Path(url.path).suffix).lstrip(".")
    return suffix if re.fullmatch(r"[A-Za-z0-9]{1,5}", suffix) else "bin"
