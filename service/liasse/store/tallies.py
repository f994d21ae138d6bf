"""Counts and times that all workers add to, so that they outlast any one of them."""

import os
from bisect import bisect_left
from collections.abc import Iterable
from contextlib import suppress

from pydantic_core import to_json

from liasse.store import locks
from liasse.store.paths import DataDir
from liasse.store.records import Json, json_object

BOUNDS = (0.05, 0.25, 1, 2, 4, 8, 15, 30, 60, 120, 600, 3600)


def add(data: DataDir, kind: str, outcome: str, seconds: float, pages: Iterable[float]) -> None:
    with suppress(OSError):
        descriptor = locks.acquire(data.tallies)
        try:
            tallies = json_object(os.pread(descriptor, 2**20, 0))
            outcomes = tallies.setdefault("outcomes", {}).setdefault(kind, {})
            outcomes[outcome] = outcomes.get(outcome, 0) + 1
            _observe(tallies.setdefault("jobs", {}).setdefault(kind, {}), [seconds])
            _observe(tallies.setdefault("pages", {}), pages)
            os.ftruncate(descriptor, os.pwrite(descriptor, to_json(tallies), 0))
        finally:
            os.close(descriptor)


def _observe(histogram: Json, times: Iterable[float]) -> None:
    counts = histogram.setdefault("counts", [0] * (len(BOUNDS) + 1))
    histogram.setdefault("sum", 0)
    for seconds in times:
        counts[bisect_left(BOUNDS, seconds)] += 1
        histogram["sum"] += seconds


def read(data: DataDir) -> Json:
    descriptor = locks.acquire(data.tallies)
    try:
        return json_object(os.pread(descriptor, 2**20, 0))
    finally:
        os.close(descriptor)
