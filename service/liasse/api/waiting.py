"""Waiting for a document's job to end, and answering with where it stands."""

import time

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from liasse.api.responses import ModelResponse
from liasse.api.router import Reply
from liasse.api.service import service_of
from liasse.documents.states import DocumentState, existing_state
from liasse.models.job import Failure
from liasse.models.result import Pending, ResultSummary
from liasse.store.paths import Document

_TICK_SECONDS = 0.025

UNREAD: dict[int, Reply] = {202: ("Still pending", Pending), 422: ("Its job failed", Failure)}


async def wait_for_outcome(request: Request, document: Document, seconds: float) -> DocumentState:
    deadline = time.monotonic() + seconds
    async for changed in service_of(request).ticks(document.folder, _TICK_SECONDS):
        if time.monotonic() >= deadline or await request.is_disconnected():
            break
        if changed:
            state = await run_in_threadpool(existing_state, document, whole=True)
            if not isinstance(state.entry, Pending):
                return state
    return await run_in_threadpool(existing_state, document, whole=True)


def entry_response(document: Document, entry: Pending | ResultSummary | Failure) -> Response:
    if isinstance(entry, Pending):
        return ModelResponse(entry, 202, polling_headers(document))
    if isinstance(entry, Failure):
        return ModelResponse(entry, 500 if entry.error.code == "internal" else 422)
    return ModelResponse(entry)


def polling_headers(document: Document) -> dict[str, str]:
    address = f"/api/folders/{document.folder.hash}/files/{document.hash}"
    return {"Location": address, "Retry-After": "2"}
