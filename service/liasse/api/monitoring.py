"""Routes for those who watch over the service."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    Metric,
)
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from liasse import __version__, clock
from liasse.api.replies import JsonReply
from liasse.api.service import service_of
from liasse.store import tallies, workers
from liasse.store.records import Json

# Anyone may ask, so the disk is not looked at for each request.
_FRESH_SECONDS = 0.5


async def health(request: Request) -> Response:
    service = service_of(request)
    until, signs = service.vital_signs
    if time.monotonic() >= until:
        signs = await run_in_threadpool(workers.vital_signs, service.data, service.backlog)
        service.vital_signs = time.monotonic() + _FRESH_SECONDS, signs
    return JsonReply({"status": "ok", "version": __version__, **signs})


def metrics(request: Request) -> Response:
    service = service_of(request)
    figures = _Figures(
        workers.vital_signs(service.data, service.backlog), tallies.read(service.data)
    )
    return Response(generate_latest(figures), media_type=CONTENT_TYPE_PLAIN_0_0_4)


@dataclass
class _Figures:
    signs: Json
    counted: Json

    def collect(self) -> Iterator[Metric]:
        oldest = self.signs["oldestJob"]
        age = time.time() - clock.epoch_seconds(oldest) if oldest else 0
        yield GaugeMetricFamily("liasse_workers", "Live workers", self.signs["workers"])
        yield GaugeMetricFamily("liasse_backlog_jobs", "Jobs owed", self.signs["backlog"])
        yield GaugeMetricFamily("liasse_oldest_job_seconds", "Age of the oldest flag", age)
        ended = CounterMetricFamily("liasse_jobs", "Jobs ended", labels=["kind", "outcome"])
        for kind, outcomes in self.counted.get("outcomes", {}).items():
            for outcome, count in outcomes.items():
                ended.add_metric([kind, outcome], count)
        jobs = HistogramMetricFamily(
            "liasse_job_seconds", "Time of a job's last attempt", labels=["kind"]
        )
        for kind, times in self.counted.get("jobs", {}).items():
            _add(jobs, [kind], times)
        pages = HistogramMetricFamily("liasse_page_seconds", "Time to read a page", labels=[])
        _add(pages, [], self.counted.get("pages", {}))
        yield from (ended, jobs, pages)


def _add(family: HistogramMetricFamily, labels: list[str], times: Json) -> None:
    bounds = [*(str(float(bound)) for bound in tallies.BOUNDS), "+Inf"]
    counts = accumulate(times.get("counts", [0] * len(bounds)))
    family.add_metric(labels, list(zip(bounds, counts, strict=True)), times.get("sum", 0))
