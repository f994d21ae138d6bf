"""Routes that bring documents in from URLs and from feeds."""

from typing import Annotated

from pydantic import Field
from starlette.requests import Request
from starlette.responses import Response

from liasse.api.access import confirm, is_still_allowed
from liasse.api.auth import caller_of
from liasse.api.recording import author_of
from liasse.api.requests import (
    CreateQuery,
    FolderHash,
    JsonBody,
    Query,
    Seconds,
    json_body,
    preferred_language,
)
from liasse.api.responses import ErrorReply, ModelResponse
from liasse.api.router import DONE, FOLDER, Router
from liasse.api.service import folder_of, service_of
from liasse.api.threads import run_for_folder
from liasse.errors import LiasseError
from liasse.intake.links import Link, parse_list
from liasse.jobs import subscriptions
from liasse.jobs.handlers.fetch import enqueue_downloads
from liasse.models.base import Model, Timestamp
from liasse.models.folder import FeedRecord
from liasse.models.problems import Problem
from liasse.store import history
from liasse.store.feeds import feeds_of
from liasse.store.paths import JobFiles

router = Router()

_MOST_REFUSALS_LISTED = 1000


class Downloads(JsonBody):
    folder_hash: FolderHash
    urls: Annotated[list[str], Field(fail_fast=True)] | str


class RefusedLine(Model):
    line: int
    error: Problem


class DownloadsAccepted(Model):
    folder_hash: str
    accepted: int
    refused: list[RefusedLine] = Field(description=f"The first {_MOST_REFUSALS_LISTED}")
    refused_count: int


class FeedAddress(JsonBody):
    url: str


class SubscribeQuery(CreateQuery):
    wait: Seconds = 0


class FeedQuery(Query):
    url: str = ""


class Feed(Model):
    id: str
    url: str
    title: str | None
    last_polled: Timestamp | None
    last_error: Problem | None
    waiting_entries: int = Field(description="Those for which the queue had no room yet")


class FeedList(Model):
    feeds: list[Feed]


@router.route(
    "POST /api/fetch",
    "Download URLs into a folder",
    {202: ("Jobs are owed", DownloadsAccepted)},
    needs="maker",
    action="recorded-by-handler",
)
async def fetch(request: Request, query: CreateQuery, body: Downloads) -> Response:
    return await run_for_folder(body.folder_hash, _fetch, request, query, body)


def _fetch(request: Request, query: CreateQuery, body: Downloads) -> Response:
    service = service_of(request)
    folder = service.data.folder(body.folder_hash)
    links, bad_lines, bad_count = _sorted_out(body.urls, service.settings.max_queue)
    service.admission.admit(len(links))
    enqueue_downloads(folder, links, create=query.create, by=caller_of(request))
    history.record(folder, author_of(request), "requested")
    lang = preferred_language(request)
    accepted = DownloadsAccepted(
        folder_hash=folder.hash,
        accepted=len(links),
        refused=[
            RefusedLine(line=number, error=error.problem(lang)) for number, error in bad_lines
        ],
        refused_count=bad_count,
    )
    return ModelResponse(accepted, 202, {"Location": f"/api/folders/{folder.hash}/results"})


def _sorted_out(
    urls: list[str] | str, max_queue: int
) -> tuple[list[Link], list[tuple[int, LiasseError]], int]:
    """The links, the first bad lines, and how many are bad: a body can hold two million."""
    links: dict[str, Link] = {}
    bad_lines, bad_count = list[tuple[int, LiasseError]](), 0
    for number, parsed in parse_list(urls.splitlines() if isinstance(urls, str) else urls):
        if isinstance(parsed, Link):
            links[parsed.url] = parsed
        elif (bad_count := bad_count + 1) <= _MOST_REFUSALS_LISTED:
            bad_lines.append((number, parsed))
        if len(links) > max_queue:  # Waiting would never make room for them.
            raise LiasseError("too-large.list", limit=max_queue)
    if not links and not bad_lines:
        raise LiasseError("bad-request.no-url")
    if not links:
        raise LiasseError("bad-request.no-valid-url", line=bad_lines[0][0], cause=bad_lines[0][1])
    return list(links.values()), bad_lines, bad_count


def _entry(poll: JobFiles, record: FeedRecord) -> Feed:
    return Feed(id=poll.name, waiting_entries=len(record.waiting), **dict(record))


@router.route(
    f"GET {FOLDER}/feeds", "List a folder's feeds", {200: ("The feeds", FeedList)}, needs="reader"
)
def feeds(request: Request) -> FeedList:
    return FeedList(feeds=[_entry(*each) for each in feeds_of(folder_of(request))])


@router.route(
    f"POST {FOLDER}/feeds",
    "Subscribe to a feed",
    {201: ("The feed", Feed), 422: ("It could not be polled", ErrorReply)},
    needs="maker",
    action="subscribed",
)
async def subscribe(request: Request, query: SubscribeQuery, body: FeedAddress) -> Feed | Response:
    folder = folder_of(request)
    subscription = await run_for_folder(
        folder.hash,
        subscriptions.subscribe,
        folder,
        body.url,
        create=query.create,
        by=caller_of(request),
    )
    polled = await subscriptions.confirm(
        subscription, query.wait, lambda: is_still_allowed(request)
    )
    confirm(request)
    if polled and (error := polled.last_error):
        message = error.explanation(preferred_language(request))
        return ModelResponse(ErrorReply(error=Problem(code=error.code, message=message)), 422)
    return _entry(subscription.poll, polled or subscription.feed)


@router.route(f"DELETE {FOLDER}/feeds", "Unsubscribe", DONE, needs="editor", action="unsubscribed")
async def unsubscribe(request: Request, query: FeedQuery) -> None:
    folder = folder_of(request)
    url = query.url or (await json_body(request, FeedAddress)).url
    await run_for_folder(folder.hash, subscriptions.unsubscribe, folder, url)
