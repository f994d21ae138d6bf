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
                try:
                    *_, content = await self._downloader.read(address, _LARGEST_FILE)
                except RetryableError:
                    raise
                except LiasseError:  # A site that has none allows everything.
                    content = b""
                rules = Protego.parse(content.decode("utf-8-sig", errors="replace"))
                self._known[address] = time.monotonic() + _KEPT_SECONDS, rules
            return self._known[address][1]
