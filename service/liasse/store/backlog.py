"""The queue, which is nothing more than the flags on disk."""

import threading
import time

from liasse.errors import LiasseError
from liasse.store.changes import FolderVersion
from liasse.store.paths import DataDir, Document, Folder
from liasse.store.records import Flag, read_flag

_RECOUNT_SECONDS = 10.0

Flagged = tuple[Document, Flag]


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

    def _scan_of(self, folder: Folder) -> tuple[FolderVersion, dict[str, Flagged]]:
        stamp, known = self._scans.get(folder, (None, {}))
        if stamp and stamp.is_current():
            return stamp, known
        stamp = FolderVersion.take(folder)
        flags = {}
        for name in folder.flag_names():
            if name in known:
                flags[name] = known[name]
            elif flag := read_flag(document := Document(folder, name)):
                flags[name] = document, flag
        return stamp, flags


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
                raise LiasseError(
                    "busy",
                    f"At most {self._limit} jobs may be pending. Try later, or raise --max-queue.",
                )
            self._estimate += jobs
