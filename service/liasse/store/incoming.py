"""A file on its way in: hashed as it is written, and gone without trace unless it is kept."""

import hashlib
import os
import secrets
import unicodedata
from pathlib import Path
from typing import BinaryIO, Self

from liasse.errors import LiasseError
from liasse.store import locks
from liasse.store.files import make_directory, names_in
from liasse.store.paths import DataDir

_PREFIX = ".incoming-"
_LONGEST_NAME = 255
_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def too_large(limit: int) -> LiasseError:
    return LiasseError("too-large.file", limit=limit // 2**20)


def printable(text: str) -> str:
    """One line of composed Unicode, without characters that would act on a screen or a log."""
    kept = (
        character
        for character in unicodedata.normalize("NFC", text)
        if unicodedata.category(character) not in {"Cc", "Cs", "Zl", "Zp"}
        and character not in _DIRECTION_OVERRIDES
    )
    return "".join(kept).strip()


def display_name(sent: str) -> str:
    """The name to show for a file. It is never used as a path."""
    name = printable(sent.replace("\\", "/").rpartition("/")[2])
    return name[:_LONGEST_NAME] or "document"


def chosen_name(typed: str) -> str:
    """A name that a person gives a file is refused rather than cut."""
    name = printable(typed)
    if name != display_name(name):
        raise LiasseError("bad-request.file-name", limit=_LONGEST_NAME)
    return name


class ScratchFile:
    """A file that lasts as long as its use, even if the process is killed."""

    def __init__(self, data: DataDir) -> None:
        # Under uploads/, so that keeping it is a rename. The lock marks it as in use.
        self.path = data.uploads / f"{_PREFIX}{secrets.token_hex(8)}"
        self._descriptor = locks.acquire(self.path)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.path.unlink(missing_ok=True)
        os.close(self._descriptor)


def open_nameless(scratch: Path) -> BinaryIO:
    """Write to another process's `ScratchFile`, which it has open. A kill then leaves nothing."""
    file = scratch.open("r+b")
    scratch.unlink()
    return file


class IncomingFile(ScratchFile):
    def __init__(self, data: DataDir, limit: int) -> None:
        super().__init__(data)
        self._limit = limit
        self.size = 0
        self._digest = hashlib.sha256()

    @property
    def hash(self) -> str:
        return self._digest.hexdigest()

    def write(self, chunk: bytes) -> None:
        self.size += len(chunk)
        if self.size > self._limit:
            raise too_large(self._limit)
        self._digest.update(chunk)
        rest = memoryview(chunk)
        while rest:
            rest = rest[os.write(self._descriptor, rest) :]

    def copy(self, file: BinaryIO) -> None:
        while chunk := file.read(2**20):
            self.write(chunk)

    def sync(self) -> None:
        os.fsync(self._descriptor)

    def move_to(self, destination: Path) -> None:
        make_directory(destination.parent)
        self.path.replace(destination)


def remove_abandoned(data: DataDir) -> int:
    """Remove the partial uploads that a killed server left, and count them."""
    partial = (data.uploads / name for name in names_in(data.uploads) if name.startswith(_PREFIX))
    return sum(locks.remove_if_free(path) for path in partial)
