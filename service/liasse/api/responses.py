"""JSON replies, and the one shape of every error."""

import logging
import math
import os
from collections.abc import Mapping
from typing import BinaryIO, Literal
from urllib.parse import quote

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, Response
from starlette.types import Receive, Scope, Send

from liasse.api.requests import preferred_language
from liasse.errors import (
    LiasseError,
    LockTimeoutError,
    RetryableError,
    is_disk_full,
    is_disk_read_only,
)
from liasse.models.base import Model
from liasse.models.problems import Problem

log = logging.getLogger(__name__)

_STATUSES = {
    "bad-request": 400,
    "empty": 400,
    "unauthorized": 401,
    "forbidden": 403,
    "not-found": 404,
    "method-not-allowed": 405,
    "conflict": 409,
    "damaged-file": 409,
    "too-large": 413,
    "unsupported": 415,
    "busy": 429,
    "too-many-attempts": 429,
    "internal": 500,
    "not-configured": 503,
    "unavailable": 503,
    "disk-full": 507,
}
_HEADERS = {
    "busy": {"Retry-After": "30"},
    "unavailable": {"Retry-After": "10"},
    "unauthorized": {"WWW-Authenticate": "Bearer"},
}

AI_PREFIX = "/api/ai/"


class ErrorReply(Model):
    error: Problem


class AiErrorReply(Model):
    ok: Literal[False] = False
    error: str
    code: str


class ModelResponse(Response):
    media_type = "application/json"

    def __init__(
        self, model: Model, status: int = 200, headers: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(model.to_json(), status, headers)


class OpenFileResponse(FileResponse):
    """Sends a file that is open, so that it may be deleted meanwhile, and then closes it."""

    def __init__(self, file: BinaryIO, headers: Mapping[str, str], media_type: str) -> None:
        # FileResponse, which knows ranges, takes only a path.
        path, stat = f"/dev/fd/{file.fileno()}", os.fstat(file.fileno())
        super().__init__(path, headers=headers, media_type=media_type, stat_result=stat)
        self._file = file

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with self._file:
            await super().__call__(scope, receive, send)


def attachment(file_name: str) -> dict[str, str]:
    """A header that carries any name as text."""
    plain = "".join(c if c.isascii() and (c.isalnum() or c in " .-_()") else "_" for c in file_name)
    encoded = quote(file_name, safe="")
    return {"Content-Disposition": f"attachment; filename=\"{plain}\"; filename*=UTF-8''{encoded}"}


def _as_liasse_error(request: Request, error: Exception) -> LiasseError:
    match error:
        case LiasseError():
            return error
        case HTTPException(status_code=405):
            return LiasseError("method-not-allowed.method", method=request.method)
        case HTTPException(status_code=400):
            return LiasseError("bad-request.form")
        case HTTPException():
            return LiasseError("not-found.address")
        case ClientDisconnect():
            return LiasseError("bad-request.cut-off")
        case LockTimeoutError():
            return LiasseError("unavailable.locked")
        case OSError() if is_disk_read_only(error) or isinstance(error, PermissionError):
            log.error("the data directory cannot be used: %s", error)
            return LiasseError("unavailable.read-only")
        case OSError() if is_disk_full(error):
            log.error("the disk is full")
            return LiasseError("disk-full.request")
    log.error("request failed %s %r", request.method, request.scope["path"], exc_info=error)
    return LiasseError("internal.request")


async def error_response(request: Request, raised: Exception) -> Response:
    problem = _as_liasse_error(request, raised).problem(preferred_language(request))
    body: Model = ErrorReply(error=problem)
    if request.scope["path"].startswith(AI_PREFIX):
        body = AiErrorReply(error=problem.message, code=problem.code)
    headers = {**_HEADERS.get(problem.code, {}), **(getattr(raised, "headers", None) or {})}
    if isinstance(raised, RetryableError) and raised.retry_after:
        headers["Retry-After"] = str(math.ceil(raised.retry_after))
    return ModelResponse(body, _STATUSES.get(problem.code, 422), headers)


EXCEPTION_HANDLERS = dict.fromkeys(
    (LiasseError, HTTPException, ClientDisconnect, OSError, 500), error_response
)
