"""Which of a client's folders bear on each other. To name a client gives no right."""

from liasse.models.users import FolderRole
from liasse.store.callers import Caller
from liasse.store.folders import description_of, of_same_client
from liasse.store.members import read_roles
from liasse.store.paths import Folder
from liasse.store.records import DamagedFileError
from liasse.store.users import read_users

_Roles = dict[str, FolderRole]


def related_to(folder: Folder, caller: Caller) -> tuple[Folder, ...]:
    """The others of its client that its checks and its books take in, for that caller."""
    others = caller.readable(each for each in of_same_client(folder) if each != folder)
    return tuple(each for each in others if not _is_an_outsiders(each, folder))


def teaches(source: Folder, pupil: Folder) -> bool:
    """Of two folders of one client. A lesson leaves its mark in results, which all readers share.

    So it must show nobody what they could not read, and let nobody change what they could not edit.
    """
    if source == pupil:
        return True
    there, here = _roles_in(source), _roles_in(pupil)
    if there is None or here is None:
        return False
    return here.keys() <= there.keys() and _editors(there) <= _editors(here)


def pupils_of(folder: Folder) -> list[Folder]:
    """Itself included."""
    return [each for each in of_same_client(folder) if teaches(folder, each)]


def _is_an_outsiders(other: Folder, folder: Folder) -> bool:
    """Its papers could pass a forged account for the usual one, or a true bill for a copy."""
    if description_of(other).client_set_by is None:
        return False
    return (_roles_in(other) or {}).keys().isdisjoint(_roles_in(folder) or {})


def _roles_in(folder: Folder) -> _Roles | None:
    """Without administrators, who are everywhere, and former users. None if it cannot be told."""
    try:
        roles = read_roles(folder)
        users = read_users(folder.data) if roles else []
    except DamagedFileError:
        return None
    return {user.id: roles[user.id] for user in users if user.id in roles and not user.is_admin}


def _editors(roles: _Roles) -> set[str]:
    return {user_id for user_id, role in roles.items() if role == "editor"}
