"""A folder's results, and the hints that say when to ask for them again."""

import asyncio
import time
from collections.abc import AsyncIterator
from typing import Literal

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from liasse.api.access import is_still_allowed
from liasse.api.auth import caller_of
from liasse.api.requests import Count, Query
from liasse.api.responses import ModelResponse
from liasse.api.router import FOLDER, UNCHANGED, Router
from liasse.api.service import folder_of, service_of
from liasse.api.threads import run_for_folder
from liasse.documents.listing import FolderScan, ListingVersion
from liasse.documents.states import document_state
from liasse.models.base import Model, Omittable
from liasse.models.job import Failure
from liasse.models.result import Pending, Result, ResultSummary
from liasse.store.changes import ClientVersion
from liasse.store.paths import Folder

_EVENT_TICK_SECONDS = 0.25
_KEEP_ALIVE_SECONDS = 15.0

router = Router()


class ListingQuery(Query):
    view: Literal["full", "summary"] = "full"
    limit: Omittable[Count] = None
    offset: Count = 0


class Listing(Model):
    folder_hash: str
    count: int
    has_pending: bool
    results: list[Result | ResultSummary]
    pending: list[Pending]
    errors: list[Failure]


@router.route(
    f"GET {FOLDER}/results",
    "List what is read, pending and failed",
    {200: ("The listing", Listing), **UNCHANGED},
    needs="reader",
)
async def results(request: Request, query: ListingQuery) -> Response:
    service, folder, caller = service_of(request), folder_of(request), caller_of(request)
    known = request.headers.get("if-none-match", "")

    def headers(version: ListingVersion) -> dict[str, str]:
        return {"ETag": f'"{version.digest}-{query.view}-{query.offset}-{query.limit}"'}

    def unchanged(version: ListingVersion) -> Response | None:
        matches = known == "*" or headers(version)["ETag"] in known
        return Response(status_code=304, headers=headers(version)) if matches else None

    def respond() -> Response:
        scan = FolderScan.of(folder, caller)
        if scan.states:
            service.versions[folder, caller] = scan.version
        else:
            service.versions.pop((folder, caller), None)
        return unchanged(scan.version) or ModelResponse(
            _listing(folder, scan, query), headers=headers(scan.version)
        )

    last = service.versions.get((folder, caller))
    if last and (response := unchanged(last)) and last.is_current():
        return response
    return await run_for_folder(folder.hash, respond)


def _listing(folder: Folder, scan: FolderScan, query: ListingQuery) -> Listing:
    done = [state for state in scan.states if isinstance(state.entry, ResultSummary)]
    others = [state for state in scan.states if not isinstance(state.entry, ResultSummary)]
    shown = done[query.offset :][: query.limit]
    left_out = len(done) - len(shown)
    if query.view == "full":
        # A document may have moved on since the scan; it then stands where it now belongs.
        shown = [state for each in shown if (state := document_state(each.document, whole=True))]
    entries = [state.entry for state in others + shown]
    read = [entry for entry in entries if isinstance(entry, ResultSummary)]
    pending = [entry for entry in entries if isinstance(entry, Pending)] + scan.analyses
    return Listing(
        folder_hash=folder.hash,
        count=left_out + len(read),
        has_pending=bool(pending),
        results=read,
        pending=pending,
        errors=[entry for entry in entries if isinstance(entry, Failure)],
    )


@router.route(
    f"GET {FOLDER}/events",
    "Hear when a poll is worth making",
    {200: ("Hints", "text/event-stream")},
    needs="reader",
)
async def events(request: Request) -> Response:
    folder = folder_of(request)
    hints = () if request.method == "HEAD" else _hints(request, folder)
    return StreamingResponse(
        hints, media_type="text/event-stream", headers={"X-Accel-Buffering": "no"}
    )


async def _hints(request: Request, folder: Folder) -> AsyncIterator[str]:
    """A look costs three system calls a folder and, unlike a watcher, works on a network share."""
    version, last_sent = ClientVersion.take(folder, caller_of(request)), time.monotonic()
    yield "retry: 3000\n\n"
    while not service_of(request).stopping and is_still_allowed(request):
        marks = version.marks
        if not version.is_current():
            version = ClientVersion.take(folder, caller_of(request))
        if version.marks != marks:
            last_sent = time.monotonic()
            yield f'event: changed\ndata: {{"folderHash": "{folder.hash}"}}\n\n'
        elif time.monotonic() - last_sent > _KEEP_ALIVE_SECONDS:
            last_sent = time.monotonic()
            yield ": keep-alive\n\n"
        await asyncio.sleep(_EVENT_TICK_SECONDS)
