"""Routes that sign in and out, and change one's own password."""

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from liasse.api.auth import COOKIE, auth_of, bearer_of, caller_of, require_same_origin
from liasse.api.own_account import own_account_with
from liasse.api.requests import JsonBody
from liasse.api.router import DONE, Router
from liasse.api.service import service_of
from liasse.errors import LiasseError
from liasse.models.base import Model
from liasse.store import sessions, users
from liasse.store.passwords import hash_password

# Browsers heed it over TLS and on loopback: the last user's page images leave their disk.
_CLEAR_CACHE = {"Clear-Site-Data": '"cache"'}

router = Router()


class SignIn(JsonBody):
    """Without a name, the server's token must come as on any other route."""

    name: str | None = None
    password: str = ""


class NewPassword(JsonBody):
    current_password: str
    password: str


class Identity(Model):
    name: str | None
    """Null for the server's token, and on a server that asks for nothing."""
    is_admin: bool
    has_accounts: bool


@router.route("POST /api/session", "Sign in, for a cookie", DONE, needs="anyone")
async def sign_in(request: Request, body: SignIn) -> Response:
    auth = auth_of(request)
    if body.name is not None:
        require_same_origin(request)
        if user := await auth.user_with(request, body.name, body.password):
            return await _with_new_session(request, user.id, user.password_hash)
        raise LiasseError("unauthorized.password")
    caller = await auth.authenticate(request)
    if auth.is_open():
        return Response(status_code=204)
    # A session that could begin the next would never end, nor one that outlived its token.
    if bearer_of(request) is None or caller.user_id:
        raise LiasseError("unauthorized.renewal")
    return await _with_new_session(request, None, auth.token)


@router.route(
    "GET /api/session", "Say who I am", {200: ("The caller", Identity)}, needs="signed-in"
)
async def identity(request: Request) -> Identity:
    caller, has_accounts = caller_of(request), auth_of(request).has_accounts()
    return Identity(name=caller.name, is_admin=caller.is_admin, has_accounts=has_accounts)


@router.route("DELETE /api/session", "Sign out", DONE, needs="signed-in")
def sign_out(request: Request) -> Response:
    _end_session(request)
    response = Response(status_code=204, headers=_CLEAR_CACHE)
    response.delete_cookie(COOKIE, httponly=True, samesite="strict")
    return response


@router.route(
    "PUT /api/password", "Change my password, and end my other sessions", DONE, needs="signed-in"
)
async def change_password(request: Request, body: NewPassword) -> Response:
    data, known = service_of(request).data, await own_account_with(request, body.current_password)
    password_hash = await run_in_threadpool(hash_password, body.password)
    user = await run_in_threadpool(users.change_own_password, data, known, password_hash)
    return await _with_new_session(request, user.id, user.password_hash)


async def _with_new_session(request: Request, user_id: str | None, secret: str) -> Response:
    cookie = await run_in_threadpool(sessions.begin, service_of(request).data, user_id, secret)
    await run_in_threadpool(_end_session, request)
    response = Response(status_code=204, headers=_CLEAR_CACHE)
    secure = request.url.scheme == "https"
    response.set_cookie(
        COOKIE, cookie, sessions.LIFETIME_SECONDS, secure=secure, httponly=True, samesite="strict"
    )
    return response


def _end_session(request: Request) -> None:
    if cookie := request.cookies.get(COOKIE):
        sessions.end(service_of(request).data, cookie)
