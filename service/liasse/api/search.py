"""The search route."""

from starlette.requests import Request
from starlette.responses import Response

from liasse.api import inputs
from liasse.api.replies import JsonReply
from liasse.api.service import service_of

_USUAL_HITS, _MOST_HITS = 20, 200


def search(request: Request) -> Response:
    service, named = service_of(request), request.query_params.get("folder")
    folder = service.data.folder(named) if named else None
    offset, limit = inputs.count(request, "offset") or 0, inputs.count(request, "limit")
    limit = _USUAL_HITS if limit is None else min(limit, _MOST_HITS)
    return JsonReply(service.index.search(request.query_params.get("q", ""), folder, offset, limit))
