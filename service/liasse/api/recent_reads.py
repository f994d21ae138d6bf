"""Who has read what this hour, so that polls and pages do not fill the history."""

import time
from collections.abc import Hashable

from liasse.store.paths import Folder

_HOUR = 3600


class RecentReads:
    def __init__(self) -> None:
        self._hour = 0.0
        self._reads: dict[Folder, set[Hashable]] = {}

    def is_new(self, folder: Folder, read: Hashable) -> bool:
        """It will not be again until the next hour."""
        if (hour := time.time() // _HOUR) != self._hour:
            self._hour, self._reads = hour, {}
        known = self._reads.setdefault(folder, set())
        is_new = read not in known
        known.add(read)
        return is_new

    def forget(self, folder: Folder) -> None:
        self._reads.pop(folder, None)
