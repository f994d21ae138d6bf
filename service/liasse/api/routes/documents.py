"""Routes of one document: its result, its text and its original; changing and erasing it."""

from pathlib import Path

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from liasse.api.recording import author_of
from liasse.api.requests import EraseQuery, FolderHash, JsonBody, WaitQuery
from liasse.api.responses import OpenFileResponse, attachment
from liasse.api.router import DOCUMENT, DONE, Reply, Router
from liasse.api.service import document_of
from liasse.api.waiting import UNREAD, entry_response, wait_for_outcome
from liasse.documents import moving, removal
from liasse.documents.learning import passing_on_lessons
from liasse.documents.states import existing_state
from liasse.models.base import Model
from liasse.models.job import Failure
from liasse.models.result import Pending, Result, ResultSummary
from liasse.search.erasure import erasing_words
from liasse.store import history
from liasse.store.documents import open_original
from liasse.store.incoming import chosen_name

router = Router()

STATE: dict[int, Reply] = {200: ("Its state", Result | ResultSummary | Pending | Failure)}


class DocumentChanges(JsonBody):
    file_name: str | None = None
    folder_hash: FolderHash | None = None


@router.route(
    f"GET {DOCUMENT}",
    "Get a document's result",
    {200: ("The result", Result), **UNREAD},
    needs="reader",
)
async def get(request: Request, query: WaitQuery) -> Response:
    state = await wait_for_outcome(request, document_of(request), query.wait)
    return entry_response(state.document, state.entry)


@router.route(
    f"PATCH {DOCUMENT}",
    "Rename it, or move it to another folder",
    STATE,
    needs="editor",
    action="recorded-by-handler",
)
def update(request: Request, body: DocumentChanges) -> Model:
    document = document_of(request)
    source, author = document.folder, author_of(request)
    name = None if body.file_name is None else chosen_name(body.file_name)
    if body.folder_hash is not None and body.folder_hash != source.hash:
        target = source.data.folder(body.folder_hash)
        with (
            passing_on_lessons(source),
            passing_on_lessons(target),
            erasing_words(source, document.hash),
        ):
            document = moving.move(document, target)
        history.record(source, author, "moved-out", document.hash)
        history.record(target, author, "moved-in", document.hash)
    if name:
        moving.rename(document, name)
        history.record(document.folder, author, "renamed", document.hash)
    return existing_state(document).entry


@router.route(
    f"DELETE {DOCUMENT}", "Erase every trace of a document", DONE, needs="editor", action="erased"
)
def erase(request: Request, query: EraseQuery) -> None:
    document = document_of(request)
    with passing_on_lessons(document.folder), erasing_words(document.folder, document.hash):
        removal.erase(document, only_if_binned=query.binned)


@router.route(
    f"POST {DOCUMENT}/cancel",
    "Stop its job; an earlier result stays",
    STATE,
    needs="editor",
    action="recorded-by-handler",
)
def cancel(request: Request) -> Model:
    document = document_of(request)
    if removal.cancel(document):
        history.record(document.folder, author_of(request), "cancelled", document.hash)
    return existing_state(document).entry


@router.route(
    f"GET {DOCUMENT}/original",
    "Download the file as it was sent",
    {200: ("The file", "*/*")},
    needs="reader",
    action="exported",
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
