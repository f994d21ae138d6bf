"""Making, naming and erasing folders."""

import secrets

from liasse import clock
from liasse.errors import LiasseError, bad_request
from liasse.store.files import remove_tree
from liasse.store.flags import remove_flag
from liasse.store.incoming import printable
from liasse.store.paths import DataDir, Folder
from liasse.store.records import Record

_LONGEST_NAME = 200


class Description(Record):
    name: str
    timestamp: str
    analyze: bool = False
    """Claude is asked about each new document."""


def description_of(folder: Folder) -> Description:
    """A folder that an upload made has no name of its own, and goes by its hash."""
    return Description.load(folder.description) or Description(
        name=folder.hash, timestamp=clock.timestamp()
    )


def name_of(folder: Folder) -> str:
    return description_of(folder).name


def named(data: DataDir, name: str) -> Folder:
    """The folder with this display name, made if there is none."""
    wanted = printable(name)[:_LONGEST_NAME].strip()
    with Folder(data, "_names").locked():  # So that two inboxes make one folder.
        same = (each for each in data.folders() if name_of(each).casefold() == wanted.casefold())
        return next(same, None) or create(data, wanted)


def create(data: DataDir, name: str, folder_hash: str | None = None) -> Folder:
    folder = data.folder(secrets.token_hex(8) if folder_hash is None else folder_hash)
    with folder.changing():
        if folder.exists():
            raise LiasseError("conflict", "That folderHash is taken. Choose another, or omit it.")
        _describe(folder, name)
    return folder


def change(folder: Folder, name: str | None, analyze: bool | None) -> None:
    with folder.changing():
        before = description_of(require(folder))
        _describe(
            folder,
            before.name if name is None else name,
            before.analyze if analyze is None else analyze,
        )


def erase(folder: Folder) -> None:
    with folder.changing():
        require(folder)
        for document in folder.flagged():
            remove_flag(document, "deleted")
        remove_tree(folder.cache)
        remove_tree(folder.uploads)


def require(folder: Folder) -> Folder:
    if not folder.exists():
        raise LiasseError("not-found", f"There is no folder {folder.hash}. Check its folderHash.")
    return folder


def _describe(folder: Folder, name: str, analyze: bool = False) -> None:
    name = printable(name)
    if not 0 < len(name) <= _LONGEST_NAME:
        raise bad_request(f"Give the folder a name of 1 to {_LONGEST_NAME} characters.")
    Description(name=name, timestamp=clock.timestamp(), analyze=analyze).save(folder.description)
