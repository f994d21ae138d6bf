"""The caller's own account, for the routes that change it."""

from starlette.requests import Request

from liasse.api.auth import auth_of, caller_of
from liasse.api.service import service_of
from liasse.errors import LiasseError
from liasse.models.users import User
from liasse.store import users


def own_account(request: Request) -> User:
    everyone = users.read_users(service_of(request).data)
    if user := users.with_id(everyone, caller_of(request).user_id):
        return user
    raise LiasseError("forbidden.no-account")


async def own_account_with(request: Request, password: str) -> User:
    """For what would outlast the session: a screen left open must not be enough."""
    if user := await auth_of(request).user_with(request, own_account(request).name, password):
        return user
    raise LiasseError("forbidden.password")
