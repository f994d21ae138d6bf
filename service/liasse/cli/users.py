"""`liasse users`: keep the accounts. A running server follows at once."""

import sys
from argparse import Namespace
from getpass import getpass

from liasse.errors import LiasseError
from liasse.models.history import COMMAND_LINE
from liasse.settings import Settings
from liasse.store import history, users
from liasse.store.passwords import hash_password
from liasse.store.paths import DataDir


def run(settings: Settings, arguments: Namespace) -> int:
    is_adding = arguments.action == "add"
    data = DataDir(settings.data_dir) if is_adding else DataDir.existing(settings.data_dir)
    match arguments.action:
        case "add":
            user = users.add(data, arguments.name, _new_hash(), is_admin=arguments.admin)
            history.record(data.office, COMMAND_LINE, "user-added", member=user.name)
            print(f"Added {user.name} in {data.root}")
            if not users.has_admin(users.read_users(data)):
                print("There is no administrator yet: add one with --admin.", file=sys.stderr)
        case "list":
            for user in users.read_users(data):
                print(user.name, "administrator" if user.is_admin else "user", sep="\t")
        case "password":
            users.require(users.read_users(data), arguments.name)  # Before anything is typed.
            user = users.update(data, arguments.name, password_hash=_new_hash())
            history.record(
                data.office, COMMAND_LINE, "user-changed", member=user.name, fields=["password"]
            )
            print(f"Changed the password of {user.name}, whose sessions have ended")
        case "remove":
            user = users.remove(data, arguments.name, force=arguments.force)
            history.record(data.office, COMMAND_LINE, "user-removed", member=user.name)
            print(f"Removed {user.name}")
    return 0


def _new_hash() -> str:
    return hash_password(_typed_twice() if sys.stdin.isatty() else _first_line())


def _typed_twice() -> str:
    try:
        password, again = getpass("Password: "), getpass("Again: ")
    except EOFError:
        return ""
    if password != again:
        raise LiasseError("bad-request.passwords-differ")
    return password


def _first_line() -> str:
    """Without the byte order mark and the line ending that shells and editors add."""
    try:
        return sys.stdin.buffer.readline().decode("utf-8-sig").rstrip("\r\n")
    except UnicodeDecodeError:
        raise LiasseError("bad-request.password-encoding") from None
