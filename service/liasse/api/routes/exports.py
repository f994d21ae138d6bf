"""Routes that hand over a document or a folder. Another process writes a file, which streams."""

import os
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated, BinaryIO, Literal

from pydantic import Field
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from liasse.api.auth import caller_of
from liasse.api.recording import record
from liasse.api.requests import JsonBody, Query, WaitQuery
from liasse.api.responses import attachment
from liasse.api.router import DOCUMENT, FOLDER, Reply, Router
from liasse.api.service import Service, document_of, folder_of, service_of
from liasse.api.waiting import UNREAD, entry_response, wait_for_outcome
from liasse.documents.selection import Selection
from liasse.errors import LiasseError
from liasse.exports.style import MEDIA_TYPES, ExportFormat, Report, Style
from liasse.jobs import request_tasks
from liasse.locales import Language
from liasse.models.base import Omittable
from liasse.models.result import Pending, Result, ResultSummary
from liasse.store import folders
from liasse.store.incoming import ScratchFile

_CHUNK_BYTES = 2**18

router = Router()


class ExportQuery(Query):
    lang: Omittable[Language] = None
    style: Literal["french", "international"] = "french"


class ChosenDocument(JsonBody):
    """Without `papers`, the whole of it."""

    file_hash: str
    papers: Annotated[list[int], Field(min_length=1)] | None = None


class ExportChoice(JsonBody):
    documents: Annotated[list[ChosenDocument], Field(min_length=1)]

    def selection(self) -> Selection:
        whole = (each.file_hash for each in self.documents if not each.papers)
        papers = ((each.file_hash, paper) for each in self.documents for paper in each.papers or ())
        return Selection(frozenset(whole), frozenset(papers))


@router.route(
    f"GET {DOCUMENT}/pdf",
    "Download a document as a searchable PDF",
    {200: ("The PDF", "application/pdf"), **UNREAD},
    needs="reader",
    action="exported",
)
async def searchable_pdf(request: Request, query: WaitQuery) -> Response:
    service, document = service_of(request), document_of(request)
    state = await wait_for_outcome(request, document, query.wait)
    if not isinstance(state.entry, ResultSummary):
        return entry_response(document, state.entry)
    return await _download(
        service,
        state.file_name.rsplit(".", 1)[0] or "document",
        "pdf",
        lambda path: service.export_pool.run_for(
            request, request_tasks.searchable_pdf, document, path
        ),
    )


@router.route(
    f"GET {DOCUMENT}/markdown",
    "Get its text with its headings, lists and tables",
    {200: ("The Markdown", "text/markdown"), **UNREAD},
    needs="reader",
)
async def markdown(request: Request, query: WaitQuery) -> Response:
    document = document_of(request)
    state = await wait_for_outcome(request, document, query.wait)
    if not isinstance(state.entry, ResultSummary):
        return entry_response(document, state.entry)
    text = await service_of(request).export_pool.run_for(request, request_tasks.markdown, document)
    return Response(text, media_type="text/markdown")


@router.route(
    f"GET {DOCUMENT}/tables/{{number:int}}.xlsx",
    "Download a table, with the parts that continue it, as a sheet",
    {200: ("The workbook", MEDIA_TYPES["xlsx"]), **UNREAD},
    needs="reader",
    action="exported",
)
async def table_sheet(request: Request, query: WaitQuery) -> Response:
    service, document, number = (
        service_of(request),
        document_of(request),
        request.path_params["number"],
    )
    state = await wait_for_outcome(request, document, query.wait)
    result = state.entry.earlier_result if isinstance(state.entry, Pending) else state.entry
    if not isinstance(result, Result):
        return entry_response(document, state.entry)
    if not 0 < number <= len(result.tables):
        raise LiasseError("not-found.table")
    parts = result.table_parts(number - 1)
    return await _download(
        service,
        f"{state.file_name.rsplit('.', 1)[0] or 'document'}-{number}",
        "xlsx",
        lambda path: service.export_pool.run_for(request, request_tasks.table_sheet, parts, path),
    )


def _declare_export(export_format: ExportFormat) -> None:
    address, name = f"{FOLDER}/export.{export_format}", export_format.upper()
    replies: dict[int, Reply] = {200: ("The file", MEDIA_TYPES[export_format])}

    @router.route(
        f"GET {address}",
        f"Export a folder as {name}",
        replies,
        needs="reader",
        action="recorded-by-handler",
    )
    async def export(request: Request, query: ExportQuery) -> Response:
        return await _export(request, query, export_format, None)

    @router.route(
        f"POST {address}",
        f"Export chosen documents or papers as {name}",
        replies,
        needs="reader",
        action="recorded-by-handler",
    )
    async def export_chosen(request: Request, query: ExportQuery, body: ExportChoice) -> Response:
        return await _export(request, query, export_format, body.selection())


async def _export(
    request: Request, query: ExportQuery, export_format: ExportFormat, selection: Selection | None
) -> Response:
    service, caller = service_of(request), caller_of(request)
    style = Style.chosen(query.lang, query.style)
    folder = await run_in_threadpool(folders.require, folder_of(request))

    async def write(path: Path) -> Report | None:
        return await service.export_pool.run_for(
            request,
            request_tasks.export_folder,
            folder,
            caller,
            selection,
            export_format,
            style,
            path,
        )

    name = await run_in_threadpool(folders.name_of, folder)
    response = await _download(service, name, export_format, write)
    chosen = {*selection.documents, *(each for each, _ in selection.papers)} if selection else ()
    await record(request, folder, "exported", *sorted(chosen), format=export_format)
    return response


for _format in MEDIA_TYPES:
    _declare_export(_format)


async def _download(
    service: Service,
    name: str,
    export_format: ExportFormat,
    write: Callable[[Path], Awaitable[Report | None]],
) -> Response:
    with ScratchFile(service.data) as scratch, ExitStack() as on_failure:
        file = on_failure.enter_context(scratch.path.open("rb"))
        report = await write(scratch.path)
        on_failure.pop_all()
    size = os.fstat(file.fileno()).st_size
    headers = attachment(f"{name}.{export_format}") | {"Content-Length": str(size)}
    if report:
        headers["Liasse-Entries"] = report.summary
    return StreamingResponse(_chunks(file), headers=headers, media_type=MEDIA_TYPES[export_format])


def _chunks(file: BinaryIO) -> Iterator[bytes]:
    with file:
        while chunk := file.read(_CHUNK_BYTES):
            yield chunk
