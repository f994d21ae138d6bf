"""The routes by which a person corrects and approves a document's papers, or splits it anew."""

from starlette.requests import Request

from liasse.api.edit_bodies import (
    CorrectionsBody,
    PaperChanges,
    PaperStarts,
    edit_of_fields,
    edit_of_paper,
)
from liasse.api.recording import author_of
from liasse.api.requests import Query, preferred_language
from liasse.api.reviewer import Reviewer
from liasse.api.router import DOCUMENT, Router
from liasse.api.service import document_of, service_of
from liasse.api.threads import run_for_folder
from liasse.documents.states import DocumentState, existing_state
from liasse.errors import LiasseError
from liasse.locales import Language
from liasse.models.base import Model, Omittable
from liasse.models.job import Failure
from liasse.models.papers import main_paper
from liasse.models.result import Pending, Result

router = Router()


class TypingQuery(Query):
    lang: Omittable[Language] = None


@router.route(
    f"PATCH {DOCUMENT}/fields",
    "Correct the main paper's values; null withdraws a correction",
    {200: ("Its state", Result | Pending | Failure)},
    needs="editor",
    action="recorded-by-handler",
)
async def correct_fields(request: Request, query: TypingQuery, body: CorrectionsBody) -> Model:
    edit = edit_of_fields(body, query.lang)
    result = (await _state(request)).result
    await _reviewer(request).correct(main_paper(result.papers) if result else None, edit)
    return (await _state(request, whole=True)).entry


@router.route(
    f"PATCH {DOCUMENT}/papers/{{id:int}}",
    "Correct a paper's type, fields or rows, or approve it",
    {200: ("The result", Result)},
    needs="editor",
    action="recorded-by-handler",
)
async def correct_paper(request: Request, query: TypingQuery, body: PaperChanges) -> Model:
    if (result := (await _state(request)).result) is None:
        raise LiasseError("conflict.not-read")
    paper = next((each for each in result.papers if each.id == request.path_params["id"]), None)
    if paper is None:
        raise LiasseError("not-found.paper")
    edit = edit_of_paper(body, paper.pages, query.lang or preferred_language(request))
    await _reviewer(request).correct(paper, edit)
    return await _latest_result(request)


@router.route(
    f"PUT {DOCUMENT}/papers",
    "Say on which pages its papers start",
    {200: ("The result", Result)},
    needs="editor",
    action="recorded-by-handler",
)
async def split(request: Request, body: PaperStarts) -> Model:
    await _reviewer(request).split(body.starts, body.seen.starts if body.seen else None)
    return await _latest_result(request)


def _reviewer(request: Request) -> Reviewer:
    return Reviewer(service_of(request), document_of(request), author_of(request))


async def _state(request: Request, *, whole: bool = False) -> DocumentState:
    document = document_of(request)
    return await run_for_folder(document.folder.hash, existing_state, document, whole=whole)


async def _latest_result(request: Request) -> Model:
    """Even while a job is owed: checking one paper may have its neighbours extracted again."""
    state = await _state(request, whole=True)
    return state.result or state.entry
