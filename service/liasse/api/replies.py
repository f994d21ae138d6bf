"""JSON replies, and the one shape of every refusal."""

import logging
from collections.abc import Mapping
from urllib.parse import quote

from pydantic_core import to_json
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response

from liasse.errors import LiasseError, is_disk_full

log = logging.getLogger(__name__)

_STATUSES = {
    "bad-request": 400,
    "empty": 400,
    "not-found": 404,
    "method-not-allowed": 405,
    "conflict": 409,
    "too-large": 413,
    "unsupported": 415,
    "busy": 429,
    "internal": 500,
    "disk-full": 507,
}


class JsonReply(JSONResponse):
    def render(self, content: object) -> bytes:
        return to_json(content)


def attachment(file_name: str) -> dict[str, str]:
    """A header that carries any name as text."""
    plain = "".join(c if c.isascii() and (c.isalnum() or c in " .-_()") else "_" for c in file_name)
    encoded = quote(file_name, safe="")
    return {"Content-Disposition": f"attachment; filename=\"{plain}\"; filename*=UTF-8''{encoded}"}


def refusal(error: LiasseError, headers: Mapping[str, str] | None = None) -> Response:
    body = {"error": {"code": error.code, "message": error.message}}
    pause = {"Retry-After": "30"} if error.code == "busy" else {}
    return JsonReply(body, _STATUSES.get(error.code, 422), {**pause, **(headers or {})})


async def refuse(request: Request, error: Exception) -> Response:
    match error:
        case LiasseError():
            return refusal(error)
        case HTTPException(status_code=405, headers=headers):
            message = f"This address does not take {request.method}. See the Allow header."
            return refusal(LiasseError("method-not-allowed", message), headers)
        case HTTPException():
            return refusal(LiasseError("not-found", "There is nothing at this address. Check it."))
        case ClientDisconnect():
            return refusal(LiasseError("bad-request", "The request was cut off. Send it again."))
        case OSError() if is_disk_full(error):
            log.error("the disk is full")
            message = "The server's disk is full. Free some space, then send this again."
            return refusal(LiasseError("disk-full", message))
    log.error("request failed %s %r", request.method, request.url.path, exc_info=error)
    return refusal(LiasseError("internal", "Liasse failed; the server's log has the cause."))


REFUSALS = dict.fromkeys((LiasseError, HTTPException, ClientDisconnect, OSError, 500), refuse)
