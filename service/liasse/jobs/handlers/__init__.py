"""The kinds of job, one a module."""

from typing import Any

from liasse.discovery import declared_in
from liasse.jobs.kinds import JobKind
from liasse.models.job import READ

KINDS: dict[str, JobKind[Any]] = {kind.name: kind for kind in declared_in(__name__, JobKind)}


def kind_named(name: str) -> JobKind[Any]:
    """Scripts write flags too, and what they ask for is a reading."""
    return KINDS.get(name) or KINDS[READ]
