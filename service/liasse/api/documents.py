"""Routes of one document: upload, get, retry, cancel, correct, delete, original and text."""

import time
from dataclasses import replace

from pydantic import BaseModel, ConfigDict, RootModel, TypeAdapter, ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse, Response

from liasse.api import inputs
from liasse.api.multipart import UploadForm
from liasse.api.replies import JsonReply, attachment
from liasse.api.service import Service, document_of, service_of
from liasse.errors import bad_request
from liasse.extraction.values import normalised
from liasse.ocr_languages import parse_lang, require_installed
from liasse.store import documents
from liasse.store.documents import ReadOptions, SubmitStatus
from liasse.store.incoming import IncomingFile
from liasse.store.paths import Document
from liasse.store.states import State, existing_state

_WAIT_TICK_SECONDS = 0.025
_LONGEST_PASSWORD = 1024
_YES_OR_NO = TypeAdapter(bool)


class RetryBody(inputs.Body):
    lang: str | None = None
    password: str | None = None


Typed = str | int | float | None


class Wrapped(BaseModel):
    """A field in the shape that results give it."""

    value: Typed


class Corrections(RootModel[dict[str, Typed | Wrapped]]):
    model_config = ConfigDict(strict=True)


async def upload(request: Request) -> Response:
    service, wait = service_of(request), inputs.wait_seconds(request)
    limit = service.settings.max_upload_bytes

    def check_field(name: str, value: str) -> None:
        if name == "folderHash":  # Early, so that a large file is not received for nothing.
            service.data.folder(value)

    with IncomingFile(service.data, limit) as incoming:
        form = UploadForm(incoming, check_field)
        await form.receive(request, limit)
        document, verdict = await run_in_threadpool(_submit, service, incoming, form)
    return await _acknowledge(request, document, verdict, wait)


def _submit(
    service: Service, incoming: IncomingFile, form: UploadForm
) -> tuple[Document, SubmitStatus]:
    folder = service.data.folder(form.fields["folderHash"])
    wishes = _wishes(service, form.fields.get("lang", ""), form.fields.get("password"))
    wishes = replace(wishes, analyze=_is_yes(form.fields.get("analyze", "")))
    arrival = documents.UploadedFile.of(incoming, form.file_name)
    return documents.submit(folder, arrival, wishes, service.admission.admit)


def _is_yes(written: str) -> bool:
    try:
        return _YES_OR_NO.validate_python(written.strip() or False)
    except ValidationError:
        raise bad_request("analyze must be true or false.") from None


def _wishes(service: Service, written_lang: str | None, password: str | None) -> ReadOptions:
    if password and (len(password) > _LONGEST_PASSWORD or "\0" in password):
        raise bad_request("That cannot be a PDF's password. Check what is sent as `password`.")
    if written_lang is None:
        return ReadOptions(None, password or None)
    lang = parse_lang(written_lang)
    if lang and service.settings.workers:  # Workers elsewhere may have other languages.
        require_installed(lang)
    return ReadOptions({"lang": lang} if lang else {}, password or None)


async def retry(request: Request) -> Response:
    service, document = service_of(request), document_of(request)
    wait, body = inputs.wait_seconds(request), await inputs.json_body(request, RetryBody)
    wishes = await run_in_threadpool(_wishes, service, body.lang, body.password)
    verdict = await run_in_threadpool(documents.retry, document, wishes, service.admission.admit)
    return await _acknowledge(request, document, verdict, wait)


async def get(request: Request) -> Response:
    return state_reply(await awaited_state(request))


def cancel(request: Request) -> Response:
    document = document_of(request)
    documents.cancel(document)
    return JsonReply(existing_state(document).entry)


async def correct(request: Request) -> Response:
    document, body = document_of(request), await inputs.json_body(request, Corrections)
    values = {name: _corrected(name, given) for name, given in body.root.items()}
    await run_in_threadpool(documents.correct, document, values)
    return JsonReply((await run_in_threadpool(existing_state, document, whole=True)).entry)


def _corrected(name: str, given: Typed | Wrapped) -> str | None:
    typed = given.value if isinstance(given, Wrapped) else given
    if isinstance(typed, float):  # "1.234" would be a thousand.
        typed = f"{typed:.2f}"
    return None if typed is None else normalised(name, str(typed))


def delete(request: Request) -> Response:
    document = document_of(request)
    documents.delete(document)
    service_of(request).index.forget(document.folder, document.hash)
    return Response(status_code=204)


def original(request: Request) -> Response:
    state = existing_state(document_of(request))
    path, kind = documents.original_of(state.document)
    headers = attachment(state.request.file_name if state.request else path.name)
    headers["Content-Security-Policy"] = "default-src 'none'; sandbox"  # Should it be HTML.
    return FileResponse(path, headers=headers, media_type=kind.mime_type)


async def text(request: Request) -> Response:
    state = await awaited_state(request)
    return PlainTextResponse(state.entry["text"]) if state.status == "done" else state_reply(state)


async def awaited_state(request: Request) -> State:
    return await _wait_for_outcome(request, document_of(request), inputs.wait_seconds(request))


async def _wait_for_outcome(request: Request, document: Document, seconds: float) -> State:
    deadline = time.monotonic() + seconds
    async for changed in service_of(request).ticks(document.folder, _WAIT_TICK_SECONDS):
        if time.monotonic() >= deadline or await request.is_disconnected():
            break
        if changed:
            state = await run_in_threadpool(existing_state, document, whole=True)
            if state.status != "processing":
                return state
    return await run_in_threadpool(existing_state, document, whole=True)


async def _acknowledge(
    request: Request, document: Document, verdict: SubmitStatus, wait: float
) -> Response:
    if wait or verdict == "already-read":
        state = await _wait_for_outcome(request, document, wait)
        if state.status != "processing":
            return state_reply(state)
    body = {
        "fileHash": document.hash,
        "folderHash": document.folder.hash,
        "status": "processing",
        "alreadyPending": verdict == "already-pending",
    }
    return JsonReply(body, 202, _come_back(document))


def state_reply(state: State) -> Response:
    if state.status == "processing":
        return JsonReply(state.entry, 202, _come_back(state.document))
    if state.status == "error":
        return JsonReply(state.entry, 500 if state.entry["error"]["code"] == "internal" else 422)
    return JsonReply(state.entry)


def _come_back(document: Document) -> dict[str, str]:
    address = f"/api/folders/{document.folder.hash}/files/{document.hash}"
    return {"Location": address, "Retry-After": "2"}
