"""Routes that hand over a document or a folder. A helper writes a file, which then streams."""

from collections.abc import Awaitable, Callable, Iterator
from pathlib import Path
from typing import BinaryIO

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from liasse.api import inputs
from liasse.api.documents import awaited_state, state_reply
from liasse.api.replies import attachment
from liasse.api.service import Service, folder_of, service_of
from liasse.exports.style import MEDIA_TYPES, Style
from liasse.jobs import tasks
from liasse.store import folders
from liasse.store.incoming import ScratchFile

_CHUNK_BYTES = 2**18


async def document(request: Request) -> Response:
    service, state = service_of(request), await awaited_state(request)
    if state.status != "done":
        return state_reply(state)
    name = state.entry["fileName"].rsplit(".", 1)[0] or "document"
    return await _download(
        service,
        name,
        "pdf",
        lambda path: service.exporters.run(tasks.searchable_pdf, state.document, path),
    )


async def folder(request: Request) -> Response:
    service, kind = service_of(request), request.url.path.rpartition(".")[2]
    lang = inputs.choice(request, "lang", "fr", "en") if "lang" in request.query_params else None
    style = Style.chosen(lang, inputs.choice(request, "style", "french", "international"))
    chosen = await run_in_threadpool(folders.require, folder_of(request))
    name = await run_in_threadpool(folders.name_of, chosen)
    return await _download(
        service,
        name,
        kind,
        lambda path: service.exporters.run(tasks.export_folder, chosen, kind, style, path),
    )


async def _download(
    service: Service, name: str, kind: str, write: Callable[[Path], Awaitable[None]]
) -> Response:
    with ScratchFile(service.data) as scratch:
        await write(scratch.path)
        size, file = scratch.path.stat().st_size, scratch.path.open("rb")
    headers = attachment(f"{name}.{kind}") | {"Content-Length": str(size)}
    return StreamingResponse(_chunks(file), headers=headers, media_type=MEDIA_TYPES[kind])


def _chunks(file: BinaryIO) -> Iterator[bytes]:
    with file:
        while chunk := file.read(_CHUNK_BYTES):
            yield chunk
