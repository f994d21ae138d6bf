"""One job in its owner's hands: whatever its kind and whatever happens, it ends or stays owed."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from liasse import clock
from liasse.errors import LiasseError, RetryableError, is_disk_full
from liasse.jobs import claude_jobs, fetch_jobs, read_job, webhook
from liasse.jobs.workshop import Workshop
from liasse.store import tallies
from liasse.store.claims import Claim, JobWithdrawnError

log = logging.getLogger(__name__)

_ERRANDS: dict[str, Callable[[Claim, Workshop], Awaitable[None]]] = {
    "critique": claude_jobs.critique,
    "analysis": claude_jobs.analysis,
    "fetch": fetch_jobs.fetch,
    "feed": fetch_jobs.poll_feed,
    "webhook": webhook.call,
}
_FULL_DISK_PAUSE_SECONDS = 3.0
_WEBHOOK_TRIES = 30  # About a day.
_TRIES_WHEN_ASKED_TO_WAIT = 10
_INTERNAL = LiasseError(
    "internal", "Liasse failed on this document; the worker's log has the cause. Retry it."
)


async def carry_out(claim: Claim, shop: Workshop) -> None:
    try:
        await _run_to_outcome(claim, shop)
    except* JobWithdrawnError:
        log.info("job withdrawn %s", claim.document)
    except* OSError as errors:
        log.error("job cannot write %s: %s", claim.document, errors.exceptions[0])
        await asyncio.sleep(_FULL_DISK_PAUSE_SECONDS)
    finally:
        with suppress(JobWithdrawnError, OSError):  # Only a worker's death uses up an attempt.
            claim.return_attempt()


def _tries(claim: Claim, shop: Workshop) -> int:
    return _WEBHOOK_TRIES if claim.request.kind == "webhook" else shop.settings.tries


async def _run(claim: Claim, shop: Workshop) -> None:
    if (deaths := claim.progress.fruitless_attempts) >= _tries(claim, shop):
        raise LiasseError(
            "crashed",
            f"The worker died {deaths} times on this job without getting any further. "
            "Check the machine's memory and the log, then retry.",
        )
    if claim.request.kind == "read":
        await read_job.ReadJob(claim, shop).run()
    else:
        if claim.request.kind != "fetch":  # It only streams to disk, which kills no worker.
            await asyncio.to_thread(claim.begin_attempt)
        await _ERRANDS[claim.request.kind](claim, shop)


async def _run_to_outcome(claim: Claim, shop: Workshop) -> None:
    kind, began = claim.request.kind, time.monotonic()
    if shop.settings.webhook_url and kind in {"read", "fetch"}:
        claim.before_outcome = partial(webhook.owe_call, claim)
    try:
        await _run(claim, shop)
    except Exception as raised:
        cause = raised.exceptions[0] if isinstance(raised, ExceptionGroup) else raised
        if isinstance(cause, JobWithdrawnError) or is_disk_full(cause):
            raise cause from None
        await asyncio.to_thread(_after_failure, claim, cause, _tries(claim, shop))
    if claim.outcome:
        seconds = time.monotonic() - began
        if claim.outcome == "done":
            pages = len(claim.page_seconds)
            log.info(
                "job done %s kind=%s seconds=%.3f pages=%d pagesSeconds=%.3f",
                claim.document,
                kind,
                seconds,
                pages,
                sum(claim.page_seconds),
            )
        tallies.add(shop.data, kind, claim.outcome, seconds, claim.page_seconds)


def _after_failure(claim: Claim, cause: Exception, tries: int) -> None:
    if isinstance(cause, RetryableError):
        failures = claim.progress.postponements + 1
        if failures < (
            tries if cause.retry_after is None else max(tries, _TRIES_WHEN_ASKED_TO_WAIT)
        ):
            wait = clock.back_off(failures) if cause.retry_after is None else cause.retry_after
            log.warning("job postponed %s code=%s seconds=%g", claim.document, cause.code, wait)
            claim.postpone(wait)
            return
    error = cause if isinstance(cause, LiasseError) else _INTERNAL
    if claim.request.kind in {"webhook", "feed"}:  # Nobody would look for their errors.
        claim.conclude(error.code)
    else:
        claim.fail(error)
    log.warning(
        "job failed %s code=%s",
        claim.document,
        error.code,
        exc_info=cause if error is _INTERNAL else None,
    )
