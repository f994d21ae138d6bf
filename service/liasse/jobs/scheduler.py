"""Finding new flags, and claiming those that a worker has room for.

What it remembers only saves looking: a job is owed if its flag is there when it is claimed.
"""

import heapq
import logging
import math
import time
from collections.abc import Callable, Iterable
from typing import Any

from liasse.jobs.handlers import kind_named
from liasse.jobs.kinds import RunningJob
from liasse.jobs.waiting import Load, WaitingJob, WaitingJobs
from liasse.models.job import Flag
from liasse.queue.claims import Claim
from liasse.queue.flags import read_flag
from liasse.settings import Settings
from liasse.store.paths import Folder, JobFiles

log = logging.getLogger(__name__)

_PASS_OVER_SECONDS = 0.9
# Pauses grow with the backlog, so that looking at it stays a small share of a worker's time.
_PAUSE_A_JOB_SECONDS = 0.002
_LONGEST_LISTING_PAUSE_SECONDS = 0.5
# Jobs start only once they are handed over, so the first do not wait for the last.
_AT_ONE_GO = 150


class Scheduler:
    def __init__(self, settings: Settings, takes: Callable[[Flag], bool]) -> None:
        self._takes = takes
        self._settings = settings
        self._known: dict[Folder, set[str]] = {}
        self._changed: set[Folder] = set()
        self._listable_at: dict[Folder, float] = {}
        self._waiting = WaitingJobs()
        self._passed_over: list[tuple[float, WaitingJob]] = []
        self._claimed: set[JobFiles] = set()

    def seconds_to_next_listing(self) -> float:
        due = (self._listable_at.get(folder, 0) for folder in self._changed)
        return max(0, min(due, default=math.inf) - time.monotonic())

    def notice(self, changed: Iterable[Folder]) -> None:
        self._changed.update(changed)

    def claim_more(self, running: list[RunningJob[Any]], allowed: float) -> list[RunningJob[Any]]:
        for files in self._claimed - {job.claim.files for job in running}:
            self._forget(files)
        self._find_new_flags()
        while self._passed_over and self._passed_over[0][0] <= time.monotonic():
            self._waiting.add(heapq.heappop(self._passed_over)[1])
        load, claimed = Load(running), list[RunningJob[Any]]()
        candidates = self._waiting.pop_while_room(load)
        while len(claimed) < min(allowed, _AT_ONE_GO) and (waiting := next(candidates, None)):
            if claim := self._take(waiting):
                claimed.append(RunningJob(kind_named(claim.kind), claim, list(waiting.limits)))
                load.add(claimed[-1])
        return claimed

    def _forget(self, files: JobFiles) -> None:
        """If it is owed still, or again, the next listing of its folder finds it."""
        self._claimed.discard(files)
        self._known[files.folder].discard(files.name)
        self._changed.add(files.folder)

    def _find_new_flags(self) -> None:
        now, found = time.monotonic(), list[WaitingJob]()
        for folder in [each for each in self._changed if self._listable_at.get(each, 0) <= now]:
            try:
                self._list(folder, found)
                self._changed.remove(folder)
            except OSError as error:
                self._listable_at[folder] = now + _PASS_OVER_SECONDS
                log.error("flags cannot be read in %s: %s", folder.hash, error)
        for job in sorted(found):
            self._waiting.add(job)

    def _list(self, folder: Folder, found: list[WaitingJob]) -> None:
        known, names = self._known.setdefault(folder, set()), set(folder.flag_names())
        pause = min(_LONGEST_LISTING_PAUSE_SECONDS, len(names) * _PAUSE_A_JOB_SECONDS)
        self._listable_at[folder] = time.monotonic() + pause
        for name in names - known:
            if flag := read_flag(files := JobFiles(folder, name)):
                known.add(name)
                if self._takes(flag):
                    limits = kind_named(flag.kind).limits(flag, self._settings)
                    found.append(WaitingJob(flag.timestamp, files, flag.kind, tuple(limits)))
        if not known:
            del self._known[folder], self._listable_at[folder]

    def _take(self, job: WaitingJob) -> Claim | None:
        try:
            if not job.files.flag.exists():
                self._forget(job.files)
                return None
            if claim := Claim.take(job.files):
                self._claimed.add(job.files)
                return claim
        except OSError as error:
            log.error("job cannot be claimed %s: %s", job.files, error)
        pause = max(_PASS_OVER_SECONDS, len(self._passed_over) * _PAUSE_A_JOB_SECONDS)
        heapq.heappush(self._passed_over, (time.monotonic() + pause, job))
        return None
