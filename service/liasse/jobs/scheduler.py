"""Which flags a worker takes next."""

import logging
import time
from collections import Counter
from collections.abc import Callable
from typing import Any

from liasse.jobs.handlers import kind_named
from liasse.jobs.kinds import RunningJob
from liasse.models.job import Flag
from liasse.queue.backlog import Backlog
from liasse.queue.claims import Claim
from liasse.settings import Settings
from liasse.store.paths import DataDir, JobFiles

log = logging.getLogger(__name__)

_PASS_OVER_SECONDS = 0.9
# Jobs start only once they are handed over, so the first do not wait for the last.
_AT_ONE_GO = 150


class Scheduler:
    def __init__(self, data: DataDir, settings: Settings, takes: Callable[[Flag], bool]) -> None:
        self._takes = takes
        self._backlog = Backlog(data)
        self._settings = settings
        self._passed_over: dict[JobFiles, float] = {}

    def claim_more(self, running: list[RunningJob[Any]], allowed: float) -> list[RunningJob[Any]]:
        used = Counter(limit.resource for job in running for limit in job.limits)
        now, claimed = time.monotonic(), list[RunningJob[Any]]()
        self._passed_over = {
            files: until for files, until in self._passed_over.items() if until > now
        }
        for files, flag in self._in_fair_order([job.claim for job in running]):
            if len(claimed) >= min(allowed, _AT_ONE_GO):
                break
            limits = kind_named(flag.kind).limits(flag, self._settings)
            has_room = all(used[limit.resource] < limit.most for limit in limits)
            if has_room and (claim := self._take(files)):
                claimed.append(RunningJob(kind_named(claim.kind), claim, limits))
                used.update(limit.resource for limit in limits)
        return claimed

    def _take(self, files: JobFiles) -> Claim | None:
        try:
            if claim := Claim.take(files):
                return claim
        except OSError as error:
            log.error("job cannot be claimed %s: %s", files, error)
        self._passed_over[files] = time.monotonic() + _PASS_OVER_SECONDS
        return None

    def _in_fair_order(self, owned: list[Claim]) -> list[tuple[JobFiles, Flag]]:
        """Oldest first within a folder, and folders in turn: one big batch holds up no other."""
        ours = {claim.files for claim in owned}
        taken = Counter((claim.flag.folder_hash, claim.flag.kind) for claim in owned)
        ranked = []
        for files, flag in self._backlog.scan():
            if files not in ours and files not in self._passed_over and self._takes(flag):
                ranked.append((taken[flag.folder_hash, flag.kind], files, flag))
                taken[flag.folder_hash, flag.kind] += 1
        return [(files, flag) for _, files, flag in sorted(ranked, key=lambda each: each[0])]
