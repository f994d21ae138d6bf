"""Slowing down whoever keeps giving wrong secrets."""

import asyncio
import math
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from liasse.errors import RetryableError

_FIRST_PAUSE_SECONDS = 0.5
_MISSES_TO_DOUBLE = 3
_LONGEST_HOLD_SECONDS = 2
_FORGIVEN_SECONDS = 900
_MOST_WAITING = 30


@dataclass
class Guesser:
    misses: int = 0
    last_miss: float = 0
    waiting: int = 0
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)

    def miss(self) -> None:
        self.misses, self.last_miss = self.misses + 1, time.monotonic()

    @property
    def is_forgiven(self) -> bool:
        return not self.misses or time.monotonic() - self.last_miss > _FORGIVEN_SECONDS


class Throttle:
    """After a few misses, right answers wait too: a quick one would tell a guesser as much."""

    def __init__(self, refusal: str, *, free_misses: int, longest_pause: float) -> None:
        self._refusal = refusal
        self._free_misses = free_misses
        self._longest_pause = longest_pause
        self._guessers: dict[str, Guesser] = {}

    @asynccontextmanager
    async def turn(self, key: str) -> AsyncIterator[Guesser]:
        """One guess at a time for each key. A short pause is waited out, and a long one refused."""
        guesser = self._guessers.setdefault(key, Guesser())
        if guesser.waiting >= _MOST_WAITING:
            raise RetryableError(self._refusal, retry_after=30, seconds=30)
        if guesser.is_forgiven:
            guesser.misses = 0
        guesser.waiting += 1
        misses = guesser.misses
        try:
            async with guesser.turn:
                await self._pause(guesser)
                yield guesser
        finally:
            guesser.waiting -= 1
            if guesser.misses > misses:
                self._forget(list(self._guessers))
            else:
                self._forget([key])

    async def _pause(self, guesser: Guesser) -> None:
        if (excess := guesser.misses - self._free_misses) < 0:
            return
        doubled = _FIRST_PAUSE_SECONDS * 2 ** min(excess // _MISSES_TO_DOUBLE, 16)
        left = guesser.last_miss + min(doubled, self._longest_pause) - time.monotonic()
        if left > _LONGEST_HOLD_SECONDS:
            seconds = math.ceil(left)
            raise RetryableError(self._refusal, retry_after=seconds, seconds=seconds)
        if left > 0:
            await asyncio.sleep(left)

    def _forget(self, keys: list[str]) -> None:
        for key in keys:
            if self._guessers[key].is_forgiven and not self._guessers[key].waiting:
                del self._guessers[key]
