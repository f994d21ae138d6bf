"""The coordinator: watches the flags, owns a few jobs at a time, and drops those withdrawn."""

import asyncio
import logging
import time
from collections import Counter
from contextlib import suppress

from watchfiles import awatch

from liasse.jobs import tasks
from liasse.jobs.ownership import carry_out
from liasse.jobs.page_process import TaskError
from liasse.jobs.pool import Pool, ProcessDiedError
from liasse.settings import Settings
from liasse.store import orphans
from liasse.store.backlog import Backlog
from liasse.store.claims import Claim
from liasse.store.layout import DataDir, Document

log = logging.getLogger(__name__)

_RESCAN_SECONDS = 1.0
_CLEANING_SECONDS = 300.0
# Beyond one a process: room for short documents to pass long ones.
_SPARE_JOBS = 4


class Worker:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._data = DataDir(settings.data_dir)
        self._backlog = Backlog(self._data)
        self._pool = Pool(settings.workers, settings.timeout)
        self._owned: dict[asyncio.Task[None], Claim] = {}
        self._wake = asyncio.Event()
        self._stop = asyncio.Event()
        self._clean_at = 0.0

    def stop(self) -> None:
        """Finish the pages in hand, and leave the rest to be resumed. Asked twice, stop at once."""
        if self._stop.is_set():
            for job in self._owned:
                job.cancel()
        self._stop.set()
        self._wake.set()

    async def run(self) -> None:
        log.info("worker started processes=%d", self._pool.size)
        try:
            async with asyncio.TaskGroup() as background:
                background.create_task(self._watch())
                for _ in range(self._pool.size):
                    background.create_task(self._warm_up())
                while not self._stop.is_set() or self._owned:
                    await self._step()
        finally:
            await self._pool.close()
        log.info("worker stopped")

    async def _step(self) -> None:
        self._wake.clear()
        try:
            for job, claim in self._owned.items():
                if not job.cancelling() and claim.is_withdrawn():
                    job.cancel()
            if not self._stop.is_set():
                for claim in await asyncio.to_thread(self._claim_more, list(self._owned.values())):
                    self._start(claim)
        except OSError as error:
            log.error("worker cannot use the data directory: %s", error)
        with suppress(TimeoutError):
            await asyncio.wait_for(self._wake.wait(), _RESCAN_SECONDS)

    def _claim_more(self, owned: list[Claim]) -> list[Claim]:
        if time.monotonic() >= self._clean_at:
            self._clean_at = time.monotonic() + min(_CLEANING_SECONDS, self._settings.orphan_age)
            orphans.clean(self._data, self._settings.orphan_age)
        room = self._pool.size + _SPARE_JOBS - len(owned)
        claims: list[Claim] = []
        for document in self._in_fair_order(owned) if room else ():
            try:
                claim = Claim.take(document)
            except OSError as error:
                log.error("job cannot be claimed %s: %s", document, error)
                continue
            if claim:
                claims.append(claim)
            if len(claims) == room:
                break
        return claims

    def _in_fair_order(self, owned: list[Claim]) -> list[Document]:
        """Oldest first within a folder, and folders in turn: one big batch holds up no other."""
        ours = {claim.document for claim in owned}
        taken = Counter(document.folder for document in ours)
        ranks = {}
        for _, document in self._backlog.scan():
            if document not in ours:
                ranks[document] = taken[document.folder]
                taken[document.folder] += 1
        return sorted(ranks, key=ranks.__getitem__)

    def _start(self, claim: Claim) -> None:
        job = asyncio.create_task(carry_out(claim, self._pool, self._settings, self._stop))
        self._owned[job] = claim
        job.add_done_callback(self._release)

    def _release(self, job: asyncio.Task[None]) -> None:
        self._wake.set()
        self._owned.pop(job).release()

    async def _warm_up(self) -> None:
        with suppress(TimeoutError, ProcessDiedError, TaskError, OSError):
            async with self._pool.turn() as process:
                while await process.run(tasks.warm_up):
                    if self._owned or self._stop.is_set():
                        return

    async def _watch(self) -> None:
        """Every change that Liasse makes touches one small directory, however large the cache."""
        try:
            self._data.prepare()
            async for _ in awatch(
                self._data.folder_locks,
                watch_filter=None,
                recursive=False,
                debounce=100,
                step=20,
                stop_event=self._stop,
            ):
                self._wake.set()
        except (OSError, RuntimeError) as error:
            log.warning("no file events, so the worker only rescans: %s", error)
