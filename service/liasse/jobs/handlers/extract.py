"""Finding a document's values in its saved pages. Every reading ends with this too."""

import asyncio
import logging
import time
from contextlib import suppress
from pathlib import Path

from liasse import __version__, clock
from liasse.errors import LiasseError
from liasse.file_format import InputFile
from liasse.jobs import tasks
from liasse.jobs.context import Context
from liasse.jobs.kinds import JobKind, RunningJob
from liasse.jobs.limits import EXTRACTION, Limit
from liasse.jobs.pool.local import LOADING_SECONDS, PageProcess, ProcessDiedError
from liasse.jobs.pool.page_process import TaskError
from liasse.models.guidance import Guidance
from liasse.models.job import EXTRACT, Origin
from liasse.models.problems import DocumentWarning
from liasse.models.result import Extraction, Result, Timings, Versions
from liasse.queue.claims import Claim
from liasse.settings import Settings
from liasse.store import pages as page_store
from liasse.store.documents import input_file_of
from liasse.store.guidance import guidance_for
from liasse.store.outcomes import heading_of, read_result

log = logging.getLogger(__name__)

_WORDS_A_TIME_LIMIT = 50_000
_FAILED = "extraction-failed"


async def _extract_again(job: RunningJob[Origin], context: Context) -> None:
    claim, began = job.claim, time.time()
    pages = await asyncio.to_thread(page_store.saved_pages, claim.files.document)
    await asyncio.to_thread(claim.record_pages, done=len(pages), count=len(pages))
    await asyncio.to_thread(claim.begin_attempt)
    file = await asyncio.to_thread(input_file_of, claim.files.document)
    await extract_and_save(claim, context, file, pages, began)


async def extract_and_save(
    claim: Claim, context: Context, file: InputFile, pages: list[Path], began: float
) -> None:
    """End a document's job. `began` is when its owner started on it."""
    while not claim.outcome:  # Once more if what people have said changes meanwhile.
        guidance = await asyncio.to_thread(guidance_for, claim.files.document)
        async with context.pool.turn(urgent=True) as process:
            try:
                found = await _run_rules(process, context.settings, file, pages, guidance)
            except LiasseError as error:
                log.warning("extraction failed %s code=%s", claim.files, error.code)
                found = await _text_with_warning(process, claim, pages, error)
        await asyncio.to_thread(_save, claim, _result(claim, file, *found, began), guidance)


async def _run_rules(
    process: PageProcess,
    settings: Settings,
    file: InputFile,
    pages: list[Path],
    guidance: Guidance,
) -> tuple[Extraction, Timings]:
    words = await asyncio.to_thread(page_store.rough_word_count, pages)
    limit = settings.extract_timeout * (1 + words / _WORDS_A_TIME_LIMIT)
    try:
        for _ in range(settings.tries):
            with suppress(ProcessDiedError):  # The kill may have come from outside.
                await process.run(tasks.load_rules, settings.spacy_model, limit=LOADING_SECONDS)
                return await process.run(
                    tasks.extract, file, pages, guidance, settings.spacy_model, limit=limit
                )
    except TimeoutError:
        raise LiasseError("timeout.extraction", seconds=round(limit, 1)) from None
    except TaskError as error:
        log.error("a rule raised %s", error)
    raise LiasseError("crashed.extraction")


async def _text_with_warning(
    process: PageProcess, claim: Claim, pages: list[Path], error: LiasseError
) -> tuple[Extraction, Timings]:
    """Raises the error instead where an earlier result has the same text, and its values too."""
    text, timings = await process.run(tasks.assemble_text, pages, limit=LOADING_SECONDS)
    earlier = await asyncio.to_thread(read_result, claim.files, whole=True)
    is_same_text = isinstance(earlier, Result) and earlier.text == text.text
    if earlier and is_same_text and all(each.code != _FAILED for each in earlier.warnings):
        raise error
    warnings = [*text.warnings, DocumentWarning.caused_by(_FAILED, error.problem())]
    return text.model_copy(update={"warnings": warnings}), timings


def _result(
    claim: Claim, file: InputFile, extraction: Extraction, timings: Timings, began: float
) -> Result:
    job_times = {
        "queued_seconds": round(began - clock.epoch_seconds(claim.flag.timestamp), 3),
        "run_seconds": round(time.time() - began, 3),
    }
    return Result(
        **dict(heading_of(claim.files, claim.job)),
        **dict(extraction),
        origin=claim.job.arguments(Origin),
        options=claim.job.options,
        mime_type=file.format.mime_type,
        size=file.path.stat().st_size,
        timings=timings.model_copy(update=job_times),
        versions=Versions(liasse=__version__),
    )


def _save(claim: Claim, result: Result, guidance: Guidance) -> None:
    claim.save_result(result, only_if=lambda: guidance_for(claim.files.document) == guidance)


KIND = JobKind(
    EXTRACT,
    Origin,
    _extract_again,
    limits=lambda _, settings: [Limit(EXTRACTION, settings.workers)],
    counts_attempt_at_start=False,
    calls_webhook=True,
)
