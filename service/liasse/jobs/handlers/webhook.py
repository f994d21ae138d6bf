"""Telling another program that a document has ended. The call is a job, so no restart loses it."""

import asyncio
import hashlib
import hmac
import time

from liasse import clock
from liasse.errors import RetryableError
from liasse.jobs.context import Context
from liasse.jobs.kinds import JobKind, RunningJob
from liasse.jobs.limits import Limit
from liasse.jobs.retry import RetryPolicy
from liasse.models.base import Model, Omittable
from liasse.models.job import Failure
from liasse.models.problems import Problem
from liasse.models.result import Pending
from liasse.queue.claims import Claim
from liasse.queue.states import job_state_under_lock
from liasse.store.outcomes import AnyOutcome
from liasse.store.paths import DataDir, JobFiles

_TIMEOUT_SECONDS = 15.0
_LOOK_AGAIN_SECONDS = 2


class WebhookArguments(Model):
    folder_hash: str
    file_hash: str
    job_id: str


class _Call(WebhookArguments):
    id: str
    status: str
    timestamp: str
    file_name: str
    error: Omittable[Problem] = None


def enqueue_call(claim: Claim, outcome: str) -> None:
    files, hooks = claim.files, claim.files.folder.data.webhooks
    call_id = hashlib.sha256(f"{files} {claim.flag.job_id}".encode()).hexdigest()[:32]
    about = WebhookArguments(
        folder_hash=files.folder.hash, file_hash=files.name, job_id=claim.flag.job_id
    )
    with hooks.changing():
        KIND.enqueue(JobFiles(hooks, call_id), outcome, about)


async def _call(job: RunningJob[WebhookArguments], context: Context) -> None:
    claim, settings = job.claim, context.settings
    entry = await asyncio.to_thread(_entry_of, context.data, job.arguments)
    if isinstance(entry, Pending):
        return await asyncio.to_thread(claim.postpone, _LOOK_AGAIN_SECONDS)
    if entry:  # Otherwise it was deleted or replaced, and there is nothing to tell.
        if not (settings.webhook_url and settings.webhook_secret):
            raise RetryableError("not-configured.webhook")
        call = _Call(
            **dict(job.arguments),
            id=claim.files.name,
            status=entry.status,
            timestamp=entry.timestamp,
            file_name=entry.file_name,
            error=entry.error if isinstance(entry, Failure) else None,
        )
        secret = settings.webhook_secret.get_secret_value()
        await _post(settings.webhook_url, secret, call.to_json())
    return await asyncio.to_thread(claim.finish)


def _entry_of(data: DataDir, about: WebhookArguments) -> Pending | AnyOutcome | None:
    files = data.folder(about.folder_hash).document(about.file_hash).job
    with files.folder.reading():  # Its outcome is written after this call's flag.
        state = job_state_under_lock(files)
    return state.entry if state and state.entry.job_id == about.job_id else None


async def _post(url: str, secret: str, body: bytes) -> None:
    import httpx2  # Every worker loads this module, and few have a webhook.

    from liasse.intake.download import USER_AGENT, tls

    now = str(int(time.time()))
    signature = hmac.new(secret.encode(), f"{now}.".encode() + body, "sha256").hexdigest()
    headers = {
        "Content-Type": "application/json",
        "User-Agent": USER_AGENT,
        "Liasse-Signature": f"t={now},v1={signature}",
    }
    try:
        async with (
            asyncio.timeout(_TIMEOUT_SECONDS),
            httpx2.AsyncClient(verify=tls(), trust_env=False, timeout=None) as client,
            client.stream("POST", url, content=body, headers=headers) as reply,
        ):
            if not reply.is_success:
                wait = clock.retry_after(reply.headers.get("retry-after"))
                raise RetryableError("webhook-failed.status", wait, status=reply.status_code)
    except (TimeoutError, httpx2.HTTPError, httpx2.InvalidURL):
        raise RetryableError("webhook-failed.unreachable") from None


KIND = JobKind(
    "webhook",
    WebhookArguments,
    _call,
    limits=lambda _flag, _settings: [Limit("webhook", 4)],
    retry=RetryPolicy(tries=30),  # About a day.
    keeps_error=False,
)
