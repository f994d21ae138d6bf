"""Running one job: whatever its kind and whatever happens, it ends or stays owed."""

import asyncio
import logging
import time
from contextlib import suppress
from functools import partial
from typing import Any

from liasse.errors import LiasseError, is_storage_unavailable
from liasse.jobs.context import Context
from liasse.jobs.handlers import webhook
from liasse.jobs.kinds import RunningJob
from liasse.queue.claims import JobWithdrawnError
from liasse.settings import Settings
from liasse.store import metrics

log = logging.getLogger(__name__)

_STORAGE_PAUSE_SECONDS = 3.0


async def run_job(job: RunningJob[Any], context: Context) -> None:
    try:
        await _run_to_outcome(job, context)
    except* JobWithdrawnError:
        log.info("job withdrawn %s", job.claim.files)
    except* OSError as errors:
        log.error("job cannot write %s: %s", job.claim.files, errors.exceptions[0])
        await asyncio.sleep(_STORAGE_PAUSE_SECONDS)
    finally:
        with suppress(JobWithdrawnError, OSError):  # Only a worker's death uses up an attempt.
            job.claim.refund_attempt()


async def _run_to_outcome(job: RunningJob[Any], context: Context) -> None:
    claim, began = job.claim, time.monotonic()
    if context.settings.webhook_url and job.kind.calls_webhook:
        claim.before_outcome = partial(webhook.enqueue_call, claim)
    try:
        await _attempt(job, context)
    except Exception as raised:
        cause = raised.exceptions[0] if isinstance(raised, ExceptionGroup) else raised
        if isinstance(cause, JobWithdrawnError) or is_storage_unavailable(cause):
            raise cause from None
        await asyncio.to_thread(_postpone_or_fail, job, cause, context.settings)
    seconds = time.monotonic() - began
    if claim.outcome == "done":
        log.info(
            "job done %s kind=%s seconds=%.3f pages=%d pagesSeconds=%.3f",
            claim.files,
            claim.kind,
            seconds,
            len(job.page_seconds),
            sum(job.page_seconds),
        )
    if claim.outcome:
        metrics.record_job(context.data, claim.kind, claim.outcome, seconds, job.page_seconds)


async def _attempt(job: RunningJob[Any], context: Context) -> None:
    deaths = job.claim.progress.fruitless_attempts
    if deaths >= job.kind.retry.most_tries(context.settings):
        raise LiasseError("crashed.worker", deaths=deaths)
    if job.kind.counts_attempt_at_start:
        await asyncio.to_thread(job.claim.begin_attempt)
    await job.kind.handler(job, context)


def _postpone_or_fail(job: RunningJob[Any], cause: Exception, settings: Settings) -> None:
    claim = job.claim
    error = cause if isinstance(cause, LiasseError) else LiasseError("internal.job")
    wait = job.kind.retry.wait_after(error, claim.progress.postponements + 1, settings)
    if wait is not None:
        log.warning("job postponed %s code=%s seconds=%g", claim.files, error.code, wait)
        claim.postpone(wait)
        return
    if job.kind.keeps_error:
        claim.fail(error)
    else:
        claim.finish(error.code)
    unexpected = None if error is cause else cause
    log.warning("job failed %s code=%s", claim.files, error.code, exc_info=unexpected)
