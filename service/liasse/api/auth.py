"""Authentication. It is decided before any body is read, and for every route alike."""

import asyncio
import hmac
import logging
import re

from pydantic import SecretStr
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from liasse.api.responses import error_response
from liasse.api.throttle import Throttle
from liasse.errors import LiasseError
from liasse.models.users import User
from liasse.store import sessions, tokens, users
from liasse.store.callers import OFFICE, Caller
from liasse.store.passwords import is_right_password
from liasse.store.paths import DataDir
from liasse.store.records import DamagedFileError

log = logging.getLogger(__name__)

COOKIE = "liasse"
_LOOPBACK = re.compile(r"(localhost|127(\.\d{1,3}){3}|\[::1\])(:\d+)?", re.IGNORECASE)
_HASHES_AT_ONCE = 2  # Each takes 64 MiB.
_LONGEST_TYPED_NAME = 256


class Auth:
    """The files are read at each request, so a change made by any process holds at once."""

    def __init__(self, data: DataDir, token: SecretStr | None, *, is_exposed: bool) -> None:
        self.token = token.get_secret_value().strip() if token else ""
        self._data = data
        self._is_exposed = is_exposed
        self._hashing = asyncio.Semaphore(_HASHES_AT_ONCE)
        self._bearers = Throttle("busy.guesses", free_misses=5, longest_pause=0.5)
        self.names = Throttle("too-many-attempts.password", free_misses=5, longest_pause=60)
        # A whole office may come from one address.
        self.addresses = Throttle("too-many-attempts.password", free_misses=20, longest_pause=60)

    def has_accounts(self) -> bool:
        try:
            return bool(users.read_users(self._data))
        except DamagedFileError:
            return True

    def is_open(self) -> bool:
        """Whether callers need not say who they are."""
        return not (self.token or self._is_exposed or self.has_accounts())

    async def authenticate(self, request: Request) -> Caller:
        secret = bearer_of(request)
        if secret is None or self._is_personal(secret) or self.is_open():
            return self.identify(request)
        # Only the server's own token was chosen by a person, and may be weak enough to guess.
        async with self._bearers.turn(_address_of(request)) as guesser:
            try:
                return self.identify(request)
            except LiasseError:
                guesser.miss()
                raise

    def identify(self, request: Request) -> Caller:
        """With no throttle, so only for a request that `authenticate` has let in."""
        if self.is_open():
            _require_loopback(request)
            return OFFICE
        if (secret := bearer_of(request)) is not None:
            return self._holder_of(secret)
        if cookie := request.cookies.get(COOKIE):
            require_same_origin(request)
            return self._signed_in_with(cookie)
        raise LiasseError("unauthorized.sign-in" if self.has_accounts() else "unauthorized.token")

    async def user_with(self, request: Request, name: str, password: str) -> User | None:
        """None if the name or the password is wrong."""
        name = name[:_LONGEST_TYPED_NAME]
        async with (
            self.addresses.turn(_address_of(request)) as from_address,
            self.names.turn(users.name_key(name)) as of_name,
            self._hashing,
        ):
            user = users.find(self._users(), name)
            known = user.password_hash if user else None
            if await run_in_threadpool(is_right_password, password, known):
                of_name.misses = 0
                return user
            # Not the name: it is sometimes a password, typed in the wrong box.
            log.warning("wrong name or password address=%s", _address_of(request))
            from_address.miss()
            of_name.miss()
            return None

    def _users(self) -> list[User]:
        try:
            return users.read_users(self._data)
        except DamagedFileError:
            raise LiasseError("unavailable.users") from None

    def _is_personal(self, secret: str) -> bool:
        try:
            return tokens.owner_of(users.read_users(self._data), secret) is not None
        except DamagedFileError:
            return False

    def _holder_of(self, secret: str) -> Caller:
        if self.token and hmac.compare_digest(secret.encode("latin-1"), self.token.encode()):
            return OFFICE
        if user := tokens.owner_of(self._users(), secret):
            return Caller.of(user)
        raise LiasseError("unauthorized.wrong-token")

    def _signed_in_with(self, cookie: str) -> Caller:
        session = sessions.find(self._data, cookie)
        if session and session.user_id is None:
            if sessions.is_sealed_with(session, cookie, self.token):
                return OFFICE
        elif session:
            user = users.with_id(self._users(), session.user_id)
            if user and sessions.is_sealed_with(session, cookie, user.password_hash):
                return Caller.of(user)
        raise LiasseError("unauthorized.session")


def auth_of(request: Request) -> Auth:
    auth: Auth = request.app.state.auth
    return auth


def caller_of(request: Request) -> Caller:
    """A route that is open to anyone has none."""
    caller: Caller = request.state.caller
    return caller


def bearer_of(request: Request) -> str | None:
    scheme, _, secret = request.headers.get("authorization", "").partition(" ")
    return secret.strip(" \t") if scheme.lower() == "bearer" else None


def _address_of(request: Request) -> str:
    return request.client.host if request.client else ""


def _require_loopback(request: Request) -> None:
    if not _LOOPBACK.fullmatch(request.headers.get("host", "localhost")):
        raise LiasseError("forbidden.host")
    require_same_origin(request)


def require_same_origin(request: Request) -> None:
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
    def __init__(self, app: ASGIApp, public: set[tuple[str, str]]) -> None:
        """`public` holds the method and the path of each route that is open to anyone."""
        self._app = app
        self._public = public

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        request = Request(scope)
        auth = auth_of(request)
        try:
            if not self._is_public(request) or auth.is_open():
                request.state.caller = await auth.authenticate(request)
        except LiasseError as error:
            response = await error_response(request, error)
            response.headers["Liasse-Sign-In"] = "password" if auth.has_accounts() else "token"
            await response(scope, receive, send)
        else:
            await self._app(scope, receive, send)

    def _is_public(self, request: Request) -> bool:
        method, path = "GET" if request.method == "HEAD" else request.method, request.scope["path"]
        return (method, path) in self._public or path.startswith("/static/")
