"""Routes for those who watch over the service."""

import asyncio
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
from starlette.requests import Request
from starlette.responses import Response

from liasse import __version__, clock
from liasse.api.responses import ModelResponse
from liasse.api.router import Router
from liasse.api.service import Service, service_of
from liasse.models.monitoring import BUCKET_SECONDS, Health, Histogram, Metrics, QueueStatus
from liasse.store.metrics import read_metrics

# Anyone may ask, so the disk is not looked at for each request.
_FRESH_SECONDS = 0.5

router = Router()


@router.route(
    "GET /health",
    "Count the live workers and the backlog",
    {200: ("The counts", Health), 503: ("Nothing can be saved", Health)},
    needs="anyone",
)
async def health(request: Request) -> Response:
    service = service_of(request)
    expires, found = service.recent_health
    if found is None or time.monotonic() >= expires:
        found = await asyncio.to_thread(_health_of, service)  # Not behind other requests' threads.
        service.recent_health = time.monotonic() + _FRESH_SECONDS, found
    return ModelResponse(found, 200 if found.status == "ok" else 503)


def _health_of(service: Service) -> Health:
    return Health(
        **dict(service.backlog.status()),
        status="ok" if service.data.is_writable() else "read-only",
        version=__version__,
    )


@router.route(
    "GET /metrics",
    "Get figures for Prometheus",
    {200: ("The figures", "text/plain")},
    needs="admin",
)
def metrics(request: Request) -> Response:
    service = service_of(request)
    collector = _Collector(service.backlog.status(), read_metrics(service.data))
    return Response(generate_latest(collector), media_type=CONTENT_TYPE_PLAIN_0_0_4)


@dataclass
class _Collector:
    status: QueueStatus
    metrics: Metrics

    def collect(self) -> Iterator[Metric]:
        oldest = self.status.oldest_job
        age = time.time() - clock.epoch_seconds(oldest) if oldest else 0
        yield GaugeMetricFamily("liasse_workers", "Live workers", self.status.workers)
        yield GaugeMetricFamily("liasse_backlog_jobs", "Jobs owed", self.status.backlog)
        yield GaugeMetricFamily("liasse_oldest_job_seconds", "Age of the oldest flag", age)
        ended = CounterMetricFamily("liasse_jobs", "Jobs ended", labels=["kind", "outcome"])
        for kind, outcomes in self.metrics.outcomes.items():
            for outcome, count in outcomes.items():
                ended.add_metric([kind, outcome], count)
        jobs = HistogramMetricFamily(
            "liasse_job_seconds", "Time of a job's last attempt", labels=["kind"]
        )
        for kind, times in self.metrics.jobs.items():
            _add(jobs, [kind], times)
        pages = HistogramMetricFamily("liasse_page_seconds", "Time to read a page", labels=[])
        _add(pages, [], self.metrics.pages)
        yield from (ended, jobs, pages)


def _add(family: HistogramMetricFamily, labels: list[str], times: Histogram) -> None:
    bounds = [*(str(float(bound)) for bound in BUCKET_SECONDS), "+Inf"]
    family.add_metric(labels, list(zip(bounds, accumulate(times.counts), strict=True)), times.sum)
