"""The coordinator: watches the flags, owns a few jobs at a time, and drops those withdrawn."""

import asyncio
import logging
import resource
import time
from collections.abc import Callable
from contextlib import suppress

from liasse.file_events import set_on_change
from liasse.jobs import tasks
from liasse.jobs.lanes import Lanes
from liasse.jobs.ownership import carry_out
from liasse.jobs.page_process import TaskError
from liasse.jobs.pool import ProcessDiedError
from liasse.jobs.recycling import Recycling
from liasse.jobs.workshop import Workshop
from liasse.settings import Settings
from liasse.store import critiques, orphans, subscriptions, workers
from liasse.store.claims import Claim
from liasse.store.records import Flag

log = logging.getLogger(__name__)

_RESCAN_SECONDS = 2.0
_INSPECTION_SECONDS = 0.25
_CROWD, _CROWD_PAUSE_SECONDS = 30, 0.2
_CHORES_SECONDS = 30.0
_CLEANING_SECONDS = 300.0
# These cost little to begin again, and may be waiting an hour for their host.
_DROPPED_ON_STOP = frozenset({"fetch", "feed"})


def allow_many_files() -> None:
    """Each download holds four descriptors, and the usual limit is 1,024."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 8192)), hard))


class Worker:
    def __init__(self, settings: Settings, takes: Callable[[Flag], bool] = lambda _: True) -> None:
        self._settings = settings
        self._shop = Workshop(settings)
        self._data, self._stop = self._shop.data, self._shop.stop
        self._lanes = Lanes(self._data, settings, takes)
        self._recycling = Recycling(self._data, settings)
        self._owned: dict[asyncio.Task[None], Claim] = {}
        self._wake = asyncio.Event()
        self._has_worked = self._was_signalled = False
        self._inspect_at = self._chores_at = self._clean_at = 0.0

    def stop(self) -> None:
        """Finish the pages in hand, and leave the rest to be resumed. Asked twice, stop at once."""
        for job in self._owned if self._was_signalled else ():
            job.cancel()
        self._was_signalled = True
        self._wind_down("signal")

    def _wind_down(self, reason: str) -> None:
        if not self._stop.is_set():
            log.info("worker stopping reason=%s", reason)
        self._stop.set()
        self._wake.set()

    async def run(self) -> None:
        allow_many_files()
        try:
            self._data.prepare()
            with workers.registered(self._data, self._settings.workers):
                log.info("worker started processes=%d", self._settings.workers)
                async with asyncio.TaskGroup() as background:
                    # Each change that Liasse makes touches this one small directory.
                    watched = self._data.folder_locks
                    background.create_task(
                        set_on_change(self._wake, watched, recursive=False, stop=self._stop)
                    )
                    for _ in range(0 if self._settings.broker else self._settings.workers):
                        background.create_task(self._warm_up())
                    background.create_task(self._shop.preload())
                    while not self._stop.is_set() or self._owned:
                        await self._step()
        finally:
            await self._shop.close()
        log.info("worker stopped")

    async def _step(self) -> None:
        self._wake.clear()
        try:
            self._inspect()
            if not self._stop.is_set():
                for claim in await asyncio.to_thread(self._claim_more, list(self._owned.values())):
                    self._start(claim)
        except OSError as error:
            log.error("worker cannot use the data directory: %s", error)
        if len(self._owned) > _CROWD:  # One look at the backlog then serves many jobs that end.
            await asyncio.sleep(_CROWD_PAUSE_SECONDS)
        is_eager = self._owned or self._stop.is_set()
        with suppress(TimeoutError):
            await asyncio.wait_for(
                self._wake.wait(), _INSPECTION_SECONDS if is_eager else _RESCAN_SECONDS
            )

    def _inspect(self) -> None:
        if time.monotonic() < self._inspect_at:
            return
        self._inspect_at = time.monotonic() + _INSPECTION_SECONDS
        for job, claim in self._owned.items():
            self._has_worked |= bool(claim.page_seconds)
            is_dropped = self._stop.is_set() and claim.request.kind in _DROPPED_ON_STOP
            if not job.cancelling() and (is_dropped or claim.is_withdrawn()):
                job.cancel()
        is_busy = bool(self._owned)
        if reason := self._recycling.reason_to_end(is_busy=is_busy, has_worked=self._has_worked):
            self._wind_down(reason)

    def _claim_more(self, owned: list[Claim]) -> list[Claim]:
        settings, now = self._settings, time.monotonic()
        if now >= self._clean_at:
            self._clean_at = now + min(_CLEANING_SECONDS, settings.orphan_age)
            orphans.clean(self._data, settings.orphan_age)
        if now >= self._chores_at:
            self._chores_at = now + min(_CHORES_SECONDS, settings.ai_keep, settings.feed_interval)
            critiques.erase_expired(self._data, settings.ai_keep)
            subscriptions.owe_due_polls(self._data, settings.feed_interval)
        return self._lanes.claim_more(owned, self._recycling.jobs_left)

    def _start(self, claim: Claim) -> None:
        self._recycling.jobs_left -= 1
        job = asyncio.create_task(carry_out(claim, self._shop))
        self._owned[job] = claim
        job.add_done_callback(self._release)
        self._wake.set()

    def _release(self, job: asyncio.Task[None]) -> None:
        self._wake.set()
        self._has_worked = True
        self._owned.pop(job).release()

    async def _warm_up(self) -> None:
        def is_needed() -> bool:
            return self._stop.is_set() or any(
                each.request.kind == "read" for each in self._owned.values()
            )

        with suppress(TimeoutError, ProcessDiedError, TaskError, OSError):
            async with self._shop.pool.turn() as process:
                await process.warm_up(tasks.warm_up, until=is_needed)
