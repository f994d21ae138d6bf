"""The office's accounts, all in one file."""

import re
import secrets
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager

from liasse.errors import LiasseError
from liasse.models.users import User, Users
from liasse.store.incoming import printable
from liasse.store.paths import DataDir
from liasse.store.records import load_strictly, write_json

_LONGEST_NAME = 64
_NAME = re.compile(rf"\w[\w .'’@+-]{{0,{_LONGEST_NAME - 1}}}")


def name_key(name: str) -> str:
    """What a name is known by: Hélène, helene and HÉLÈNE are one person."""
    letters = unicodedata.normalize("NFKD", name.replace("’", "'")).casefold()
    return " ".join("".join(each for each in letters if not unicodedata.combining(each)).split())


def read_users(data: DataDir) -> list[User]:
    """Raises DamagedFileError."""
    stored = load_strictly(Users, data.users)
    return stored.users if stored else []


def find(users: list[User], name: str) -> User | None:
    key = name_key(name)
    return next((user for user in users if name_key(user.name) == key), None)


def require(users: list[User], name: str) -> User:
    if user := find(users, name):
        return user
    raise LiasseError("not-found.user", name=printable(name)[:_LONGEST_NAME])


def with_id(users: list[User], user_id: str | None) -> User | None:
    return next((user for user in users if user.id == user_id), None)


def has_admin(users: list[User]) -> bool:
    return any(user.is_admin for user in users)


@contextmanager
def editing(data: DataDir, *, force: bool = False) -> Iterator[list[User]]:
    """Saves the list as the block leaves it. Only `force` lets the last administrator go."""
    with data.office.locked():
        users = read_users(data)
        had_admin = has_admin(users)
        yield users
        if had_admin and not has_admin(users) and not force:
            raise LiasseError("conflict.last-admin")
        write_json(Users(users=users), data.users)
    data.renew_lessons_token()  # Who reads a folder decides what it may learn.


def replace(users: list[User], user: User, **changes: object) -> User:
    changed = users[users.index(user)] = user.model_copy(update=changes)
    return changed


def add(data: DataDir, name: str, password_hash: str, *, is_admin: bool) -> User:
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if not _NAME.fullmatch(name):
        raise LiasseError("bad-request.user-name", limit=_LONGEST_NAME)
    user = User(id=secrets.token_hex(8), name=name, is_admin=is_admin, password_hash=password_hash)
    with editing(data) as users:
        if taken := find(users, name):
            raise LiasseError("conflict.user", name=taken.name)
        users.append(user)
        users.sort(key=lambda each: name_key(each.name))
    return user


def update(
    data: DataDir, name: str, *, password_hash: str | None = None, is_admin: bool | None = None
) -> User:
    """What is None stays as it was."""
    with editing(data) as users:
        user = require(users, name)
        return replace(
            users,
            user,
            password_hash=password_hash or user.password_hash,
            is_admin=user.is_admin if is_admin is None else is_admin,
        )


def remove(data: DataDir, name: str, *, force: bool = False) -> User:
    with editing(data, force=force) as users:
        users.remove(user := require(users, name))
    return user


def unchanged(users: list[User], known: User) -> User:
    """That user as they are now, unless they or the password that they gave have gone since."""
    user = with_id(users, known.id)
    if user is None or user.password_hash != known.password_hash:
        raise LiasseError("unauthorized.session")
    return user


def change_own_password(data: DataDir, known: User, password_hash: str) -> User:
    with editing(data) as users:
        return replace(users, unchanged(users, known), password_hash=password_hash)
