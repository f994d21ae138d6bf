"""What a kind of job declares. Each module of `handlers/` holds one."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Generic

from liasse.jobs.context import Context
from liasse.jobs.limits import Limit
from liasse.jobs.retry import RetryPolicy
from liasse.models.job import Arguments, Flag
from liasse.queue.claims import Claim
from liasse.queue.enqueue import enqueue
from liasse.settings import Settings
from liasse.store.paths import DataDir, JobFiles


@dataclass(frozen=True)
class Periodic:
    """Something that every worker does now and then, such as enqueuing what has fallen due."""

    action: Callable[[DataDir, Settings], object]
    interval: Callable[[Settings], float]


@dataclass(frozen=True)
class JobKind(Generic[Arguments]):
    name: str
    """Also the key of its label in `locales/`."""
    arguments: type[Arguments]
    handler: Callable[["RunningJob[Arguments]", Context], Awaitable[None]]
    """Ends the job through its claim. If it just returns, the job stays owed."""
    limits: Callable[[Flag, Settings], list[Limit]]
    retry: RetryPolicy = field(default_factory=RetryPolicy)
    counts_attempt_at_start: bool = True
    """So that a job which kills its worker is given up. Otherwise the handler decides."""
    keeps_error: bool = True
    """Otherwise a failure is only logged, since nobody would look for it."""
    is_dropped_on_stop: bool = False
    """A worker that is stopping does not wait for it."""
    calls_webhook: bool = False
    periodic: Periodic | None = None

    def enqueue(
        self, files: JobFiles, name: str, arguments: Arguments, *, durable: bool = True
    ) -> None:
        """The caller holds the folder's lock. `name` is shown as the job's `fileName`."""
        enqueue(files, self.name, name, arguments, durable=durable)


@dataclass
class RunningJob(Generic[Arguments]):
    kind: JobKind[Arguments]
    claim: Claim
    limits: list[Limit]
    """Those that it still counts against."""
    page_seconds: list[float] = field(default_factory=list)

    @property
    def arguments(self) -> Arguments:
        return self.claim.job.arguments(self.kind.arguments)
