"""The coordinator: watches the flags, owns a few jobs at a time, and drops those withdrawn."""

import asyncio
import logging
import math
import resource
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from liasse.documents.binning import erase_expired
from liasse.jobs import tasks
from liasse.jobs.context import Context
from liasse.jobs.handlers import KINDS
from liasse.jobs.kinds import Periodic, RunningJob
from liasse.jobs.limits import EXTRACTION, PAGES
from liasse.jobs.pool.local import ProcessDiedError
from liasse.jobs.pool.page_process import TaskError
from liasse.jobs.recycling import Recycling
from liasse.jobs.runner import run_job
from liasse.jobs.scheduler import Scheduler
from liasse.models.job import Flag
from liasse.queue import orphans
from liasse.queue.watching import rescan_folders, watch_folders
from liasse.settings import Settings
from liasse.store import history, workers
from liasse.store.paths import Folder

log = logging.getLogger(__name__)

_IDLE_SECONDS = 2.0
_INSPECTION_SECONDS = 0.25
_CROWD, _CROWD_PAUSE_SECONDS = 30, 0.2
_CLEANING = Periodic(
    lambda data, settings: orphans.clean(data, settings.orphan_age),
    lambda settings: min(300, settings.orphan_age),
)
_EMPTYING_THE_BIN = Periodic(lambda data, _: erase_expired(data), lambda _: 3600)
_TRIMMING_HISTORY = Periodic(
    lambda data, settings: history.remove_expired(data, settings.history_days), lambda _: 3600
)


def allow_many_files() -> None:
    """Each download holds four descriptors, and the usual limit is 1,024."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 8192)), hard))


class Worker:
    def __init__(self, settings: Settings, takes: Callable[[Flag], bool] = lambda _: True) -> None:
        self._settings = settings
        self._context = Context(settings)
        self._data, self._stop = self._context.data, self._context.stop
        self._scheduler = Scheduler(settings, takes)
        self._changed: set[Folder] = set()
        self._recycling = Recycling(self._data, settings)
        self._owned: dict[asyncio.Task[None], RunningJob[Any]] = {}
        self._wake = asyncio.Event()
        self.job_ended = asyncio.Event()
        """Whoever waits for it clears it."""
        self._has_worked = self._was_signalled = False
        self._inspect_at = 0.0
        of_kinds = (kind.periodic for kind in KINDS.values() if kind.periodic)
        self._due_at = dict.fromkeys(
            (_CLEANING, _EMPTYING_THE_BIN, _TRIMMING_HISTORY, *of_kinds), 0.0
        )

    def stop(self) -> None:
        """Finish the pages in hand, and leave the rest to be resumed. Asked twice, stop at once."""
        for task in self._owned if self._was_signalled else ():
            task.cancel()
        self._was_signalled = True
        self._wind_down("signal")

    def _wind_down(self, reason: str) -> None:
        if not self._stop.is_set():
            log.info("worker stopping reason=%s", reason)
        self._stop.set()
        self._wake.set()

    async def run(self, *, file_events: bool = True) -> None:
        """Without `file_events`, whoever raises a flag calls `notice`, or waits for a rescan."""
        allow_many_files()
        try:
            self._data.prepare()
            with workers.registered(self._data, self._settings.workers):
                log.info("worker started processes=%d", self._settings.workers)
                async with asyncio.TaskGroup() as background:
                    background.create_task(rescan_folders(self._data, self.notice, self._stop))
                    if file_events:
                        background.create_task(watch_folders(self._data, self.notice, self._stop))
                    if self._settings.warm_up:
                        for _ in range(0 if self._settings.broker else self._settings.workers):
                            background.create_task(self._warm_up())
                        background.create_task(self._context.preload())
                    while not self._stop.is_set() or self._owned:
                        await self._step()
        finally:
            await self._context.close()
        log.info("worker stopped")

    def notice(self, changed: Iterable[Folder]) -> None:
        self._changed.update(changed)  # The scheduler may be in use, in a thread.
        self._wake.set()

    async def _step(self) -> None:
        self._wake.clear()
        next_listing = math.inf
        try:
            self._inspect()
            if not self._stop.is_set():
                self._scheduler.notice(self._changed)
                self._changed.clear()
                for job in await asyncio.to_thread(self._claim_more, list(self._owned.values())):
                    self._start(job)
                next_listing = self._scheduler.seconds_to_next_listing()
        except OSError as error:
            log.error("worker cannot use the data directory: %s", error)
        if len(self._owned) > _CROWD:  # One look at the backlog then serves many jobs that end.
            await asyncio.sleep(_CROWD_PAUSE_SECONDS)
        is_eager = self._owned or self._stop.is_set()
        pause = _INSPECTION_SECONDS if is_eager else _IDLE_SECONDS
        with suppress(TimeoutError):
            await asyncio.wait_for(self._wake.wait(), min(pause, next_listing))

    def _inspect(self) -> None:
        if time.monotonic() < self._inspect_at:
            return
        self._inspect_at = time.monotonic() + _INSPECTION_SECONDS
        for task, job in self._owned.items():
            self._has_worked |= bool(job.page_seconds)
            is_dropped = self._stop.is_set() and job.kind.is_dropped_on_stop
            if not task.cancelling() and (is_dropped or job.claim.is_withdrawn()):
                task.cancel()
        is_busy = bool(self._owned)
        if reason := self._recycling.reason_to_end(is_busy=is_busy, has_worked=self._has_worked):
            self._wind_down(reason)

    def _claim_more(self, running: list[RunningJob[Any]]) -> list[RunningJob[Any]]:
        now = time.monotonic()
        for periodic, due in self._due_at.items():
            if now >= due:
                self._due_at[periodic] = now + periodic.interval(self._settings)
                periodic.action(self._data, self._settings)
        return self._scheduler.claim_more(running, self._recycling.jobs_left)

    def _start(self, job: RunningJob[Any]) -> None:
        self._recycling.jobs_left -= 1
        task = asyncio.create_task(run_job(job, self._context))
        self._owned[task] = job
        task.add_done_callback(self._release)
        self._wake.set()

    def _release(self, task: asyncio.Task[None]) -> None:
        self._wake.set()
        self._has_worked = True
        self._owned.pop(task).claim.release()
        self.job_ended.set()

    async def _warm_up(self) -> None:
        def is_needed() -> bool:
            used = (limit.resource for job in self._owned.values() for limit in job.limits)
            return self._stop.is_set() or not {PAGES, EXTRACTION}.isdisjoint(used)

        with suppress(TimeoutError, ProcessDiedError, TaskError, OSError):
            async with self._context.pool.turn() as process:
                await process.warm_up(tasks.warm_up, until=is_needed)
