"""Accounts made straight in a data directory, which a running server follows."""

from functools import cache

from liasse.store import members, sessions, users
from liasse.store.passwords import hash_password
from liasse.store.paths import DataDir

PASSWORD = "un été à Sète"


@cache
def _password_hash():
    return hash_password(PASSWORD)


def add_user(root, name, *, is_admin=False, **roles):
    """The headers of a session of theirs. `roles` are by folder."""
    users.add(DataDir(root), name, _password_hash(), is_admin=is_admin)
    give_roles(root, name, **roles)
    return session_of(root, name)


def give_roles(root, name, **roles):
    data = DataDir(root)
    user = users.require(users.read_users(data), name)
    for folder_hash, role in roles.items():
        with (folder := data.folder(folder_hash)).changing():
            members.set_role(folder, user.id, role)


def session_of(root, name):
    data = DataDir(root)
    user = users.require(users.read_users(data), name)
    return {"Cookie": f"liasse={sessions.begin(data, user.id, user.password_hash)}"}
