"""Where everything lies in the data directory, and the lock that orders changes to a folder."""

import os
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

from liasse.errors import bad_request
from liasse.file_format import Format
from liasse.store import locks
from liasse.store.files import directories_in, make_directory, names_in, read_if_present

FLAG_SUFFIX = ".pending"
_ANALYSIS = ".analysis"
FOLDER_PATTERN = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,63}")
HASH_PATTERN = re.compile(r"[0-9a-f]{64}")


class DataDir:
    def __init__(self, root: Path) -> None:
        self.root = root.absolute()
        self.uploads = self.root / "uploads"
        self.cache = self.root / "cache"
        self.folder_locks = self.root / ".run" / "folders"
        self.search_index = self.cache / "_search" / "index"
        self.owner_locks = self.root / ".run" / "owners"
        self.worker_locks = self.root / ".run" / "workers"
        self.host_locks = self.root / ".run" / "hosts"
        self.restart_mark = self.root / ".run" / "restart"
        self.tallies = self.root / ".run" / "tallies"
        self.critiques, self.webhooks = Folder(self, "_ai"), Folder(self, "_hooks")
        self._folders: dict[str, Folder] = {}

    @classmethod
    def existing(cls, root: Path) -> Self:
        if not root.is_dir():
            raise bad_request(f"There is no directory {root}. Check --data-dir.")
        return cls(root)

    def prepare(self) -> None:
        for directory in (self.uploads, self.cache, self.folder_locks, self.owner_locks):
            make_directory(directory)

    def folder(self, name: str) -> "Folder":
        if not FOLDER_PATTERN.fullmatch(name):
            raise bad_request(
                "folderHash must be 1 to 64 letters (without accents), digits, '-' or '_', "
                "and start with a letter or a digit."
            )
        return Folder(self, name)

    def folders(self) -> list["Folder"]:
        names = sorted({*directories_in(self.uploads), *directories_in(self.cache)})
        known = self._folders  # Workers and searches ask often, and paths are slow to make.
        valid = filter(FOLDER_PATTERN.fullmatch, names)
        self._folders = {name: known.get(name) or Folder(self, name) for name in valid}
        return list(self._folders.values())

    def folders_with_jobs(self) -> list["Folder"]:
        return [*self.folders(), self.critiques, self.webhooks]


@dataclass(frozen=True)
class Folder:
    data: DataDir
    hash: str

    @cached_property
    def uploads(self) -> Path:
        return self.data.uploads / self.hash

    @cached_property
    def cache(self) -> Path:
        return self.data.cache / self.hash

    @property
    def description(self) -> Path:
        return self.uploads / ".folder"

    @cached_property
    def feeds(self) -> Path:
        return self.uploads / ".feeds"

    @cached_property
    def lock(self) -> Path:
        return self.data.folder_locks / self.hash

    def exists(self) -> bool:
        return self.uploads.is_dir() or self.cache.is_dir()

    def document(self, file_hash: str) -> "Document":
        if not HASH_PATTERN.fullmatch(file_hash):
            raise bad_request("fileHash must be the file's SHA-256: 64 lower-case hex digits.")
        return Document(self, file_hash)

    def flag_names(self) -> list[str]:
        names = names_in(self.cache)
        return [name.removesuffix(FLAG_SUFFIX) for name in names if name.endswith(FLAG_SUFFIX)]

    def flagged(self) -> list["Document"]:
        return [Document(self, name) for name in self.flag_names()]

    def documents(self) -> list["Document"]:
        with self.locked():  # A bare scan can miss a name that is being replaced.
            stored = names_in(self.uploads)
            flagged = self.flagged()
        hashes = {name.partition(".")[0] for name in stored} | {each.hash for each in flagged}
        return [Document(self, each) for each in sorted(hashes) if HASH_PATTERN.fullmatch(each)]

    @contextmanager
    def locked(self) -> Iterator[int]:
        descriptor = locks.acquire(self.lock)
        try:
            yield descriptor
        finally:
            if not self.exists():
                self.lock.unlink(missing_ok=True)
            os.close(descriptor)

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Hold the lock, then leave a new token in it for pollers and workers to notice."""
        with self.locked() as descriptor:
            try:
                yield
            finally:
                with suppress(OSError):  # On a full disk, the directory's mtime still tells.
                    os.pwrite(descriptor, secrets.token_hex(8).encode(), 0)

    def change_token(self) -> bytes | None:
        return read_if_present(self.lock)


@dataclass(frozen=True)
class Document:
    """The place of one document, or of another kind of job, whether or not anything is there."""

    folder: Folder
    hash: str

    def __str__(self) -> str:
        return f"{self.folder.hash}/{self.hash}"

    def __hash__(self) -> int:
        return hash(self.hash)

    @property
    def analysis(self) -> "Document":
        """The place of the job that asks Claude about it."""
        return Document(self.folder, self.hash + _ANALYSIS)

    @property
    def subject(self) -> "Document":
        """The document that an analysis is about; any other place is its own subject."""
        return Document(self.folder, self.hash.removesuffix(_ANALYSIS))

    @property
    def answers(self) -> Path:
        return self.folder.uploads / f"{self.hash}{_ANALYSIS}"

    @property
    def receipt(self) -> Path:
        return self.folder.cache / ".work" / f"{self.hash}.receipt"

    @cached_property
    def request(self) -> Path:
        return self.folder.uploads / f"{self.hash}.meta"

    @property
    def password(self) -> Path:
        return self.folder.uploads / f"{self.hash}.password"

    @property
    def corrections(self) -> Path:
        return self.folder.uploads / f"{self.hash}.corrections"

    @cached_property
    def flag(self) -> Path:
        return self.folder.cache / f"{self.hash}{FLAG_SUFFIX}"

    @property
    def result(self) -> Path:
        return self.folder.cache / f"{self.hash}.json"

    @property
    def error(self) -> Path:
        return self.folder.cache / f"{self.hash}.error"

    @cached_property
    def work(self) -> Path:
        return self.folder.cache / f".work/{self.hash}"

    @property
    def progress(self) -> Path:
        return self.work / "progress"

    @cached_property
    def owner_lock(self) -> Path:
        return self.folder.data.owner_locks / f"{self.folder.hash}.{self.hash}"

    def page(self, number: int) -> Path:
        return self.work / f"{number}.page"

    def thumbnail(self, number: int, rotation: int) -> Path:
        return self.work / f"{number}-{rotation}.jpg"

    def original(self, kind: Format) -> Path:
        return self.folder.uploads / f"{self.hash}.{kind.extension}"

    def stored_format(self) -> Format | None:
        """The format of the original, or None if there is no original."""
        stem = f"{self.folder.uploads}/{self.hash}."
        return next((kind for kind in Format if os.access(stem + kind.extension, os.F_OK)), None)
