"""A job: what was asked for, the flag that says it is owed, its progress and its failure."""

import secrets
from typing import Literal, TypeVar

from pydantic import ConfigDict, Field, JsonValue

from liasse.models.base import Model, Omittable, Record, Timestamp
from liasse.models.problems import Problem

# The kinds that are enqueued from below `jobs/`, where all kinds are declared.
READ, EXTRACT, ANALYSIS = "read", "extract", "analysis"

Arguments = TypeVar("Arguments", bound=Model)


def new_job_id() -> str:
    return secrets.token_hex(12)


class Origin(Model):
    """How a document arrived: by `upload`, `url`, `feed` or `inbox`."""

    kind: str = "upload"
    url: Omittable[str] = None
    final_url: Omittable[str] = None
    id: Omittable[str] = None
    feed: Omittable[str] = None
    content_type: Omittable[str] = None
    path: Omittable[str] = None


class JobOptions(Model):
    lang: Omittable[str] = None


class NoArguments(Model):
    pass


class RemoteTarget(Model):
    """The arguments that the queue itself shows, of a job that waits on another site."""

    url: str | None = None
    host: str | None = None


class Job(Record):
    """`<hash>.meta`: what was asked for, and the id of the job that is to answer it."""

    file_name: str
    timestamp: str
    job_id: str | None = None
    options: JobOptions = JobOptions()
    stored_arguments: dict[str, JsonValue] = Field(default={"kind": "upload"}, alias="source")
    """A document's origin, or the whole input of another kind of job. See `arguments`."""
    kind: str = READ
    first_folder: Omittable[str] = None
    """Of a document that has been moved."""

    def arguments(self, model: type[Arguments]) -> Arguments:
        return model.model_validate(self.stored_arguments)

    @property
    def target(self) -> RemoteTarget:
        return RemoteTarget() if self.kind == READ else self.arguments(RemoteTarget)


class Flag(Record):
    """`<hash>.pending`: this job is owed."""

    file_hash: str
    folder_hash: str
    timestamp: Timestamp
    status: Literal["processing"] = "processing"
    kind: str = READ
    job_id: str
    host: Omittable[str] = None
    """Lets a worker pass over the downloads of a host that is busy."""
    id_is_derived: bool = Field(default=False, exclude=True)


class Progress(Record):
    """How far a job has come, kept apart so that its flag never changes."""

    job_id: str
    fruitless_attempts: int = 0
    postponements: int = 0
    not_before: float = 0
    pages_done: int = 0
    page_count: int | None = None
    replaces_result: bool = False
    """Its pages are then saved beside those of the earlier result, and not over them."""


class Outcome(Record):
    """What a result and an error both start with."""

    file_hash: str
    folder_hash: str
    file_name: str
    timestamp: Timestamp
    job_id: str | None


class Failure(Outcome):
    """`<hash>.error`. A document's has its `source`, and another job's its `kind`."""

    status: Literal["error"] = "error"
    origin: Omittable[Origin] = Field(default=None, alias="source")
    kind: Omittable[str] = None
    url: Omittable[str] = None
    error: Problem


class JobOutput(Outcome):
    """`<hash>.json` of a job that is not about a document. Its kind adds keys of its own."""

    model_config = ConfigDict(extra="allow")

    status: Literal["done"] = "done"
    kind: str

    def content(self, model: type[Arguments]) -> Arguments:
        return model.model_validate(self.model_extra)
