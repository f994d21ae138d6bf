"""What robots.txt allows, for the pages that nobody asked for by name."""

import asyncio
import time
from collections import defaultdict

import httpx2
from protego import Protego

from liasse.errors import LiasseError, RetryableError
from liasse.intake.download import Downloader

_NAME = "Liasse"
_KEPT_SECONDS = 3600.0
_LARGEST_FILE = 2**20
_LONGEST_DELAY = 3600.0


class _EnoughError(Exception):
    """The start of a long file counts, and the rest is not fetched."""


class Robots:
    def __init__(self, downloader: Downloader) -> None:
        self._downloader = downloader
        self._known: dict[str, tuple[float, Protego]] = {}
        self._asking: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def permission(self, url: httpx2.URL) -> float:
        rules = await self._rules(str(url.join("/robots.txt")))
        if not rules.can_fetch(str(url), _NAME):
            raise LiasseError("robots-disallowed.page", host=url.host)
        return min(_LONGEST_DELAY, rules.crawl_delay(_NAME) or 0)

    async def _rules(self, address: str) -> Protego:
        async with self._asking[address]:
            self._known = {k: v for k, v in self._known.items() if time.monotonic() < v[0]}
            if address not in self._known:
                content = await self._download(address)
                rules = Protego.parse(content.decode("utf-8-sig", errors="replace"))
                self._known[address] = time.monotonic() + _KEPT_SECONDS, rules
            return self._known[address][1]

    async def _download(self, address: str) -> bytes:
        """As RFC 9309 has it: a server's error allows nothing, and a missing file everything."""
        content = bytearray()

        def write(chunk: bytes) -> None:
            content.extend(chunk)
            if len(content) > _LARGEST_FILE:
                raise _EnoughError

        try:
            await self._downloader.get(address, write)
        except _EnoughError:
            return bytes(content[:_LARGEST_FILE].rpartition(b"\n")[0])
        except RetryableError:
            raise
        except LiasseError as error:
            if str(error.values.get("status", "")).startswith("5"):
                raise RetryableError("fetch-failed.passing-status", None, **error.values) from None
        return bytes(content)
