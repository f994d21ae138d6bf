"""Routes that show a folder's people and its sale's checklist, and change that list."""

from typing import Annotated

from pydantic import Field
from starlette.requests import Request

from liasse.api.auth import caller_of
from liasse.api.requests import JsonBody, LanguageQuery
from liasse.api.router import FOLDER, Reply, Router
from liasse.api.service import folder_of, service_of
from liasse.documents import checklist as editing
from liasse.documents.contents import FolderContents
from liasse.models.checklist import Checklist, ChosenState, OfficeChecklist
from liasse.models.people import People
from liasse.sale.wording import checklist_of, people_list
from liasse.store import folders

_CHECKLIST: dict[int, Reply] = {200: ("Its checklist", Checklist)}
_OFFICE: dict[int, Reply] = {200: ("The office's checklist", OfficeChecklist)}

router = Router()


class NewItem(JsonBody):
    label: str
    section: str = "sale"


class ItemChange(JsonBody):
    """A key that is left out stays as it is, and null takes it back."""

    state: ChosenState | None = None
    file_hash: str | None = None
    paper: int | None = None
    months: Annotated[int, Field(ge=1, le=1200)] | None = None
    note: str | None = None


class OfficeText(JsonBody):
    text: str


@router.route(
    f"GET {FOLDER}/people", "List its people", {200: ("Its people", People)}, needs="reader"
)
def people(request: Request) -> People:
    contents = _contents(request)
    return people_list(contents.papers, contents.sale)


@router.route(
    f"GET {FOLDER}/checklist",
    "Say what its sale needs, and what is there",
    _CHECKLIST,
    needs="reader",
)
def checklist(request: Request, query: LanguageQuery) -> Checklist:
    return checklist_of(_contents(request).sale, query.lang)


@router.route(
    f"POST {FOLDER}/checklist",
    "Add an item to its checklist",
    _CHECKLIST,
    needs="editor",
    action="checklist-changed",
)
def add_item(request: Request, query: LanguageQuery, body: NewItem) -> Checklist:
    editing.add_item(_contents(request), body.label, body.section)
    return checklist(request, query)


@router.route(
    f"DELETE {FOLDER}/checklist",
    "Take back every change to its checklist",
    _CHECKLIST,
    needs="editor",
    action="checklist-changed",
)
def reset(request: Request, query: LanguageQuery) -> Checklist:
    editing.reset(folder_of(request))
    return checklist(request, query)


@router.route(
    f"PATCH {FOLDER}/checklist/{{item}}",
    "Change an item",
    _CHECKLIST,
    needs="editor",
    action="checklist-changed",
)
def change_item(request: Request, query: LanguageQuery, body: ItemChange) -> Checklist:
    changes = {name: getattr(body, name) for name in body.model_fields_set}
    editing.change_item(_contents(request), request.path_params["item"], changes)
    return checklist(request, query)


@router.route(
    f"DELETE {FOLDER}/checklist/{{item}}",
    "Take back an item's changes",
    _CHECKLIST,
    needs="editor",
    action="checklist-changed",
)
def reset_item(request: Request, query: LanguageQuery) -> Checklist:
    editing.reset_item(_contents(request), request.path_params["item"])
    return checklist(request, query)


@router.route("GET /api/checklist", "Read the office's checklist", _OFFICE, needs="signed-in")
def office_checklist(request: Request, query: LanguageQuery) -> OfficeChecklist:
    return editing.office_checklist(service_of(request).data, query.lang)


@router.route(
    "PUT /api/checklist",
    "Replace the office's checklist",
    _OFFICE,
    needs="admin",
    action="checklist-changed",
)
def replace_office_checklist(
    request: Request, query: LanguageQuery, body: OfficeText
) -> OfficeChecklist:
    editing.replace_office_checklist(service_of(request).data, body.text)
    return office_checklist(request, query)


@router.route(
    "DELETE /api/checklist",
    "Go back to the shipped checklist",
    _OFFICE,
    needs="admin",
    action="checklist-changed",
)
def remove_office_checklist(request: Request, query: LanguageQuery) -> OfficeChecklist:
    editing.replace_office_checklist(service_of(request).data, "")
    return office_checklist(request, query)


def _contents(request: Request) -> FolderContents:
    return FolderContents.of(folders.require(folder_of(request)), caller_of(request))
