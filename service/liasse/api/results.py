"""A folder's results, and the hints that say when to ask for them again."""

import time
from collections.abc import AsyncIterator

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from liasse.api import inputs
from liasse.api.replies import JsonReply
from liasse.api.service import Service, folder_of, service_of
from liasse.store.changes import FolderVersion
from liasse.store.listing import Version
from liasse.store.paths import Folder
from liasse.store.states import State, current_state

_EVENT_TICK_SECONDS = 0.25
_KEEP_ALIVE_SECONDS = 15.0


async def results(request: Request) -> Response:
    service, folder = service_of(request), folder_of(request)
    view = inputs.choice(request, "view", "full", "summary")
    offset, limit = inputs.count(request, "offset") or 0, inputs.count(request, "limit")
    known = request.headers.get("if-none-match", "")

    def headers(version: Version) -> dict[str, str]:
        etag = f'"{version.digest}-{view}-{offset}-{limit}"'
        return {"ETag": etag}

    def unchanged(version: Version) -> Response | None:
        matches = known == "*" or headers(version)["ETag"] in known
        return Response(status_code=304, headers=headers(version)) if matches else None

    def scan() -> Response:
        version, states = Version.scan(folder)
        if states:
            service.versions[folder] = version
        else:
            service.versions.pop(folder, None)
        window = slice(offset, None if limit is None else offset + limit)
        return unchanged(version) or JsonReply(
            _listing(folder, states, window, whole=view == "full"), headers=headers(version)
        )

    last = service.versions.get(folder)
    if last and (reply := unchanged(last)) and last.is_current():
        return reply
    return await run_in_threadpool(scan)


def _listing(folder: Folder, states: list[State], window: slice, *, whole: bool) -> object:
    done = [state for state in states if state.status == "done"]
    shown = done[window]
    others = [state for state in states if state.status != "done"]
    count = len(done) - len(shown)
    if whole:
        # A document may have moved on since the scan; it then stands where it now belongs.
        again = [state for each in shown if (state := current_state(each.document, whole=True))]
        shown = [state for state in again if state.status == "done"]
        others += [state for state in again if state.status != "done"]
    pending = [state.entry for state in others if state.status == "processing"]
    return {
        "folderHash": folder.hash,
        "count": count + len(shown),
        "hasPending": bool(pending),
        "results": [state.entry for state in shown],
        "pending": pending,
        "errors": [state.entry for state in others if state.status == "error"],
    }


async def events(request: Request) -> Response:
    hints = _hints(service_of(request), folder_of(request))
    return StreamingResponse(
        hints, media_type="text/event-stream", headers={"X-Accel-Buffering": "no"}
    )


async def _hints(service: Service, folder: Folder) -> AsyncIterator[str]:
    marks, last_sent = FolderVersion.take(folder).marks, time.monotonic()
    yield "retry: 3000\n\n"
    async for changed in service.ticks(folder, _EVENT_TICK_SECONDS):
        if changed and (latest := FolderVersion.take(folder).marks) != marks:
            marks, last_sent = latest, time.monotonic()
            yield f'event: changed\ndata: {{"folderHash": "{folder.hash}"}}\n\n'
        elif time.monotonic() - last_sent > _KEEP_ALIVE_SECONDS:
            last_sent = time.monotonic()
            yield ": keep-alive\n\n"
