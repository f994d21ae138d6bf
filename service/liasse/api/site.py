"""The page's own files, and what it needs to know of the server."""

from pathlib import Path

from starlette.requests import Request
from starlette.responses import FileResponse, Response

from liasse.api.replies import JsonReply
from liasse.api.service import service_of
from liasse.settings import has_claude_key

_PACKAGE = Path(__file__).resolve().parents[1]
# Inside the package once installed from a wheel; beside service/ in a checkout.
FRONTEND = next(
    path for path in (_PACKAGE / "frontend", _PACKAGE.parent.parent / "frontend") if path.is_dir()
)


async def page(_: Request) -> Response:
    return FileResponse(FRONTEND / "index.html")


async def reference(_: Request) -> Response:
    return FileResponse(FRONTEND / "reference.html")


async def config(request: Request) -> Response:
    settings = service_of(request).settings
    return JsonReply(
        {
            "pollSeconds": settings.poll_interval,
            "maxUploadBytes": settings.max_upload_bytes,
            "hasToken": settings.token is not None,
            "hasClaude": has_claude_key(),
            "aiMaxChars": settings.ai_max_chars,
        }
    )
