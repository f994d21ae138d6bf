"""Routes that show a folder's people and its sale's checklist, and change that list."""
# ruff: noqa: ARG001

from typing import Annotated

from pydantic import Field
from starlette.requests import Request

from liasse.api.requests import JsonBody, LanguageQuery
from liasse.api.router import FOLDER, Reply, Router
from liasse.api.service import folder_of
from liasse.models.checklist import Checklist, ChosenState, OfficeChecklist
from liasse.models.people import People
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


@router.route(f"GET {FOLDER}/people", "List its people", {200: ("Its people", People)})
def people(request: Request) -> People:
    folders.require(folder_of(request))
    return People(people=[])


@router.route(f"GET {FOLDER}/checklist", "Say what its sale needs, and what is there", _CHECKLIST)
def checklist(request: Request, query: LanguageQuery) -> Checklist:
    folders.require(folder_of(request))
    return Checklist(sale=None, sections=[], warnings=[])


@router.route(f"POST {FOLDER}/checklist", "Add an item to its checklist", _CHECKLIST)
def add_item(request: Request, query: LanguageQuery, body: NewItem) -> Checklist:
    return checklist(request, query)


@router.route(f"DELETE {FOLDER}/checklist", "Take back every change to its checklist", _CHECKLIST)
def reset(request: Request, query: LanguageQuery) -> Checklist:
    return checklist(request, query)


@router.route(f"PATCH {FOLDER}/checklist/{{item}}", "Change an item", _CHECKLIST)
def change_item(request: Request, query: LanguageQuery, body: ItemChange) -> Checklist:
    return checklist(request, query)


@router.route(f"DELETE {FOLDER}/checklist/{{item}}", "Take back an item's changes", _CHECKLIST)
def reset_item(request: Request, query: LanguageQuery) -> Checklist:
    return checklist(request, query)


@router.route("GET /api/checklist", "Read the office's checklist", _OFFICE)
def office_checklist(request: Request, query: LanguageQuery) -> OfficeChecklist:
    return OfficeChecklist(text="", shipped="", warnings=[])


@router.route("PUT /api/checklist", "Replace the office's checklist", _OFFICE)
def replace_office_checklist(
    request: Request, query: LanguageQuery, body: OfficeText
) -> OfficeChecklist:
    return office_checklist(request, query)


@router.route("DELETE /api/checklist", "Go back to the shipped checklist", _OFFICE)
def remove_office_checklist(request: Request, query: LanguageQuery) -> OfficeChecklist:
    return office_checklist(request, query)
