"""Routes that say what is off in a folder, and settle it."""

import asyncio

from starlette.requests import ClientDisconnect, Request

from liasse.api.auth import caller_of
from liasse.api.recording import author_of
from liasse.api.requests import JsonBody, LanguageQuery
from liasse.api.router import FOLDER, Router
from liasse.api.service import folder_of, service_of
from liasse.api.threads import run_for_folder
from liasse.checks.wording import check_list
from liasse.documents import alarms
from liasse.models.checks import CheckList

router = Router()


class DismissalNote(JsonBody):
    note: str = ""


@router.route(
    f"GET {FOLDER}/checks",
    "Say what is off in it",
    {200: ("The checks", CheckList)},
    needs="reader",
)
async def checks(request: Request, query: LanguageQuery) -> CheckList:
    """One caller at a time: the next finds them cached, and none holds a thread while it waits."""
    folder = folder_of(request)
    async with service_of(request).checking.setdefault(folder, asyncio.Lock()):
        if await request.is_disconnected():
            raise ClientDisconnect
        return await run_for_folder(folder.hash, _checks, request, query)


def _checks(request: Request, query: LanguageQuery) -> CheckList:
    folder = folder_of(request)
    return check_list(alarms.folder_alarms(folder, caller_of(request)), folder.hash, query.lang)


@router.route(
    f"POST {FOLDER}/checks/{{check}}/dismiss",
    "Settle an alarm, with a note",
    {200: ("The checks", CheckList)},
    needs="editor",
    action="recorded-by-handler",
)
def dismiss(request: Request, query: LanguageQuery, body: DismissalNote) -> CheckList:
    alarms.dismiss(
        folder_of(request),
        request.path_params["check"],
        body.note,
        caller_of(request),
        author_of(request),
    )
    return _checks(request, query)


@router.route(
    f"DELETE {FOLDER}/checks/{{check}}/dismiss",
    "Raise a settled alarm again",
    {200: ("The checks", CheckList)},
    needs="editor",
    action="recorded-by-handler",
)
def raise_again(request: Request, query: LanguageQuery) -> CheckList:
    alarms.raise_again(
        folder_of(request), request.path_params["check"], caller_of(request), author_of(request)
    )
    return _checks(request, query)
