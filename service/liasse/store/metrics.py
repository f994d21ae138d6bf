"""Counts and times that all workers add to, so that they outlast any one of them."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from liasse.errors import is_storage_unavailable
from liasse.models.monitoring import Histogram, Metrics
from liasse.store import locks
from liasse.store.files import read_if_present
from liasse.store.paths import DataDir
from liasse.store.records import parse

_LARGEST_FILE = 2**20


@contextmanager
def _locked(data: DataDir) -> Iterator[tuple[int, Metrics]]:
    descriptor = locks.acquire(data.metrics)
    try:
        yield descriptor, parse(Metrics, os.pread(descriptor, _LARGEST_FILE, 0)) or Metrics()
    finally:
        os.close(descriptor)


def record_job(
    data: DataDir, kind: str, outcome: str, seconds: float, page_seconds: Iterable[float]
) -> None:
    with suppress(OSError), _locked(data) as (descriptor, metrics):
        outcomes = metrics.outcomes.setdefault(kind, {})
        outcomes[outcome] = outcomes.get(outcome, 0) + 1
        metrics.jobs.setdefault(kind, Histogram()).observe([seconds])
        metrics.pages.observe(page_seconds)
        os.ftruncate(descriptor, os.pwrite(descriptor, metrics.to_json(), 0))


def read_metrics(data: DataDir) -> Metrics:
    try:
        with _locked(data) as (_, metrics):
            return metrics
    except OSError as error:
        if not is_storage_unavailable(error):
            raise
    # Nobody is writing them, and it is now that they are wanted.
    return parse(Metrics, read_if_present(data.metrics)) or Metrics()
