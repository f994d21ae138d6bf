"""What workers say of themselves."""

from bisect import bisect_left
from collections.abc import Iterable
from typing import Literal

from pydantic import ConfigDict, Field

from liasse.models.base import Model, Timestamp

BUCKET_SECONDS = (0.05, 0.25, 1, 2, 4, 8, 15, 30, 60, 120, 600, 3600)


class WorkerInfo(Model):
    """All null for a worker that had no room to write them."""

    host: str | None = None
    pid: int | None = None
    processes: int | None = None
    since: Timestamp | None = None


class QueueStatus(Model):
    workers: int
    backlog: int
    oldest_job: Timestamp | None


class Health(QueueStatus):
    status: Literal["ok", "read-only"]
    version: str


class Histogram(Model):
    model_config = ConfigDict(frozen=False)

    counts: list[int] = Field(default_factory=lambda: [0] * (len(BUCKET_SECONDS) + 1))
    sum: float = 0

    def observe(self, times: Iterable[float]) -> None:
        for seconds in times:
            self.counts[bisect_left(BUCKET_SECONDS, seconds)] += 1
            self.sum += seconds


class Metrics(Model):
    outcomes: dict[str, dict[str, int]] = Field(default_factory=dict)
    """For each kind of job, how many ended with each outcome."""
    jobs: dict[str, Histogram] = Field(default_factory=dict)
    pages: Histogram = Field(default_factory=Histogram)
