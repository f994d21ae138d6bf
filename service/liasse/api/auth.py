"""Authentication. It is decided before any body is read, and for every route alike."""

import asyncio
import hmac
import re
import time
from dataclasses import dataclass, field

from pydantic import SecretStr
from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from liasse.api.responses import error_response
from liasse.errors import LiasseError

COOKIE = "liasse"
_LOOPBACK = re.compile(r"(localhost|127(\.\d{1,3}){3}|\[::1\])(:\d+)?", re.IGNORECASE)
_FREE_GUESSES = 5
_SECONDS_A_GUESS = 0.5
_FORGIVEN_SECONDS = 600
_MOST_WAITING = 30


@dataclass
class _Caller:
    misses: int = 0
    last_miss: float = 0
    waiting: int = 0
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)


class TokenAuth:
    def __init__(self, token: SecretStr | None) -> None:
        self.token = token.get_secret_value().strip().encode() if token else b""
        self._callers: dict[str, _Caller] = {}

    def session(self, expiry: str) -> str:
        """Signed with the token, so that it outlasts a restart but not a change of token."""
        return f"{expiry}.{hmac.new(self.token, expiry.encode(), 'sha256').hexdigest()}"

    async def check(self, request: Request) -> None:
        scheme, _, given = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer":
            is_right = hmac.compare_digest(given.strip().encode("latin-1"), self.token)
        elif cookie := request.cookies.get(COOKIE):
            expiry = cookie.partition(".")[0]
            is_current = bool(re.fullmatch("[0-9]{1,12}", expiry)) and int(expiry) > time.time()
            is_right = is_current and hmac.compare_digest(
                cookie.encode(), self.session(expiry).encode()
            )
            _require_same_origin(request)
        else:
            raise LiasseError("unauthorized.token")
        await self._throttle(request.client.host if request.client else "", is_right=is_right)
        if not is_right:
            raise LiasseError("unauthorized.token")

    async def _throttle(self, address: str, *, is_right: bool) -> None:
        """After a few misses, right answers wait too: a quick one would tell a guesser as much."""
        now = time.monotonic()
        if not is_right and address not in self._callers:
            recent = self._callers.items()
            self._callers = {k: v for k, v in recent if now - v.last_miss < _FORGIVEN_SECONDS}
            self._callers[address] = _Caller(last_miss=now)
        if (caller := self._callers.get(address)) is None:
            return
        if caller.waiting >= _MOST_WAITING:
            raise LiasseError("busy.guesses")
        caller.waiting += 1
        try:
            async with caller.turn:
                if caller.misses >= _FREE_GUESSES:
                    await asyncio.sleep(caller.last_miss + _SECONDS_A_GUESS - time.monotonic())
                if not is_right:
                    caller.misses, caller.last_miss = caller.misses + 1, time.monotonic()
        finally:
            caller.waiting -= 1


def auth_of(request: Request) -> TokenAuth:
    auth: TokenAuth = request.app.state.auth
    return auth


def _require_same_origin(request: Request) -> None:
    header = request.headers.get
    origin, site = header("origin"), header("sec-fetch-site")
    is_link = request.method == "GET" and header("sec-fetch-dest") == "document"
    is_foreign = (
        origin is not None and origin.partition("://")[2].lower() != header("host", "").lower()
    )
    # Behind a proxy that rewrites Host, the browser's own word that it is our page is enough.
    if site != "same-origin" and (
        is_foreign or (site in {"cross-site", "same-site"} and not is_link)
    ):
        raise LiasseError("forbidden.origin")


class AuthMiddleware:
    def __init__(self, app: ASGIApp, public_paths: set[str]) -> None:
        self._app = app
        self._public_paths = public_paths

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        try:
            await self._authenticate(request)
        except LiasseError as error:
            await (await error_response(request, error))(scope, receive, send)
        else:
            await self._app(scope, receive, send)

    async def _authenticate(self, request: Request) -> None:
        auth, path = auth_of(request), request.scope["path"]
        if not auth.token:
            if not _LOOPBACK.fullmatch(request.headers.get("host", "localhost")):
                raise LiasseError("forbidden.host")
            _require_same_origin(request)
        elif path not in self._public_paths and not path.startswith("/static/"):
            await auth.check(request)
