"""The search route."""

from pydantic import Field
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request

from liasse.api.auth import caller_of
from liasse.api.recording import record
from liasse.api.requests import Count, FolderHash, Query
from liasse.api.router import Router
from liasse.api.service import service_of
from liasse.models.base import Omittable
from liasse.models.search import Hits

_MOST_HITS = 200

router = Router()


class SearchQuery(Query):
    q: str = Field("", description='Words, "a phrase", a prefix*, amounts, dates')
    folder: Omittable[FolderHash] = None
    limit: Count = 20
    offset: Count = 0


@router.route(
    "GET /api/search",
    "Find words, phrases and numbers",
    {200: ("The hits", Hits)},
    needs="signed-in",
    action="recorded-by-handler",
)
async def search(request: Request, query: SearchQuery) -> Hits:
    service, caller = service_of(request), caller_of(request)
    folders = [service.data.folder(query.folder)] if query.folder else None
    if folders is None and not caller.is_admin:
        folders = await run_in_threadpool(lambda: caller.readable(service.data.folders()))
    found = await service.indexer.search(
        query.q, folders, query.offset, min(query.limit, _MOST_HITS)
    )
    for folder_hash in {each.folder_hash for each in found.hits}:
        await record(request, service.data.folder(folder_hash), "searched")
    return found
