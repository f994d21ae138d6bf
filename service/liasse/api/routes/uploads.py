"""Routes that ask for a document to be read: by sending it, or by retrying it."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter, ValidationError
from starlette.requests import Request
from starlette.responses import Response

from liasse.api.access import admit_to, confirm
from liasse.api.auth import caller_of
from liasse.api.multipart import UploadParser
from liasse.api.recording import author_of, record
from liasse.api.requests import CreateQuery, FolderHash, JsonBody, WaitQuery
from liasse.api.responses import ModelResponse
from liasse.api.router import DOCUMENT, Body, Reply, Router
from liasse.api.service import Service, document_of, service_of
from liasse.api.threads import run_for_folder
from liasse.api.waiting import entry_response, polling_headers, wait_for_outcome
from liasse.documents import submit
from liasse.documents.binning import sending
from liasse.documents.submit import ReadOptions, SubmitStatus, UploadedFile
from liasse.errors import LiasseError
from liasse.models.base import Model
from liasse.models.job import Failure, JobOptions
from liasse.models.result import Pending, Result
from liasse.ocr_languages import parse_lang, require_installed
from liasse.store import history
from liasse.store.incoming import IncomingFile
from liasse.store.paths import Document

_LONGEST_PASSWORD = 1024
_BOOLEAN = TypeAdapter(bool)

router = Router()


class UploadQuery(WaitQuery, CreateQuery):
    pass


class UploadForm(JsonBody):
    document: Annotated[str, Field(json_schema_extra={"format": "binary"})]
    folder_hash: FolderHash
    lang: str = ""
    password: str = ""
    analyze: bool = False


class RetryBody(JsonBody):
    lang: str | None = None
    password: str | None = None
    extract_only: bool = Field(False, description="Find the values again, with no OCR")


class Accepted(Model):
    file_hash: str
    folder_hash: str
    status: Literal["processing"] = "processing"
    already_pending: bool


_REPLIES: dict[int, Reply] = {
    200: ("The result", Result),
    202: ("A job is owed", Accepted),
    422: ("The job failed", Failure),
}


@router.route(
    "POST /api/extract",
    "Send a document to be read",
    _REPLIES,
    needs="maker",
    action="recorded-by-handler",
    reads=Body(UploadForm, ("multipart/form-data",)),
)
async def upload(request: Request, query: UploadQuery) -> Response:
    service = service_of(request)
    limit = service.settings.max_upload_bytes

    def check_field(name: str, value: str) -> None:
        if name == "folderHash":  # Early, so that a large file is not received for nothing.
            admit_to(request, value, "editor")

    with IncomingFile(service.data, limit) as incoming:
        form = UploadParser(incoming, check_field)
        await form.receive(request, limit)
        confirm(request)
        folder_hash = form.fields["folderHash"]
        document, status = await run_for_folder(
            folder_hash, _submit, request, incoming, form, query.create
        )
    return await _acknowledge(request, document, status, query.wait)


@router.route(
    f"POST {DOCUMENT}/retry",
    "Run its job again",
    _REPLIES,
    needs="editor",
    action="recorded-by-handler",
)
async def retry(request: Request, query: WaitQuery, body: RetryBody) -> Response:
    document = document_of(request)
    status = await run_for_folder(document.folder.hash, _retry, service_of(request), document, body)
    await record(request, document.folder, "retried", document.hash)
    return await _acknowledge(request, document, status, query.wait)


def _submit(
    request: Request, incoming: IncomingFile, form: UploadParser, create: bool
) -> tuple[Document, SubmitStatus]:
    service, caller = service_of(request), caller_of(request)
    folder = service.data.folder(form.fields["folderHash"])
    options = _read_options(service, form.fields.get("lang", ""), form.fields.get("password"))
    options = replace(options, analyze=_wants_analysis(form.fields.get("analyze", "")))
    file = UploadedFile.of(incoming, form.file_name)
    with sending(folder.document(incoming.hash), author := author_of(request)):
        outcome = submit.submit(
            folder, file, options, service.admission.admit, create=create, by=caller
        )
    history.record(folder, author, "added", incoming.hash)
    return outcome


def _retry(service: Service, document: Document, body: RetryBody) -> SubmitStatus:
    if not body.extract_only:
        options = _read_options(service, body.lang, body.password)
        return submit.retry(document, options, service.admission.admit)
    if body.lang or body.password:
        raise LiasseError("bad-request.extract-only")
    return submit.retry_extraction(document, service.admission.admit)


def _wants_analysis(written: str) -> bool:
    try:
        return _BOOLEAN.validate_python(written.strip() or False)
    except ValidationError:
        raise LiasseError("bad-request.boolean", name="analyze") from None


def _read_options(service: Service, written_lang: str | None, password: str | None) -> ReadOptions:
    if password and (len(password) > _LONGEST_PASSWORD or "\0" in password):
        raise LiasseError("bad-request.password")
    if written_lang is None:
        return ReadOptions(None, password or None)
    lang = parse_lang(written_lang)
    if lang and service.settings.workers:  # Workers elsewhere may have other languages.
        require_installed(lang)
    return ReadOptions(JobOptions(lang=lang), password or None)


async def _acknowledge(
    request: Request, document: Document, status: SubmitStatus, wait: float
) -> Response:
    if wait or status == "already-read":
        state = await wait_for_outcome(request, document, wait)
        if not isinstance(state.entry, Pending):
            # Whoever asked for this job hears that it failed, even if an earlier result stays.
            failure = None if status == "already-read" else state.failure
            return entry_response(document, failure or state.entry)
    accepted = Accepted(
        file_hash=document.hash,
        folder_hash=document.folder.hash,
        already_pending=status == "already-pending",
    )
    return ModelResponse(accepted, 202, polling_headers(document))
