"""Routes of one page: its image, and the words on it."""

from typing import Literal

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from liasse.api.recording import record
from liasse.api.requests import Query
from liasse.api.router import DOCUMENT, UNCHANGED, Router
from liasse.api.service import document_of, service_of
from liasse.api.threads import run_for_folder
from liasse.errors import LiasseError
from liasse.jobs import request_tasks
from liasse.models.base import Model
from liasse.models.page import Box, ImageSize, Method
from liasse.models.problems import DocumentWarning
from liasse.store.documents import original_of
from liasse.store.pages import read_page, read_thumbnail, save_thumbnail

_PAGE = DOCUMENT + "/pages/{number:int}"
_SIZES = {"page": ImageSize(2000, narrow_side=1000), "thumbnail": ImageSize(200)}

router = Router()


class ImageQuery(Query):
    size: Literal["page", "thumbnail"] = "page"


class PageWord(Model):
    text: str
    box: Box
    confidence: float
    line: int


class PageWords(Model):
    page: int
    method: Method | None
    rotation: int
    words: list[PageWord]
    warnings: list[DocumentWarning]


@router.route(
    f"GET {_PAGE}/image",
    "Get a page's upright image",
    {200: ("The image", "image/jpeg"), **UNCHANGED},
    needs="reader",
    action="recorded-by-handler",
)
async def image(request: Request, query: ImageQuery) -> Response:
    document, number = document_of(request), request.path_params["number"]
    await run_in_threadpool(original_of, document)
    # A folder's table shows the thumbnails of all its documents.
    await record(request, document.folder, "read", *[document.hash] if query.size == "page" else [])
    page = await run_in_threadpool(read_page, document, number)
    rotation = page.rotation if page else 0
    size = _SIZES[query.size]
    version = f"{rotation}-{size.longest_side}-{size.narrow_side}"
    headers = {"ETag": f'"{document.hash[:32]}-{number}-{version}"'}
    if headers["ETag"] in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    is_kept = query.size == "thumbnail" and page is not None
    content = read_thumbnail(document, number, rotation) if is_kept else None
    if content is None:
        content = await service_of(request).page_pool.run_for(
            request, request_tasks.page_image, document, number, size
        )
        if is_kept:
            await run_for_folder(
                document.folder.hash, save_thumbnail, document, number, rotation, content
            )
    return Response(content, headers=headers, media_type="image/jpeg")


@router.route(
    f"GET {_PAGE}/words",
    "Get a page's words and their boxes",
    {200: ("The words", PageWords)},
    needs="reader",
)
def words(request: Request) -> PageWords:
    page = read_page(document_of(request), request.path_params["number"])
    if page is None:
        raise LiasseError("not-found.unread-page")
    return PageWords(
        page=page.number,
        method=page.method,
        rotation=page.rotation,
        words=[
            PageWord(text=word.text, box=word.box, confidence=word.confidence, line=index)
            for index, line in enumerate(page.lines)
            for word in line.words
        ],
        warnings=page.warnings,
    )
