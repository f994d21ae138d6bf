"""The one place where a request's caller is held to what its route needs."""

import asyncio
from typing import Literal

from starlette.requests import Request

from liasse.api.auth import auth_of, caller_of
from liasse.api.service import service_of
from liasse.errors import LiasseError
from liasse.models.users import FolderRole

Needs = Literal["anyone", "signed-in", "reader", "editor", "maker", "admin"]
"""A `maker` is an editor of the folder, or is about to make it."""

_LOOK_AGAIN_SECONDS = 1.0
# A crowd of waits is looked at less often. None is answered without a last look.
_MOST_LOOKS_A_SECOND = 20


def admit(request: Request, needs: Needs) -> None:
    """Before the body is read."""
    request.state.needs, request.state.folders = needs, []
    if "folder" in request.path_params:
        role: FolderRole = "reader" if needs == "reader" else "editor"
        request.state.folders.append((request.path_params["folder"], role))
    _enforce(request)


def admit_to(request: Request, folder_hash: str, role: FolderRole) -> None:
    """For a folder that the query or the body names."""
    request.state.folders.append((folder_hash, role))
    confirm(request)


def confirm(request: Request) -> None:
    """Refuse a request whose session or right has ended since it began."""
    if request.state.needs != "anyone":
        request.state.caller = auth_of(request).identify(request)
        _enforce(request)


def is_still_allowed(request: Request) -> bool:
    try:
        confirm(request)
    except LiasseError:
        return False
    return True


async def loss_of_access(request: Request) -> None:
    """Returns once `confirm` would refuse."""
    while is_still_allowed(request):  # Other processes change the files too.
        crowd = service_of(request).flag_watch.awaited_count
        await asyncio.sleep(max(_LOOK_AGAIN_SECONDS, crowd / _MOST_LOOKS_A_SECOND))


def _enforce(request: Request) -> None:
    needs: Needs = request.state.needs
    if needs == "anyone":
        return
    caller = caller_of(request)
    if needs == "admin" and not caller.is_admin:
        raise LiasseError("forbidden.admin")
    for folder_hash, role in request.state.folders:
        folder = service_of(request).data.folder(folder_hash)
        # Should another make it first, `folders.adding_to` refuses under the folder's lock.
        if needs != "maker" or folder.exists():
            caller.require(folder, role)
