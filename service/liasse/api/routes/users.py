"""Routes that list the office's accounts, and with which administrators keep them."""

from starlette.requests import Request

from liasse.api.auth import auth_of
from liasse.api.recording import author_of
from liasse.api.requests import JsonBody
from liasse.api.router import DONE, Router
from liasse.api.service import service_of
from liasse.errors import LiasseError
from liasse.models.base import Model
from liasse.models.users import User
from liasse.store import history, users
from liasse.store.passwords import hash_password

_USER = "/api/users/{name}"

router = Router()


class NewUser(JsonBody):
    name: str
    password: str
    is_admin: bool = False


class UserChanges(JsonBody):
    password: str | None = None
    is_admin: bool | None = None


class UserEntry(Model):
    name: str
    is_admin: bool


class UserList(Model):
    users: list[UserEntry]


def _entry(user: User) -> UserEntry:
    return UserEntry(name=user.name, is_admin=user.is_admin)


@router.route("GET /api/users", "List the users", {200: ("The users", UserList)}, needs="signed-in")
def list_all(request: Request) -> UserList:
    return UserList(users=[_entry(user) for user in users.read_users(service_of(request).data)])


@router.route(
    "POST /api/users",
    "Make an account",
    {201: ("The user", UserEntry)},
    needs="admin",
    action="recorded-by-handler",
)
def add(request: Request, body: NewUser) -> UserEntry:
    if auth_of(request).is_open() and not body.is_admin:
        raise LiasseError("conflict.first-admin")
    data, password_hash = service_of(request).data, hash_password(body.password)
    author = author_of(request)  # The first account closes a server that was open.
    user = users.add(data, body.name, password_hash, is_admin=body.is_admin)
    history.record(data.office, author, "user-added", member=user.name)
    return _entry(user)


@router.route(
    f"PATCH {_USER}",
    "Set its password, or say whether it is an administrator's",
    {200: ("The user", UserEntry)},
    needs="admin",
    action="recorded-by-handler",
)
def update(request: Request, body: UserChanges) -> UserEntry:
    data, name = service_of(request).data, request.path_params["name"]
    password_hash = None if body.password is None else hash_password(body.password)
    user = users.update(data, name, password_hash=password_hash, is_admin=body.is_admin)
    changed = sorted(body.model_dump(by_alias=True, exclude_none=True))
    history.record(
        data.office, author_of(request), "user-changed", member=user.name, fields=changed
    )
    return _entry(user)


@router.route(
    f"DELETE {_USER}",
    "Remove it, with its sessions and tokens",
    DONE,
    needs="admin",
    action="recorded-by-handler",
)
def remove(request: Request) -> None:
    data, name = service_of(request).data, request.path_params["name"]
    user = users.remove(data, name)
    history.record(data.office, author_of(request), "user-removed", member=user.name)
