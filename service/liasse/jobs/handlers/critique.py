"""Claude's critique of a text. Only who asked, and holds its id, can reach it, and not for long."""

import asyncio
import re
import secrets
import time
from contextlib import suppress

from liasse.claude import prompts
from liasse.errors import LiasseError
from liasse.jobs.context import Context
from liasse.jobs.kinds import JobKind, Periodic, RunningJob
from liasse.jobs.limits import claude_limits
from liasse.models.analysis import Usage
from liasse.models.base import Model
from liasse.queue.enqueue import remove_job
from liasse.queue.states import JobState, job_state
from liasse.settings import Settings
from liasse.store.files import DRAFT_NAME, names_in
from liasse.store.paths import DataDir, JobFiles

_ID = re.compile(r"[0-9a-f]{32}")


class CritiqueArguments(Model):
    title: str = ""
    content: str = ""
    truncated: bool = False
    user_id: str | None = None


class CritiqueOutput(Model):
    critique: str
    rewrite: str
    model: str
    usage: Usage


def enqueue_critique(data: DataDir, arguments: CritiqueArguments) -> str:
    files = JobFiles(data.critiques, secrets.token_hex(16))
    with data.critiques.changing():
        KIND.enqueue(files, "critique", arguments)
    return files.name


def critique_state(
    data: DataDir, job_id: str, user_id: str | None, keep_seconds: float
) -> JobState:
    if not _ID.fullmatch(job_id):
        raise LiasseError("bad-request.job-id")
    files = JobFiles(data.critiques, job_id)
    _erase_if_expired(files, keep_seconds)
    state = job_state(files)
    asker = state.job.arguments(CritiqueArguments).user_id if state and state.job else None
    if state and asker == user_id:
        return state
    raise LiasseError("not-found.job")


async def _critique(job: RunningJob[CritiqueArguments], context: Context) -> None:
    material = prompts.material(title=job.arguments.title, content=job.arguments.content)
    reply = await (await context.claude()).ask(prompts.CRITIQUE, material, prompts.CritiqueAnswer)
    output = CritiqueOutput(**dict(reply.answer), model=reply.model, usage=reply.usage)
    await asyncio.to_thread(job.claim.save_output, output)


def _erase_all_expired(data: DataDir, settings: Settings) -> None:
    names = [*names_in(data.critiques.uploads), *names_in(data.critiques.cache)]
    for job_id in filter(_ID.fullmatch, {name.partition(".")[0] for name in names}):
        _erase_if_expired(JobFiles(data.critiques, job_id), settings.ai_keep)


def _has_expired(files: JobFiles, keep_seconds: float) -> bool:
    if not files.flag.exists():
        for path in (files.result, files.error, files.meta):
            with suppress(FileNotFoundError):
                return time.time() - path.stat().st_mtime > keep_seconds
    return False


def _erase_if_expired(files: JobFiles, keep_seconds: float) -> None:
    if _has_expired(files, keep_seconds):
        with files.folder.changing():
            remove_job(files, "expired")
            for directory in (files.folder.uploads, files.folder.cache):
                (directory / DRAFT_NAME).unlink(missing_ok=True)


KIND = JobKind(
    "critique",
    CritiqueArguments,
    _critique,
    claude_limits,
    periodic=Periodic(_erase_all_expired, lambda settings: min(30, settings.ai_keep)),
)
