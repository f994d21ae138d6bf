"""Routes that bring documents in from URLs and from feeds."""

from starlette.requests import Request
from starlette.responses import Response

from liasse.api.requests import (
    CreateQuery,
    FolderHash,
    JsonBody,
    Query,
    json_body,
    preferred_language,
)
from liasse.api.responses import ModelResponse
from liasse.api.router import DONE, FOLDER, Router
from liasse.api.service import folder_of, service_of
from liasse.api.threads import run_for_folder
from liasse.errors import LiasseError
from liasse.intake.links import Link, parse_list
from liasse.jobs.handlers import feed
from liasse.jobs.handlers.fetch import enqueue_downloads
from liasse.models.base import Model, Timestamp
from liasse.models.folder import FeedRecord
from liasse.models.problems import Problem
from liasse.store.feeds import feeds_of
from liasse.store.paths import JobFiles

router = Router()


class Downloads(JsonBody):
    folder_hash: FolderHash
    urls: list[str] | str


class RefusedLine(Model):
    line: int
    error: Problem


class DownloadsAccepted(Model):
    folder_hash: str
    accepted: int
    refused: list[RefusedLine]


class FeedAddress(JsonBody):
    url: str


class FeedQuery(Query):
    url: str = ""


class Feed(Model):
    id: str
    url: str
    title: str | None
    last_polled: Timestamp | None
    last_error: Problem | None


class FeedList(Model):
    feeds: list[Feed]


@router.route(
    "POST /api/fetch", "Download URLs into a folder", {202: ("Jobs are owed", DownloadsAccepted)}
)
async def fetch(request: Request, query: CreateQuery, body: Downloads) -> Response:
    return await run_for_folder(body.folder_hash, _fetch, request, query, body)


def _fetch(request: Request, query: CreateQuery, body: Downloads) -> Response:
    service = service_of(request)
    folder = service.data.folder(body.folder_hash)
    lines = list(parse_list(body.urls.splitlines() if isinstance(body.urls, str) else body.urls))
    links = {each.url: each for _, each in lines if isinstance(each, Link)}
    if not lines:
        raise LiasseError("bad-request.no-url")
    if not links:
        raise LiasseError("bad-request.no-valid-url", line=lines[0][0], cause=lines[0][1])
    service.admission.admit(len(links))
    enqueue_downloads(folder, list(links.values()), create=query.create)
    refused = [
        RefusedLine(line=number, error=each.problem(preferred_language(request)))
        for number, each in lines
        if isinstance(each, LiasseError)
    ]
    accepted = DownloadsAccepted(folder_hash=folder.hash, accepted=len(links), refused=refused)
    return ModelResponse(accepted, 202, {"Location": f"/api/folders/{folder.hash}/results"})


def _entry(poll: JobFiles, record: FeedRecord) -> Feed:
    return Feed(id=poll.name, **dict(record))


@router.route(f"GET {FOLDER}/feeds", "List a folder's feeds", {200: ("The feeds", FeedList)})
def feeds(request: Request) -> FeedList:
    return FeedList(feeds=[_entry(*each) for each in feeds_of(folder_of(request))])


@router.route(f"POST {FOLDER}/feeds", "Subscribe to a feed", {201: ("The feed", Feed)})
def subscribe(request: Request, query: CreateQuery, body: FeedAddress) -> Feed:
    return _entry(*feed.subscribe(folder_of(request), body.url, create=query.create))


@router.route(f"DELETE {FOLDER}/feeds", "Unsubscribe", DONE)
async def unsubscribe(request: Request, query: FeedQuery) -> None:
    folder = folder_of(request)
    url = query.url or (await json_body(request, FeedAddress)).url
    await run_for_folder(folder.hash, feed.unsubscribe, folder, url)
