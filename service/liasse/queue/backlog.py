"""Counting the jobs that are owed, and refusing new ones past a limit."""

import threading
import time

from liasse.errors import LiasseError
from liasse.models.monitoring import QueueStatus
from liasse.queue.flags import read_flag
from liasse.store.changes import FolderVersion
from liasse.store.paths import DataDir, Folder, JobFiles
from liasse.store.workers import live_workers

_RECOUNT_SECONDS = 10.0


class Backlog:
    """Counts the flags, listing only the folders that have changed."""

    def __init__(self, data: DataDir) -> None:
        self._data = data
        self._scans: dict[Folder, tuple[FolderVersion, dict[str, str]]] = {}
        self._mutex = threading.Lock()

    def count(self) -> int:
        return len(self._timestamps())

    def status(self) -> QueueStatus:
        timestamps = self._timestamps()
        return QueueStatus(
            workers=len(live_workers(self._data)),
            backlog=len(timestamps),
            oldest_job=min(timestamps, default=None),
        )

    def _timestamps(self) -> list[str]:
        """Of every flag. One that was replaced may show as it first was."""
        with self._mutex:
            self._scans = {each: self._scan_of(each) for each in self._data.folders_with_jobs()}
            return [each for _, flags in self._scans.values() for each in flags.values()]

    def _scan_of(self, folder: Folder) -> tuple[FolderVersion, dict[str, str]]:
        version, known = self._scans.get(folder, (None, {}))
        if version and version.is_current():
            return version, known
        version = FolderVersion.take(folder)
        timestamps = {}
        for name in folder.flag_names():
            if name in known:
                timestamps[name] = known[name]
            elif flag := read_flag(JobFiles(folder, name)):
                timestamps[name] = flag.timestamp
        return version, timestamps


class Admission:
    """Refuses new jobs past a limit, without counting every flag for every upload."""

    def __init__(self, backlog: Backlog, limit: int) -> None:
        self._backlog = backlog
        self._limit = limit
        self._estimate = 0
        self._recount_at = 0.0
        self._mutex = threading.Lock()

    def admit(self, jobs: int = 1) -> None:
        with self._mutex:
            if self._estimate + jobs > self._limit or time.monotonic() >= self._recount_at:
                self._estimate = self._backlog.count()
                self._recount_at = time.monotonic() + _RECOUNT_SECONDS
            if self._estimate + jobs > self._limit:
                raise LiasseError("busy.queue", limit=self._limit)
            self._estimate += jobs
