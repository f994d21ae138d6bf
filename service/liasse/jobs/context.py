"""What the jobs of one worker share. The larger libraries load only if they may be needed."""

import asyncio
import importlib
from contextlib import AsyncExitStack
from functools import cached_property
from typing import TYPE_CHECKING

from liasse.jobs.pool.local import Pool
from liasse.queue.backlog import Backlog
from liasse.settings import Settings, has_claude_key, parse_delays, require_claude_key
from liasse.store.paths import DataDir

if TYPE_CHECKING:
    from liasse.claude.client import Claude
    from liasse.intake.download import Downloader
    from liasse.intake.robots import Robots


class Context:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.data = DataDir(settings.data_dir)
        self.stop = asyncio.Event()
        local_pool = Pool(
            min(2, settings.workers) if settings.broker else settings.workers, settings.timeout
        )
        self.pool = local_pool
        self.storing = asyncio.Semaphore(2)
        """Hundreds of downloads can end at once, and would take every thread."""
        self.backlog = Backlog(self.data)
        self.filling_queue = asyncio.Lock()
        """Feeds that are polled together must not each take the same room."""
        self._claude: Claude | None = None
        self._closing = AsyncExitStack()
        self._closing.push_async_callback(local_pool.close)
        if settings.broker:
            from liasse.jobs.pool.celery import RemotePool

            self.pool = RemotePool(settings, local_pool, self.stop)
            self._closing.push_async_callback(self.pool.close)

    async def preload(self) -> None:
        """Loading the SDK slows this process for a second: better now than under a first call."""
        if has_claude_key():
            await self.claude()

    async def claude(self) -> "Claude":
        require_claude_key()
        # In a thread, since it takes seconds, which the other jobs would wait.
        client = await asyncio.to_thread(importlib.import_module, "liasse.claude.client")
        if self._claude is None:
            self._claude = client.Claude(self.settings.claude_model, self.settings.claude_timeout)
            self._closing.push_async_callback(self._claude.close)
        return self._claude

    @cached_property
    def downloader(self) -> "Downloader":
        from liasse.intake.download import Downloader

        settings, delays = self.settings, parse_delays(self.settings.host_delays)
        return Downloader(self.data, delays, settings.fetch_timeout, settings.allow_hosts)

    @cached_property
    def robots(self) -> "Robots":
        from liasse.intake.robots import Robots

        return Robots(self.downloader)

    async def close(self) -> None:
        await self._closing.aclose()
