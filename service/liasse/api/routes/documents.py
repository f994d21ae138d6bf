"""Routes of one document: its result, its text and its original; cancelling and erasing it."""

from pathlib import Path

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from liasse.api.requests import WaitQuery
from liasse.api.responses import OpenFileResponse, attachment
from liasse.api.router import DOCUMENT, DONE, Router
from liasse.api.service import document_of
from liasse.api.waiting import UNREAD, entry_response, wait_for_outcome
from liasse.documents import removal
from liasse.documents.learning import passing_on_lessons
from liasse.documents.states import existing_state
from liasse.models.base import Model
from liasse.models.job import Failure
from liasse.models.result import Pending, Result, ResultSummary
from liasse.search.erasure import erasing_words
from liasse.store.documents import open_original

router = Router()


@router.route(
    f"GET {DOCUMENT}",
    "Get a document's result",
    {200: ("The result", Result), **UNREAD},
    needs="reader",
)
async def get(request: Request, query: WaitQuery) -> Response:
    state = await wait_for_outcome(request, document_of(request), query.wait)
    return entry_response(state.document, state.entry)


@router.route(f"DELETE {DOCUMENT}", "Erase every trace of a document", DONE, needs="editor")
def erase(request: Request) -> None:
    document = document_of(request)
    with passing_on_lessons(document.folder), erasing_words(document.folder, document.hash):
        removal.erase(document)


@router.route(
    f"POST {DOCUMENT}/cancel",
    "Stop its job; an earlier result stays",
    {200: ("Its state", Result | ResultSummary | Pending | Failure)},
    needs="editor",
)
def cancel(request: Request) -> Model:
    document = document_of(request)
    removal.cancel(document)
    return existing_state(document).entry


@router.route(
    f"GET {DOCUMENT}/original",
    "Download the file as it was sent",
    {200: ("The file", "*/*")},
    needs="reader",
)
def original(request: Request) -> Response:
    state = existing_state(document_of(request))
    file, file_format = open_original(state.document)
    headers = attachment(state.job.file_name if state.job else Path(file.name).name)
    headers["Content-Security-Policy"] = "default-src 'none'; sandbox"  # Should it be HTML.
    return OpenFileResponse(file, headers, file_format.mime_type)


@router.route(
    f"GET {DOCUMENT}/text",
    "Get its text",
    {200: ("The text", "text/plain"), **UNREAD},
    needs="reader",
)
async def text(request: Request, query: WaitQuery) -> Response:
    state = await wait_for_outcome(request, document_of(request), query.wait)
    if isinstance(state.entry, Result):
        return PlainTextResponse(state.entry.text)
    return entry_response(state.document, state.entry)
