"""Routes that say who did what, in a folder or in the office."""

from functools import cache
from itertools import islice
from typing import Annotated

from pydantic import Field
from starlette.requests import Request

from liasse.api.requests import Query
from liasse.api.router import FOLDER, Reply, Router
from liasse.api.service import folder_of, service_of
from liasse.models.base import Omittable
from liasse.models.history import History, ShownEvent
from liasse.store import folders
from liasse.store.history import Position, events_in
from liasse.store.jobs import read_job
from liasse.store.paths import HASH_PATTERN, Folder

_MOST_EVENTS = 1000
_EVENTS: dict[int, Reply] = {200: ("The latest events", History)}

router = Router()


class HistoryQuery(Query):
    limit: Annotated[int, Field(ge=1)] = 100
    before: Omittable[str] = Field(None, description="The `next` of the reply before")
    file_hash: Omittable[str] = Field(None, alias="fileHash", description="Only this document's")


@router.route(f"GET {FOLDER}/history", "Say who did what in it", _EVENTS, needs="reader")
def of_folder(request: Request, query: HistoryQuery) -> History:
    return _history(request, folders.require(folder_of(request)), query)


@router.route(
    "GET /api/history", "Say who erased folders and changed accounts", _EVENTS, needs="admin"
)
def of_office(request: Request, query: HistoryQuery) -> History:
    return _history(request, service_of(request).data.office, query)


def _history(request: Request, folder: Folder, query: HistoryQuery) -> History:
    @cache
    def name_of(file_hash: str) -> str | None:
        if not HASH_PATTERN.fullmatch(file_hash):
            return None
        document = folder.document(file_hash)
        job = read_job(document.job) or read_job(document.binned.job)
        return job.file_name if job else None

    kept_days, limit = service_of(request).settings.history_days, min(query.limit, _MOST_EVENTS)
    before = Position.parse(query.before) if query.before else None
    wanted = (
        (position, event)
        for position, event in events_in(folder, kept_days, before)
        if query.file_hash in {None, event.file_hash}
    )
    page = list(islice(wanted, limit))
    return History(
        events=[
            ShownEvent(**dict(each), file_name=name_of(each.file_hash or "")) for _, each in page
        ],
        next=str(page[-1][0]) if next(wanted, None) else None,
        kept_days=kept_days,
    )
