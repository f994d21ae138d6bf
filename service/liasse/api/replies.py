"""JSON replies, and the one shape of every refusal."""

import logging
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
    "unauthorized": 401,
    "forbidden": 403,
    "not-found": 404,
    "method-not-allowed": 405,
    "conflict": 409,
    "too-large": 413,
    "unsupported": 415,
    "busy": 429,
    "internal": 500,
    "not-configured": 503,
    "disk-full": 507,
}
_HEADERS = {"busy": {"Retry-After": "30"}, "unauthorized": {"WWW-Authenticate": "Bearer"}}


class JsonReply(JSONResponse):
    def render(self, content: object) -> bytes:
        return to_json(content)


def attachment(file_name: str) -> dict[str, str]:
    """A header that carries any name as text."""
    plain = "".join(c if c.isascii() and (c.isalnum() or c in " .-_()") else "_" for c in file_name)
    encoded = quote(file_name, safe="")
    return {"Content-Disposition": f"attachment; filename=\"{plain}\"; filename*=UTF-8''{encoded}"}


def _as_ours(request: Request, error: Exception) -> LiasseError:
    match error:
        case LiasseError():
            return error
        case HTTPException(status_code=405):
            message = f"This address does not take {request.method}. See the Allow header."
            return LiasseError("method-not-allowed", message)
        case HTTPException(status_code=400):
            return LiasseError("bad-request", "The form cannot be read. Check how it is encoded.")
        case HTTPException():
            return LiasseError("not-found", "There is nothing at this address. Check it.")
        case ClientDisconnect():
            return LiasseError("bad-request", "The request was cut off. Send it again.")
        case OSError() if is_disk_full(error):
            log.error("the disk is full")
            message = "The server's disk is full. Free some space, then send this again."
            return LiasseError("disk-full", message)
    log.error("request failed %s %r", request.method, request.scope["path"], exc_info=error)
    return LiasseError("internal", "Liasse failed; the server's log has the cause.")


async def refuse(request: Request, raised: Exception) -> Response:
    error = _as_ours(request, raised)
    body: object = {"error": {"code": error.code, "message": error.message}}
    if request.scope["path"].startswith("/api/ai/"):
        body = {"ok": False, "error": error.message, "code": error.code}
    headers = {**_HEADERS.get(error.code, {}), **(getattr(raised, "headers", None) or {})}
    return JsonReply(body, _STATUSES.get(error.code, 422), headers)


REFUSALS = dict.fromkeys((LiasseError, HTTPException, ClientDisconnect, OSError, 500), refuse)
