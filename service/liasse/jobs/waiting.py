"""The order in which a worker takes the jobs that it knows of, however many they are."""

import heapq
from collections import Counter, OrderedDict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from liasse.jobs.kinds import RunningJob
from liasse.jobs.limits import Limit
from liasse.store.paths import Folder, JobFiles


@dataclass(frozen=True, order=True)
class WaitingJob:
    timestamp: str
    files: JobFiles = field(compare=False)
    kind: str = field(compare=False)
    limits: tuple[Limit, ...] = field(compare=False)


class Load:
    """What the running jobs use."""

    def __init__(self, running: list[RunningJob[Any]]) -> None:
        self._by_resource = Counter[str]()
        self._by_folder = Counter[tuple[str, str]]()
        for job in running:
            self.add(job)

    def add(self, job: RunningJob[Any]) -> None:
        self._by_resource.update(limit.resource for limit in job.limits)
        self._by_folder[job.claim.flag.folder_hash, job.claim.flag.kind] += 1

    def has_room(self, limits: tuple[Limit, ...]) -> bool:
        return all(self._by_resource[limit.resource] < limit.most for limit in limits)

    def running_beside(self, job: WaitingJob) -> int:
        """How many of its kind its folder has running."""
        return self._by_folder[job.files.folder.hash, job.kind]


class WaitingJobs:
    """Grouped by their limits, so that thousands which have no room are passed over as one."""

    def __init__(self) -> None:
        # A group's folders stand in the order of their turns, each with a heap of its jobs.
        self._groups: dict[tuple[Limit, ...], OrderedDict[Folder, list[WaitingJob]]] = {}

    def add(self, job: WaitingJob) -> None:
        folders = self._groups.setdefault(job.limits, OrderedDict())
        heapq.heappush(folders.setdefault(job.files.folder, []), job)

    def pop_while_room(self, load: Load) -> Iterator[WaitingJob]:
        """Oldest first within a folder, and folders in turn: one big batch holds up no other.

        The caller adds to `load` each job that it takes, before it asks for the next.
        """
        heads = [self._next_of(limits, load) for limits in self._groups if load.has_room(limits)]
        heapq.heapify(heads)
        while heads:
            _, job = heapq.heappop(heads)
            if load.has_room(job.limits):
                self._remove_head(job)
                yield job
                if job.limits in self._groups:
                    heapq.heappush(heads, self._next_of(job.limits, load))

    def _next_of(self, limits: tuple[Limit, ...], load: Load) -> tuple[int, WaitingJob]:
        """From the first folder with nothing running, or else the one with the least."""
        busy = []
        for oldest in (jobs[0] for jobs in self._groups[limits].values()):
            if not (running := load.running_beside(oldest)):
                return 0, oldest
            busy.append((running, oldest))
        return min(busy)

    def _remove_head(self, job: WaitingJob) -> None:
        folders, folder = self._groups[job.limits], job.files.folder
        heapq.heappop(folders[folder])
        folders.move_to_end(folder)
        if not folders[folder]:
            del folders[folder]
        if not folders:
            del self._groups[job.limits]
