"""When a worker should end, for its supervisor to start a fresh one."""

import math
import time
from contextlib import suppress

from liasse.settings import Settings
from liasse.store import workers
from liasse.store.paths import DataDir


def _mebibytes_in_use() -> float:
    import psutil  # Only --memory needs it.

    total, own = 0, psutil.Process()
    for process in (own, *own.children(recursive=True)):
        with suppress(psutil.Error):
            total += process.memory_info().rss
    return total / 2**20


class Recycling:
    def __init__(self, data: DataDir, settings: Settings) -> None:
        self._data = data
        self._settings = settings
        self._restart_mark = workers.restart_mark(data)
        self._deadline = time.monotonic() + (settings.max_time or math.inf)
        self.jobs_left = settings.max_jobs or math.inf

    def reason_to_end(self, *, is_busy: bool, has_worked: bool) -> str | None:
        """Limits wait for some work to be done, so that a low one cannot stop all progress."""
        if workers.restart_mark(self._data) != self._restart_mark:
            return "restart"
        if not self.jobs_left and not is_busy:
            return "max-jobs"
        if time.monotonic() > self._deadline and (has_worked or not is_busy):
            return "max-time"
        if has_worked and self._settings.memory and _mebibytes_in_use() > self._settings.memory:
            return "memory"
        return None
