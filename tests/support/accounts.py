"""Accounts made straight in a data directory, which a running server follows."""

from argon2 import PasswordHasher

from liasse.store import members, sessions, users
from liasse.store.paths import DataDir

PASSWORD = "un été à Sète"
# A hash carries its own cost, and this one's is the least.
_HASH = PasswordHasher(time_cost=1, memory_cost=8, parallelism=1).hash(PASSWORD)


def add_user(root, name, *, is_admin=False, **roles):
    """The headers of a session of theirs. `roles` are by folder."""
    users.add(DataDir(root), name, _HASH, is_admin=is_admin)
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
