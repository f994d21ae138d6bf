"""Routes of one page: its image, and the words on it."""

from dataclasses import asdict

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from liasse.api import inputs
from liasse.api.replies import JsonReply
from liasse.api.service import document_of, service_of
from liasse.errors import LiasseError
from liasse.jobs import tasks
from liasse.store import derived
from liasse.store.documents import source_of

_SIDES = {"page": 2000, "thumbnail": 200}


async def image(request: Request) -> Response:
    document, number = document_of(request), request.path_params["number"]
    size = inputs.choice(request, "size", *_SIDES)
    source = await run_in_threadpool(source_of, document)
    page = await run_in_threadpool(derived.page, document, number)
    rotation = page.rotation if page else 0
    headers = {"ETag": f'"{document.hash[:32]}-{number}-{rotation}-{size}"'}
    if headers["ETag"] in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    kept = size == "thumbnail" and page is not None
    content = derived.thumbnail(document, number, rotation) if kept else None
    if content is None:
        content = await service_of(request).painters.run(
            tasks.page_image, source, number, rotation, _SIDES[size]
        )
        if kept:
            await run_in_threadpool(derived.keep_thumbnail, document, number, rotation, content)
    return Response(content, headers=headers, media_type="image/jpeg")


def words(request: Request) -> Response:
    page = derived.page(document_of(request), request.path_params["number"])
    if page is None:
        raise LiasseError("not-found", "No such page has been read. See the document's state.")
    placed = [
        {"text": word.text, "box": word.box, "confidence": word.confidence, "line": index}
        for index, line in enumerate(page.lines)
        for word in line.words
    ]
    warnings = [asdict(warning) for warning in page.warnings]
    heading = {"page": page.number, "method": page.method, "rotation": page.rotation}
    return JsonReply({**heading, "words": placed, "warnings": warnings})
