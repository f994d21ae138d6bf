"""One job in its owner's hands: whatever happens, it ends or stays owed."""

import asyncio
import logging
from contextlib import suppress

from liasse.errors import LiasseError, is_disk_full
from liasse.jobs.pool import Pool
from liasse.jobs.read_job import ReadJob
from liasse.settings import Settings
from liasse.store.claims import Claim, JobWithdrawnError

log = logging.getLogger(__name__)

_FULL_DISK_PAUSE_SECONDS = 3.0
_INTERNAL = LiasseError(
    "internal", "Liasse failed on this document; the worker's log has the cause. Retry it."
)


async def carry_out(claim: Claim, pool: Pool, settings: Settings, stop: asyncio.Event) -> None:
    job = ReadJob(claim, pool, settings, stop)
    try:
        await _run_to_outcome(job, claim)
    except* JobWithdrawnError:
        log.info("job withdrawn %s", claim.document)
    except* OSError as errors:
        log.error("job cannot write %s: %s", claim.document, errors.exceptions[0])
        await asyncio.sleep(_FULL_DISK_PAUSE_SECONDS)
    finally:
        if job.attempt_is_open:  # Only the death of a worker uses up an attempt.
            with suppress(JobWithdrawnError, OSError):
                claim.count_attempt(-1)


async def _run_to_outcome(job: ReadJob, claim: Claim) -> None:
    try:
        if findings := await job.run():
            await asyncio.to_thread(claim.succeed, findings)
            times = " ".join(f"{name}={value}" for name, value in findings["timings"].items())
            log.info("job done %s pages=%d %s", claim.document, findings["pageCount"], times)
    except Exception as raised:
        cause = raised.exceptions[0] if isinstance(raised, ExceptionGroup) else raised
        if isinstance(cause, JobWithdrawnError) or is_disk_full(cause):
            raise cause from None
        error = cause if isinstance(cause, LiasseError) else _INTERNAL
        await asyncio.to_thread(claim.fail, error)
        trace = cause if error is _INTERNAL else None
        log.warning("job failed %s code=%s", claim.document, error.code, exc_info=trace)
