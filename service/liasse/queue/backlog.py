"""Finding the jobs that are owed, and refusing new ones past a limit."""

import threading
import time

from liasse.errors import LiasseError
from liasse.models.job import Flag
from liasse.models.monitoring import QueueStatus
from liasse.queue.flags import read_flag
from liasse.store.changes import FolderVersion
from liasse.store.paths import DataDir, Folder, JobFiles
from liasse.store.workers import live_workers

_RECOUNT_SECONDS = 10.0

Flagged = tuple[JobFiles, Flag]


class Backlog:
    """Finds the flags, scanning only the folders that have changed."""

    def __init__(self, data: DataDir) -> None:
        self._data = data
        self._scans: dict[Folder, tuple[FolderVersion, dict[str, Flagged]]] = {}
        self._mutex = threading.Lock()

    def scan(self) -> list[Flagged]:
        """Oldest first. A flag that was replaced may show as it first was."""
        with self._mutex:
            self._scans = {each: self._scan_of(each) for each in self._data.folders_with_jobs()}
            found = [pair for _, flags in self._scans.values() for pair in flags.values()]
        return sorted(found, key=lambda pair: pair[1].timestamp)

    def status(self) -> QueueStatus:
        flags = [flag for _, flag in self.scan()]
        return QueueStatus(
            workers=len(live_workers(self._data)),
            backlog=len(flags),
            oldest_job=flags[0].timestamp if flags else None,
        )

    def _scan_of(self, folder: Folder) -> tuple[FolderVersion, dict[str, Flagged]]:
        version, known = self._scans.get(folder, (None, {}))
        if version and version.is_current():
            return version, known
        version = FolderVersion.take(folder)
        flags = {}
        for name in folder.flag_names():
            if name in known:
                flags[name] = known[name]
            elif flag := read_flag(files := JobFiles(folder, name)):
                flags[name] = files, flag
        return version, flags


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
                self._estimate = len(self._backlog.scan())
                self._recount_at = time.monotonic() + _RECOUNT_SECONDS
            if self._estimate + jobs > self._limit:
                raise LiasseError("busy.queue", limit=self._limit)
            self._estimate += jobs
