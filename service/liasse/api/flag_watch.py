"""One look at the flags for all the requests that wait for a job to end."""

import asyncio
import os
from collections.abc import Callable
from pathlib import Path

_SHORTEST_TICK_SECONDS = 0.025
# A crowd is looked at less often, so that its cost does not grow with it.
_SECONDS_A_FLAG = 0.0005


class FlagWatch:
    """A look is one system call a flag and, unlike file events, works on a network share."""

    def __init__(self, is_stopping: Callable[[], bool]) -> None:
        self._is_stopping = is_stopping
        self._awaited: dict[asyncio.Future[None], Path] = {}
        self._watching: asyncio.Task[None] | None = None

    @property
    def awaited_count(self) -> int:
        return len(self._awaited)

    def removal_of(self, flag: Path) -> asyncio.Future[None]:
        """Done once the flag is gone, or the server stops. Cancel it to stop watching."""
        removal = asyncio.get_running_loop().create_future()
        self._awaited[removal] = flag
        if self._watching is None or self._watching.done():
            self._watching = asyncio.create_task(self._watch())
        return removal

    async def _watch(self) -> None:
        while self._awaited:
            await asyncio.sleep(max(_SHORTEST_TICK_SECONDS, _SECONDS_A_FLAG * self.awaited_count))
            for removal, flag in list(self._awaited.items()):
                if not removal.done() and (self._is_stopping() or not os.access(flag, os.F_OK)):
                    removal.set_result(None)
                if removal.done():
                    del self._awaited[removal]
