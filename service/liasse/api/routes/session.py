"""Routes that sign the page in and out."""

import time

from starlette.requests import Request
from starlette.responses import Response

from liasse.api.auth import COOKIE, auth_of
from liasse.api.router import DONE, Router

_SESSION_SECONDS = 30 * 86_400

router = Router()


@router.route("POST /api/session", "Trade the token for a cookie", DONE, needs="signed-in")
async def sign_in(request: Request) -> Response:
    """The token comes as on any other route, and the cookie then stands for it."""
    auth, response = auth_of(request), Response(status_code=204)
    if auth.token:
        session = auth.session(str(int(time.time()) + _SESSION_SECONDS))
        secure = request.url.scheme == "https"
        response.set_cookie(
            COOKIE, session, _SESSION_SECONDS, secure=secure, httponly=True, samesite="strict"
        )
    return response


@router.route("DELETE /api/session", "Remove the cookie", DONE, needs="signed-in")
async def sign_out(_: Request) -> Response:
    response = Response(status_code=204)
    response.delete_cookie(COOKIE, httponly=True, samesite="strict")
    return response
