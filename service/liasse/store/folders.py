"""Making and naming folders."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TypedDict, Unpack

from liasse import clock
from liasse.errors import LiasseError, LockTimeoutError
from liasse.models.folder import Client, FolderDescription
from liasse.models.problems import DocumentWarning
from liasse.store.callers import OFFICE, Caller
from liasse.store.files import names_in, remove_tree
from liasse.store.incoming import printable
from liasse.store.members import set_role
from liasse.store.paths import DataDir, Folder
from liasse.store.records import damage_in, load_unless_damaged, save_record

_LONGEST_NAME = 200


def description_of(folder: Folder) -> FolderDescription:
    """A folder that an upload made has no name of its own, and goes by its hash."""
    stored = load_unless_damaged(FolderDescription, folder.description)
    return stored or FolderDescription(name=folder.hash, timestamp=clock.timestamp())


def of_same_client(folder: Folder) -> list[Folder]:
    """Itself included. One with no client stands alone."""
    client = description_of(folder).client
    return of_client(folder.data, client) if client else [folder]


def of_client(data: DataDir, client: Client) -> list[Folder]:
    return [each for each in data.folders() if client.is_same(description_of(each).client)]


def warnings_of(folder: Folder) -> list[DocumentWarning]:
    return [damage.warning() for damage in damage_in((FolderDescription, folder.description))]


def name_of(folder: Folder) -> str:
    return description_of(folder).name


def find_or_create(data: DataDir, name: str) -> Folder:
    """The folder with this display name. Among namesakes, none that has members is guessed at.

    A name that an ordinary user gave does not count, or anyone could draw a client's papers.
    """
    wanted = printable(name)[:_LONGEST_NAME].strip()
    with Folder(data, "_names").locked():  # So that two inboxes make one folder.
        same = [each for each in data.folders() if _is_known_as(each, wanted)]
        if len(same) > 1:
            same = [each for each in same if not each.members.exists()]
        return same[0] if same else create(data, wanted)


def _is_known_as(folder: Folder, name: str) -> bool:
    description = description_of(folder)
    return description.name_set_by is None and description.name.casefold() == name.casefold()


def create(
    data: DataDir, name: str, folder_hash: str | None = None, *, by: Caller = OFFICE
) -> Folder:
    folder = data.folder(secrets.token_hex(8) if folder_hash is None else folder_hash)
    with folder.changing():
        if folder.exists():
            raise LiasseError("conflict.folder")
        _refuse_if_in_bin(folder)
        _make(folder, _valid_name(name), by)
    return folder


def rename(folder: Folder, name: str, by: Caller) -> None:
    name = _valid_name(name)
    with folder.changing():
        set_by = None if _is_known_as(require(folder), name) else by.ordinary_id
        _describe(folder, name=name, name_set_by=set_by)


class _Settings(TypedDict, total=False):
    name: str
    name_set_by: str | None
    analyze: bool
    client: Client | None
    client_set_by: str | None


def update(folder: Folder, **changes: Unpack[_Settings]) -> None:
    with folder.changing():
        _describe(require(folder), **changes)
        if "client" in changes:
            folder.data.renew_lessons_token()
    if changes.get("client"):
        announce_to_same_client(folder)


def announce_to_same_client(folder: Folder) -> None:
    """Whoever watches one of its client's folders has one more to watch."""
    for other in of_same_client(folder):
        with suppress(LockTimeoutError), other.changing():
            pass


def require(folder: Folder) -> Folder:
    if not folder.exists():
        raise LiasseError("not-found.folder", folder=folder.hash)
    return folder


@contextmanager
def adding_to(folder: Folder, *, create: bool, by: Caller) -> Iterator[None]:
    """Hold its lock. Writing in a folder makes it, so without `create` it must exist already."""
    with folder.changing():
        if create and not folder.exists():
            _refuse_if_in_bin(folder)
            with _made_by(by, folder):
                yield
        else:
            by.require(require(folder), "editor")
            _refuse_if_in_bin(folder)
            yield


@contextmanager
def _made_by(caller: Caller, folder: Folder) -> Iterator[None]:
    """Around the first addition, which makes the folder unless it is refused."""
    if caller.user_id:
        _make(folder, folder.hash, caller)
    try:
        yield
    finally:
        own = {folder.members.name, folder.description.name}
        if set(names_in(folder.uploads)) == own and not folder.cache.exists():
            remove_tree(folder.uploads)


def _make(folder: Folder, name: str, by: Caller) -> None:
    """Whoever makes a folder edits it. That is written first, so that no kill locks them out."""
    if by.user_id:
        set_role(folder, by.user_id, "editor")
    _describe(folder, name=name, name_set_by=by.ordinary_id)


def _refuse_if_in_bin(folder: Folder) -> None:
    """It keeps its hash, so that it can always be restored, and to its own members."""
    if folder.is_in_bin():
        raise LiasseError("conflict.folder-in-bin")


def _valid_name(typed: str) -> str:
    name = printable(typed)
    if not 0 < len(name) <= _LONGEST_NAME:
        raise LiasseError("bad-request.folder-name", limit=_LONGEST_NAME)
    return name


def _describe(folder: Folder, **changes: Unpack[_Settings]) -> None:
    description = description_of(folder).model_copy(
        update={**changes, "timestamp": clock.timestamp()}
    )
    save_record(description, folder.description)
