"""A cheap way to know that a folder has not changed since it was last scanned."""

import time
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from liasse.store.callers import Caller
from liasse.store.paths import Folder
from liasse.store.related import related_to

# Two changes this close can leave the same mtime, on old kernels and network shares.
_MTIME_GRAIN_SECONDS = 2.0
# A file that someone edits in place changes no directory; it is noticed after this long.
TRUSTED_SECONDS = 60.0


def _modified(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except (FileNotFoundError, NotADirectoryError):
        return 0.0


def _marks(folder: Folder) -> tuple[bytes | None, float, float]:
    # The token tells of Liasse's own changes, the mtimes of `find -delete` and the like.
    uploads = _modified(folder.uploads)
    if folder == folder.data.office:  # Its checklist is meant to be edited by hand, in place.
        uploads = max(uploads, _modified(folder.data.office_checklist))
    return folder.change_token() or None, _modified(folder.cache), uploads


@dataclass(frozen=True)
class FolderVersion:
    folder: Folder
    marks: tuple[bytes | None, float, float]
    expires: float

    @classmethod
    def take(cls, folder: Folder) -> Self:
        """Take it before the scan that it is to vouch for."""
        marks = _marks(folder)
        settled = time.time() - max(marks[1:]) > _MTIME_GRAIN_SECONDS
        lifetime = TRUSTED_SECONDS if settled else _MTIME_GRAIN_SECONDS
        return cls(folder, marks, time.monotonic() + lifetime)

    def is_current(self) -> bool:
        return time.monotonic() < self.expires and _marks(self.folder) == self.marks


@dataclass(frozen=True)
class ClientVersion:
    """Of a folder and the others of its client, on which a caller's checks depend.

    So they do on the office's checklist, which counts as one of the others.
    """

    own: FolderVersion
    others: tuple[FolderVersion, ...]

    @classmethod
    def take(cls, folder: Folder, caller: Caller) -> Self:
        own = FolderVersion.take(folder)
        others = (*related_to(folder, caller), folder.data.office)
        return cls(own, tuple(map(FolderVersion.take, others)))

    @property
    def marks(self) -> list[tuple[bytes | None, float, float]]:
        return [each.marks for each in (self.own, *self.others)]

    def is_current(self) -> bool:
        return all(each.is_current() for each in (self.own, *self.others))
