"""The queue, which is nothing more than the flags on disk."""

import threading
import time

from liasse.errors import LiasseError
from liasse.store.layout import DataDir, Document
from liasse.store.records import read_flag
from liasse.store.stamps import Stamp

_RECOUNT_SECONDS = 10.0


class Backlog:
    """Finds the flags, scanning only the folders that have changed."""

    def __init__(self, data: DataDir) -> None:
        self._data = data
        self._scans: dict[str, tuple[Stamp, dict[Document, str]]] = {}

    def scan(self) -> list[tuple[str, Document]]:
        """Every flagged document behind its flag's timestamp, oldest first."""
        scans = {}
        for folder in self._data.folders():
            stamp, flagged = self._scans.get(folder.hash, (None, {}))
            if stamp is None or not stamp.still_holds():
                stamp = Stamp.take(folder)
                flagged = {each: flagged.get(each) or _raised(each) for each in folder.flagged()}
            scans[folder.hash] = stamp, flagged
        self._scans = scans
        found = [(since, each) for _, flagged in scans.values() for each, since in flagged.items()]
        return sorted(found, key=lambda pair: pair[0])


def _raised(document: Document) -> str:
    flag = read_flag(document)
    return flag.timestamp if flag else ""


class Admission:
    """Refuses new jobs past a limit, without counting every flag for every upload."""

    def __init__(self, data: DataDir, limit: int) -> None:
        self._data = data
        self._limit = limit
        self._estimate = 0
        self._recount_at = 0.0
        self._mutex = threading.Lock()

    def admit(self) -> None:
        with self._mutex:
            if self._estimate >= self._limit or time.monotonic() >= self._recount_at:
                self._estimate = sum(len(folder.flagged()) for folder in self._data.folders())
                self._recount_at = time.monotonic() + _RECOUNT_SECONDS
            if self._estimate >= self._limit:
                raise LiasseError(
                    "busy",
                    f"{self._limit} jobs are already pending. Try later, or raise --max-queue.",
                )
            self._estimate += 1
