"""Routes that say what is off in a folder, and settle it."""

from starlette.requests import Request

from liasse.api.requests import JsonBody, LanguageQuery
from liasse.api.router import FOLDER, Router
from liasse.api.service import folder_of
from liasse.checks.wording import check_list
from liasse.documents import alarms
from liasse.models.checks import CheckList

router = Router()


class DismissalNote(JsonBody):
    note: str = ""


@router.route(f"GET {FOLDER}/checks", "Say what is off in it", {200: ("The checks", CheckList)})
def checks(request: Request, query: LanguageQuery) -> CheckList:
    folder = folder_of(request)
    return check_list(alarms.folder_alarms(folder), folder.hash, query.lang)


@router.route(
    f"POST {FOLDER}/checks/{{check}}/dismiss",
    "Settle an alarm, with a note",
    {200: ("The checks", CheckList)},
)
def dismiss(request: Request, query: LanguageQuery, body: DismissalNote) -> CheckList:
    address = request.client and request.client.host
    alarms.dismiss(folder_of(request), request.path_params["check"], body.note, address)
    return checks(request, query)


@router.route(
    f"DELETE {FOLDER}/checks/{{check}}/dismiss",
    "Raise a settled alarm again",
    {200: ("The checks", CheckList)},
)
def raise_again(request: Request, query: LanguageQuery) -> CheckList:
    alarms.raise_again(folder_of(request), request.path_params["check"])
    return checks(request, query)
