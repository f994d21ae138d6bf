"""Telling another program that a document has ended. The call is a job, so no restart loses it."""

import asyncio
import hashlib
import hmac
import time

import httpx2
from pydantic_core import to_json

from liasse import clock
from liasse.errors import RetryableError
from liasse.intake.download import USER_AGENT, tls
from liasse.jobs.workshop import Workshop
from liasse.store import errands
from liasse.store.claims import Claim
from liasse.store.paths import Document
from liasse.store.records import Json
from liasse.store.states import state_under_lock

_TIMEOUT_SECONDS = 15.0


def owe_call(claim: Claim, outcome: str) -> None:
    document, hooks = claim.document, claim.document.folder.data.webhooks
    call_id = hashlib.sha256(f"{document} {claim.flag.job_id}".encode()).hexdigest()[:32]
    about = {
        "folderHash": document.folder.hash,
        "fileHash": document.hash,
        "jobId": claim.flag.job_id,
    }
    with hooks.changing():
        errands.owe(Document(hooks, call_id), "webhook", outcome, about)


async def call(claim: Claim, shop: Workshop) -> None:
    about, settings = claim.request.source, shop.settings
    document = shop.data.folder(about["folderHash"]).document(about["fileHash"])

    def outcome() -> Json | None:
        with document.folder.locked():  # Its outcome is written after this job's flag.
            state = state_under_lock(document)
        return state.entry if state and state.entry["jobId"] == about["jobId"] else None

    entry = await asyncio.to_thread(outcome)
    if entry and entry["status"] == "processing":
        return await asyncio.to_thread(claim.postpone, 2)
    if entry:  # Otherwise it was deleted or replaced, and there is nothing to tell.
        if not (settings.webhook_url and settings.webhook_secret):
            raise RetryableError("not-configured", "This worker has no --webhook-url.")
        told = {
            key: entry[key] for key in ("status", "timestamp", "fileName", "error") if key in entry
        }
        body = to_json({"id": claim.document.hash, **about, **told})
        await _post(settings.webhook_url, settings.webhook_secret.get_secret_value(), body)
    return await asyncio.to_thread(claim.conclude)


async def _post(url: str, secret: str, body: bytes) -> None:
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
                raise RetryableError(
                    "webhook-failed", f"The webhook answered {reply.status_code}.", wait
                )
    except (TimeoutError, httpx2.HTTPError, httpx2.InvalidURL):
        raise RetryableError("webhook-failed", "The webhook could not be reached.") from None
