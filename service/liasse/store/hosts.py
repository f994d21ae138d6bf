"""Turns at a remote host, shared by every worker and remembered across restarts."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

from liasse.errors import LockTimeoutError
from liasse.store import locks
from liasse.store.paths import DataDir


class Host:
    def __init__(self, data: DataDir, name: str) -> None:
        self._directory = data.host_locks
        self._name = quote(name, safe="")[-200:]

    def _path(self, suffix: object) -> Path:
        return self._directory / f"{self._name}.{suffix}"

    def take_connection(self, most: int) -> int | None:
        """A descriptor to close afterwards, or None if `most` are in use."""
        for number in range(most):
            with suppress(LockTimeoutError):
                return locks.acquire(self._path(number), timeout=0)
        return None

    @contextmanager
    def _times(self) -> Iterator[list[float]]:
        """When it last answered, and until when it has asked to be left alone."""
        descriptor = locks.acquire(self._path("times"))
        try:
            times = [0.0, 0.0]
            with suppress(ValueError):
                times[0], times[1] = map(float, os.pread(descriptor, 64, 0).split())
            before = times.copy()
            yield times
            if times != before:
                os.pwrite(descriptor, b"%020.6f %020.6f" % tuple(times), 0)
        finally:
            os.close(descriptor)

    def wait_left(self, gap: float) -> float:
        with self._times() as (answered, resume):
            return max(answered + gap if gap else 0, resume) - time.time()

    def record_reply(self, in_seconds: float = 0) -> None:
        with self._times() as times:
            times[0] = time.time() + in_seconds

    def pause(self, seconds: float) -> None:
        with self._times() as times:
            times[1] = max(times[1], time.time() + seconds)
