"""Who is asking, and what they may do in a folder."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from liasse.errors import LiasseError
from liasse.models.users import FolderRole, User
from liasse.store.members import read_roles
from liasse.store.paths import Folder
from liasse.store.records import DamagedFileError


@dataclass(frozen=True)
class Caller:
    user_id: str | None
    name: str | None
    is_admin: bool

    @classmethod
    def of(cls, user: User) -> Self:
        return cls(user.id, user.name, user.is_admin)

    @property
    def ordinary_id(self) -> str | None:
        """None for an administrator, whose word holds for the whole office."""
        return None if self.is_admin else self.user_id

    def role_in(self, folder: Folder) -> FolderRole | None:
        try:
            return self._role_in(folder)
        except DamagedFileError:
            return None

    def readable(self, folders: Iterable[Folder]) -> list[Folder]:
        return [folder for folder in folders if self.role_in(folder)]

    def require(self, folder: Folder, needed: FolderRole) -> None:
        try:
            role = self._role_in(folder)
        except DamagedFileError:
            raise LiasseError("forbidden.members") from None
        if role is None and not folder.exists():
            raise LiasseError("not-found.folder", folder=folder.hash)
        if role is None:
            raise LiasseError("forbidden.folder")
        if (role, needed) == ("reader", "editor"):
            raise LiasseError("forbidden.reader")

    def _role_in(self, folder: Folder) -> FolderRole | None:
        return "editor" if self.is_admin else read_roles(folder).get(self.user_id or "")


OFFICE = Caller(user_id=None, name=None, is_admin=True)
"""The server's token, the command line, and everyone on a server with no token and no account."""
