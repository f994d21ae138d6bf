"""Waiting for a document's job to end, and answering with where it stands."""

import asyncio
import time

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from liasse.api.access import confirm, loss_of_access
from liasse.api.requests import disconnection
from liasse.api.responses import ModelResponse
from liasse.api.router import Reply
from liasse.api.service import service_of
from liasse.api.threads import run_for_folder
from liasse.documents.states import DocumentState, existing_state
from liasse.models.job import Failure
from liasse.models.result import Pending, ResultSummary
from liasse.store.paths import Document

# An owner that dies just after writing its outcome leaves the flag.
_LOOK_AGAIN_SECONDS = 30.0

UNREAD: dict[int, Reply] = {202: ("Still pending", Pending), 422: ("Its job failed", Failure)}


async def wait_for_outcome(request: Request, document: Document, seconds: float) -> DocumentState:
    service, deadline = service_of(request), time.monotonic() + seconds
    while True:
        state = await run_for_folder(document.folder.hash, existing_state, document, whole=True)
        left = deadline - time.monotonic()
        if not isinstance(state.entry, Pending) or left <= 0 or service.stopping:
            return state
        removal = service.flag_watch.removal_of(document.job.flag)
        departure = asyncio.create_task(disconnection(request))
        refusal = asyncio.create_task(loss_of_access(request))
        try:
            done, _ = await asyncio.wait(
                (removal, departure, refusal),
                timeout=min(left, _LOOK_AGAIN_SECONDS),
                return_when=asyncio.FIRST_COMPLETED,
            )
        finally:
            removal.cancel()
            departure.cancel()
            refusal.cancel()
        if departure in done:
            raise ClientDisconnect
        confirm(request)


def entry_response(document: Document, entry: Pending | ResultSummary | Failure) -> Response:
    if isinstance(entry, Pending):
        return ModelResponse(entry, 202, polling_headers(document))
    if isinstance(entry, Failure):
        return ModelResponse(entry, 500 if entry.error.code == "internal" else 422)
    return ModelResponse(entry)


def polling_headers(document: Document) -> dict[str, str]:
    address = f"/api/folders/{document.folder.hash}/files/{document.hash}"
    return {"Location": address, "Retry-After": "2"}
