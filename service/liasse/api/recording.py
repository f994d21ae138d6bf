"""Writing in the history what a request did."""

from typing import Literal, Unpack

from starlette.requests import Request

from liasse.api.auth import auth_of, caller_of
from liasse.api.service import folder_of, service_of
from liasse.api.threads import run_for_folder
from liasse.models.history import Action, Author
from liasse.store import history
from liasse.store.paths import Folder

RouteAction = Action | Literal["recorded-by-handler"]


def author_of(request: Request) -> Author:
    name, address = caller_of(request).name, request.client and request.client.host
    return Author(name, None if name or auth_of(request).is_open() else "token", address)


async def record_route(request: Request, action: RouteAction, status: int) -> None:
    """Of the document or the folder that its address names, or else of the office."""
    is_done = status < 400 and not (request.method == "GET" and status == 202)
    if action == "recorded-by-handler" or not is_done:
        return
    service, named = service_of(request), request.path_params
    folder = folder_of(request) if "folder" in named else service.data.office
    if action == "erased":  # What comes back under the same name is read anew.
        service.recent_reads.forget(folder)
    await record(request, folder, action, *filter(None, [named.get("hash")]))


async def record(
    request: Request,
    folder: Folder,
    action: Action,
    *file_hashes: str,
    **details: Unpack[history.Details],
) -> None:
    """For async handlers, and for what may be repeated. The others call the store."""
    if request.method == "HEAD":
        return
    caller, recent = caller_of(request), service_of(request).recent_reads
    is_in_parts = action == "exported" and "range" in request.headers
    repeats = action in {"read", "searched"} or is_in_parts
    if repeats and not (folder.exists() and recent.is_new(folder, (caller, action, file_hashes))):
        return
    author = author_of(request)
    await run_for_folder(
        folder.hash, history.record, folder, author, action, *file_hashes, **details
    )
