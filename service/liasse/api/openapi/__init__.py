"""The API's description of itself, for programs and for its reference page."""

from starlette.requests import Request
from starlette.responses import Response

from liasse import __version__
from liasse.api.openapi.operations import PATHS
from liasse.api.openapi.schemas import SCHEMAS
from liasse.api.replies import JsonReply

DESCRIPTION = {
    "openapi": "3.1.0",
    "info": {
        "title": "Liasse",
        "version": __version__,
        "description": "Send a document, then poll its folder until hasPending is false. "
        "If the server has a token, send it as a bearer token.",
        "license": {"name": "Apache-2.0", "identifier": "Apache-2.0"},
    },
    "paths": PATHS,
    "security": [{"token": []}, {}],
    "components": {
        "schemas": SCHEMAS,
        "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
    },
}


async def description(_: Request) -> Response:
    return JsonReply(DESCRIPTION)
