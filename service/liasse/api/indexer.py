"""Keeps the search index up to date from a process of its own, so that no request does the work."""

import asyncio
import logging
import math
import time
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from liasse.jobs.pool.local import Answer, Arguments, PageProcess
from liasse.models.search import Hits
from liasse.search import indexing
from liasse.search.database import UnavailableError
from liasse.search.hits import find_hits
from liasse.store.paths import DataDir, Folder

log = logging.getLogger(__name__)

_LOOK_SECONDS = 5
_RECHECK_SECONDS = 300
_LONGEST_WAIT_SECONDS = 20
_LONGEST_BATCH_SECONDS = 600
_THREADS = 2


class Indexer:
    """The first search makes the index. From then on, it follows the results by itself."""

    def __init__(self, data: DataDir) -> None:
        self._data = data
        self._process = PageProcess(_LONGEST_BATCH_SECONDS)
        # However many searches come, they take none of the other routes' threads.
        self._threads = ThreadPoolExecutor(_THREADS)
        self._asked = asyncio.Event()
        self._searched: set[str] = set()
        self._next_batch_ended = asyncio.Event()
        self._behind_as_of: float | None = None
        """When the last batch began, if it left work undone."""
        self._recheck_due = time.monotonic() + _RECHECK_SECONDS

    async def search(
        self, typed: str, folders: Collection[Folder] | None, offset: int, limit: int
    ) -> Hits:
        """In those folders only, or with None in all."""
        is_complete = await self._catch_up(folders)
        try:
            found = await self._in_thread(find_hits, self._data, typed, folders, offset, limit)
        except UnavailableError:
            self._asked.set()
            return Hits(hits=[], has_more=False, incomplete=True)
        return found.model_copy(update={"incomplete": not is_complete})

    async def run(self) -> None:
        try:
            while True:
                await self._index_batch()
                with suppress(TimeoutError):
                    async with asyncio.timeout(_LOOK_SECONDS):
                        await self._asked.wait()
        finally:
            await self._process.kill()

    async def _catch_up(self, folders: Collection[Folder] | None) -> bool:
        """Wait for one batch if it may hold something just read. True if nothing is missing."""
        changed = await self._last_change(folders)
        if changed is None:
            return True
        self._asked.set()
        self._searched.update(folder.hash for folder in folders or ())
        if self._behind_as_of and changed < self._behind_as_of:
            return False
        try:
            async with asyncio.timeout(_LONGEST_WAIT_SECONDS):
                await self._next_batch_ended.wait()
        except TimeoutError:
            self._behind_as_of = math.inf  # Until this batch ends, no other search waits.
        return not self._behind_as_of or await self._last_change(folders) is None

    async def _index_batch(self) -> None:
        began, was_asked, ended = time.time(), self._asked.is_set(), self._next_batch_ended
        searched, self._searched = self._searched, set()
        self._asked.clear()
        self._next_batch_ended = asyncio.Event()
        is_done = True
        try:
            if was_asked or await self._in_thread(self._data.search_index.exists):
                await self._recheck_if_due()
                if await self._last_change(None) is not None:
                    is_done = await self._process.run(
                        indexing.index_batch, self._data, None, searched
                    )
            if not is_done:
                self._asked.set()
        except Exception as error:  # The service goes on, and searches say what they lack.
            log.warning("search index not updated: %r", error)
            is_done = False
        self._behind_as_of = None if is_done else began
        ended.set()

    async def _recheck_if_due(self) -> None:
        if time.monotonic() >= self._recheck_due:
            self._recheck_due = time.monotonic() + _RECHECK_SECONDS
            await self._process.run(indexing.recheck, self._data, None)

    async def _last_change(self, folders: Collection[Folder] | None) -> float | None:
        return await self._in_thread(indexing.last_unindexed_change, self._data, folders)

    async def _in_thread(
        self, function: Callable[[*Arguments], Answer], *arguments: *Arguments
    ) -> Answer:
        return await asyncio.get_running_loop().run_in_executor(self._threads, function, *arguments)
