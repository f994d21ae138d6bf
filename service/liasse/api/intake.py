"""Routes that bring documents in from URLs and from feeds."""

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from liasse.api import inputs
from liasse.api.replies import JsonReply
from liasse.api.service import folder_of, service_of
from liasse.errors import LiasseError, bad_request
from liasse.intake.links import Link, enqueue, parse_list, validate_url
from liasse.store import subscriptions


class Downloads(inputs.Body):
    folder_hash: str
    urls: list[str] | str


class FeedAddress(inputs.Body):
    url: str


async def fetch(request: Request) -> Response:
    service, body = service_of(request), await inputs.json_body(request, Downloads)
    folder = service.data.folder(body.folder_hash)

    def owe_all() -> Response:
        lines = list(
            parse_list(body.urls.splitlines() if isinstance(body.urls, str) else body.urls)
        )
        links = {each.url: each for _, each in lines if isinstance(each, Link)}
        refused = [
            {"line": number, "error": {"code": each.code, "message": each.message}}
            for number, each in lines
            if isinstance(each, LiasseError)
        ]
        if not links:
            first = f" Line {lines[0][0]}: {lines[0][1]}" if lines else ""
            raise bad_request(f"urls holds no web address.{first}")
        service.admission.admit(len(links))
        enqueue(folder, list(links.values()))
        address = {"Location": f"/api/folders/{folder.hash}/results"}
        return JsonReply(
            {"folderHash": folder.hash, "accepted": len(links), "refused": refused}, 202, address
        )

    return await run_in_threadpool(owe_all)


def feeds(request: Request) -> Response:
    return JsonReply({"feeds": subscriptions.entries(folder_of(request))})


async def subscribe(request: Request) -> Response:
    folder, body = folder_of(request), await inputs.json_body(request, FeedAddress)
    link = Link(validate_url(body.url))
    return JsonReply(
        await run_in_threadpool(subscriptions.subscribe, folder, link.url, link.host), 201
    )


async def unsubscribe(request: Request) -> Response:
    folder = folder_of(request)
    url = request.query_params.get("url") or (await inputs.json_body(request, FeedAddress)).url
    await run_in_threadpool(
        subscriptions.unsubscribe, subscriptions.place_of(folder, validate_url(url))
    )
    return Response(status_code=204)
