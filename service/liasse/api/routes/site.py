"""The page's own files, what it needs to know of the server, and the API's description."""

from pathlib import Path
from typing import Literal

from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response

from liasse.api.openapi import openapi_document
from liasse.api.requests import LanguageQuery
from liasse.api.router import JSON, Router
from liasse.api.service import service_of
from liasse.checks import CHECKS
from liasse.extraction.papers import FIELDS, PAPER_TYPES
from liasse.locales import catalogue
from liasse.models.base import Model
from liasse.models.fields import ValueType
from liasse.settings import has_claude_key

_PACKAGE = Path(__file__).resolve().parents[2]
# Inside the package once installed from a wheel; beside service/ in a checkout.
FRONTEND = next(
    path for path in (_PACKAGE / "frontend", _PACKAGE.parent.parent / "frontend") if path.is_dir()
)

router = Router()


class CheckDisplay(Model):
    severity: Literal["warning", "danger"]
    compared_fields: tuple[str, ...]


class Config(Model):
    poll_seconds: float
    max_upload_bytes: int
    has_token: bool
    has_claude: bool
    ai_max_chars: int
    fields: dict[str, ValueType]
    paper_types: dict[str, list[str]]
    """The fields of each."""
    bill_types: list[str]
    """Those whose amounts are added up."""
    checks: dict[str, CheckDisplay]


class Messages(Model):
    """The keys are those of the catalogues, and may change."""

    messages: dict[str, str]


@router.route(
    "GET /api/config",
    "Get the settings that the page needs",
    {200: ("The settings", Config)},
    needs="signed-in",
)
async def config(request: Request) -> Config:
    settings = service_of(request).settings
    return Config(
        poll_seconds=settings.poll_interval,
        max_upload_bytes=settings.max_upload_bytes,
        has_token=settings.token is not None,
        has_claude=has_claude_key(),
        ai_max_chars=settings.ai_max_chars,
        fields=FIELDS,
        paper_types={name: list(each.fields) for name, each in PAPER_TYPES.items()},
        bill_types=[name for name, each in PAPER_TYPES.items() if each.is_bill],
        checks={
            rule.code: CheckDisplay(severity=rule.severity, compared_fields=rule.compared_fields)
            for rule in CHECKS
        },
    )


@router.route(
    "GET /api/messages",
    "Get the labels and messages of a language",
    {200: ("The catalogue", Messages)},
    needs="anyone",
)
async def messages(_: Request, query: LanguageQuery) -> Messages:
    return Messages(messages=catalogue(query.lang))


@router.route(
    "GET /openapi.json", "Get this description", {200: ("OpenAPI 3.1", JSON)}, needs="signed-in"
)
def description(request: Request) -> Response:
    return JSONResponse(openapi_document(request.app.state.endpoints))


@router.route(
    "GET /docs", "Read this description", {200: ("A page", "text/html")}, needs="signed-in"
)
async def reference(_: Request) -> Response:
    return FileResponse(FRONTEND / "reference.html")


@router.route("GET /", "Open the application", {200: ("A page", "text/html")}, needs="anyone")
async def page(_: Request) -> Response:
    return FileResponse(FRONTEND / "index.html")
