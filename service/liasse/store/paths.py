"""Where everything lies in the data directory, and the lock that orders changes to a folder."""

import os
import re
import secrets
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Self

from liasse.errors import LiasseError, is_storage_unavailable
from liasse.file_format import Format
from liasse.store import locks
from liasse.store.files import (
    directories_in,
    make_directory,
    names_in,
    open_private,
    read_if_present,
)
from liasse.store.moves import DOCUMENT_BIN, FLAG_SUFFIX, FOLDER_BIN, Moves

STAGED_SUFFIX = ".new"
DISMISSALS_SUFFIX = ".dismissals"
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
        self.lessons_token = self.root / ".run" / "lessons"
        self.metrics = self.root / ".run" / "tallies"
        self.moves = Moves(self.uploads, self.cache, self.root / ".run" / "moves")
        self.critiques, self.webhooks = Folder(self, "_ai"), Folder(self, "_hooks")
        self.office = Folder(self, "_office")
        self.office_checklist = self.office.uploads / "checklist.toml"
        self.users = self.office.uploads / ".users"
        self.sessions = self.root / ".run" / "sessions"
        self._folders: dict[str, Folder] = {}

    @classmethod
    def existing(cls, root: Path) -> Self:
        if not root.is_dir():
            raise LiasseError("bad-request.data-dir", path=root)
        return cls(root)

    def prepare(self) -> None:
        for directory in (self.uploads, self.cache, self.folder_locks, self.owner_locks):
            make_directory(directory)

    def is_writable(self) -> bool:
        existing = filter(Path.exists, (self.uploads, self.cache, self.folder_locks))
        return all(os.access(directory, os.W_OK) for directory in existing)

    def renew_lessons_token(self) -> None:
        """Tell every process that a correction was saved, or a folder's client changed."""
        with suppress(OSError):  # They notice a minute later.
            descriptor = open_private(str(self.lessons_token), os.O_WRONLY | os.O_CREAT)
            with open(descriptor, "wb") as file:
                file.write(secrets.token_hex(8).encode())

    def folder(self, name: str) -> "Folder":
        if not FOLDER_PATTERN.fullmatch(name):
            raise LiasseError("bad-request.folder-hash")
        return Folder(self, name)

    def folders(self) -> list["Folder"]:
        names = sorted({*directories_in(self.uploads), *directories_in(self.cache)})
        known = self._folders  # Workers and searches ask often, and paths are slow to make.
        valid = filter(FOLDER_PATTERN.fullmatch, names)
        self._folders = {name: known.get(name) or Folder(self, name) for name in valid}
        return list(self._folders.values())

    def binned_folders(self) -> list["Folder"]:
        """Each with the paths that it has in the bin."""
        names = filter(FOLDER_PATTERN.fullmatch, directories_in(self.uploads / FOLDER_BIN))
        return [Folder(self, name).binned for name in sorted(names)]

    def folders_with_jobs(self) -> list["Folder"]:
        return [*self.folders(), self.critiques, self.webhooks]


@dataclass(frozen=True)
class Folder:
    data: DataDir
    hash: str
    is_binned_copy: bool = False
    is_own_bin: bool = False

    @property
    def binned(self) -> "Folder":
        """Its paths while it is in the bin. Only a folder's usual paths are ever locked."""
        return replace(self, is_binned_copy=True)

    @property
    def bin(self) -> "Folder":
        """Where its binned documents lie, which is laid out as a folder."""
        return replace(self, is_own_bin=True)

    @property
    def bins(self) -> tuple["Folder", ...]:
        """Everywhere that one of its documents may lie while it is out of sight."""
        return self.bin, self.binned, self.binned.bin

    @property
    def directory(self) -> str:
        """Under both uploads/ and cache/."""
        path = f"{FOLDER_BIN}/{self.hash}" if self.is_binned_copy else self.hash
        return f"{path}/{DOCUMENT_BIN}" if self.is_own_bin else path

    @cached_property
    def uploads(self) -> Path:
        return self.data.uploads / self.directory

    @cached_property
    def cache(self) -> Path:
        return self.data.cache / self.directory

    @property
    def description(self) -> Path:
        return self.uploads / ".folder"

    @property
    def accounts(self) -> Path:
        return self.uploads / ".accounts"

    @property
    def members(self) -> Path:
        return self.uploads / ".members"

    @property
    def history(self) -> Path:
        return self.uploads / ".history"

    @property
    def checklist(self) -> Path:
        return self.uploads / ".checklist"

    @property
    def order(self) -> Path:
        return self.uploads / ".order"

    @property
    def bin_record(self) -> Path:
        return self.uploads / ".binned"

    @cached_property
    def feeds(self) -> Path:
        return self.uploads / ".feeds"

    @cached_property
    def lock(self) -> Path:
        return self.data.folder_locks / self.hash

    def exists(self) -> bool:
        return self.uploads.is_dir() or self.cache.is_dir()

    def is_in_bin(self) -> bool:
        return self.binned.uploads.is_dir() and not self.uploads.is_dir()

    def located(self) -> "Folder":
        """With the paths that it has now, in the bin or not."""
        return self.binned if self.is_in_bin() else self

    def document(self, file_hash: str) -> "Document":
        if not HASH_PATTERN.fullmatch(file_hash):
            raise LiasseError("bad-request.file-hash")
        return Document(self, file_hash)

    def flag_names(self) -> list[str]:
        names = names_in(self.cache)
        return [name.removesuffix(FLAG_SUFFIX) for name in names if name.endswith(FLAG_SUFFIX)]

    def flagged(self) -> list["JobFiles"]:
        return [JobFiles(self, name) for name in self.flag_names()]

    def documents(self) -> list["Document"]:
        with Folder(self.data, self.hash).reading():  # A bin has its folder's lock.
            stored, flagged = names_in(self.uploads), self.flag_names()
        return [Document(self, each) for each in sorted(_hashes_among(stored, flagged))]

    def document_hashes(self) -> set[str]:
        """Without the lock, it may miss a name that is being replaced."""
        return _hashes_among(names_in(self.uploads), self.flag_names())

    def document_count(self) -> int:
        return len(self.document_hashes())

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Hold the lock, so as to see no change half made; or do without, if it cannot be had.

        What is then seen is what a crash of its holder would leave, which readers can bear.
        """
        with ExitStack() as held:
            try:
                held.enter_context(self.locked())
            except OSError as error:
                if not is_storage_unavailable(error):
                    raise
            yield

    @contextmanager
    def locked(self, *, timeout: float = locks.WAIT_SECONDS) -> Iterator[int]:
        descriptor = locks.acquire(self.lock, timeout=timeout)
        try:
            if self.data.moves.finish_those_of(self.hash):
                self.data.renew_lessons_token()
            yield descriptor
        finally:
            if not self.exists():
                self.lock.unlink(missing_ok=True)
            os.close(descriptor)

    @contextmanager
    def changing(self, *, timeout: float = locks.WAIT_SECONDS) -> Iterator[None]:
        """Hold the lock, then leave a new token in it for pollers and workers to notice."""
        with self.locked(timeout=timeout) as descriptor:
            try:
                yield
            finally:
                with suppress(OSError):  # On a full disk, the directory's mtime still tells.
                    os.pwrite(descriptor, secrets.token_hex(8).encode(), 0)

    def change_token(self) -> bytes | None:
        return read_if_present(self.lock)


@contextmanager
def changing_together(*folders: Folder) -> Iterator[None]:
    """Everyone takes several locks in the same order, so no two wait for each other."""
    with ExitStack() as held:
        for folder in sorted(set(folders), key=lambda each: each.hash):
            held.enter_context(folder.changing())
        yield


def _hashes_among(stored: list[str], flagged: list[str]) -> set[str]:
    stems = {name.partition(".")[0] for name in stored}
    return set(filter(HASH_PATTERN.fullmatch, stems.union(flagged)))


@dataclass(frozen=True)
class JobFiles:
    """The paths of one job of any kind, whether or not anything is there."""

    folder: Folder
    name: str

    def __str__(self) -> str:
        return f"{self.folder.hash}/{self.name}"

    def __hash__(self) -> int:
        return hash(self.name)

    @property
    def is_analysis(self) -> bool:
        return self.name.endswith(_ANALYSIS)

    @property
    def document(self) -> "Document":
        """The one that it reads or analyses."""
        return Document(self.folder, self.name.removesuffix(_ANALYSIS))

    @cached_property
    def meta(self) -> Path:
        return self.folder.uploads / f"{self.name}.meta"

    @cached_property
    def flag(self) -> Path:
        return self.folder.cache / f"{self.name}{FLAG_SUFFIX}"

    @property
    def result(self) -> Path:
        return self.folder.cache / f"{self.name}.json"

    @property
    def error(self) -> Path:
        return self.folder.cache / f"{self.name}.error"

    @cached_property
    def work(self) -> Path:
        return self.folder.cache / f".work/{self.name}"

    @property
    def progress(self) -> Path:
        return self.work / "progress"

    @cached_property
    def owner_lock(self) -> Path:
        return self.folder.data.owner_locks / f"{self.folder.hash}.{self.name}"

    @property
    def download_report(self) -> Path:
        """Tells `liasse fetch` which document a download became."""
        return self.folder.cache / ".work" / f"{self.name}.receipt"

    @property
    def feed(self) -> Path:
        """The feed that it polls."""
        return self.folder.feeds / self.name


@dataclass(frozen=True)
class Document:
    """The paths of one uploaded file, whether or not anything is there."""

    folder: Folder
    hash: str

    def __str__(self) -> str:
        return f"{self.folder.hash}/{self.hash}"

    def __hash__(self) -> int:
        return hash(self.hash)

    @cached_property
    def job(self) -> JobFiles:
        return JobFiles(self.folder, self.hash)

    @property
    def binned(self) -> "Document":
        """Its paths while it is in its folder's bin."""
        return Document(self.folder.bin, self.hash)

    @property
    def bin_record(self) -> Path:
        return self.folder.uploads / f"{self.hash}.binned"

    @property
    def analysis_job(self) -> JobFiles:
        return JobFiles(self.folder, self.hash + _ANALYSIS)

    @property
    def analysis(self) -> Path:
        return self.folder.uploads / f"{self.hash}{_ANALYSIS}"

    @property
    def corrections(self) -> Path:
        return self.folder.uploads / f"{self.hash}.corrections"

    @property
    def dismissals(self) -> Path:
        return self.folder.uploads / f"{self.hash}{DISMISSALS_SUFFIX}"

    @property
    def links(self) -> Path:
        return self.folder.uploads / f"{self.hash}.links"

    @property
    def password(self) -> Path:
        return self.folder.uploads / f"{self.hash}.password"

    @property
    def staged_password(self) -> Path:
        return self.folder.uploads / f"{self.hash}.password{STAGED_SUFFIX}"

    def page(self, number: int, *, staged: bool = False) -> Path:
        return self.job.work / f"{number}.page{STAGED_SUFFIX if staged else ''}"

    def thumbnail(self, number: int, rotation: int) -> Path:
        return self.job.work / f"{number}-{rotation}.jpg"

    def original(self, file_format: Format) -> Path:
        return self.folder.uploads / f"{self.hash}.{file_format.extension}"

    def is_stored(self) -> bool:
        """Whether uploads/ has anything of it."""
        return any(name.startswith(f"{self.hash}.") for name in names_in(self.folder.uploads))

    def is_in_bin(self) -> bool:
        """In its folder's own."""
        return self.binned.is_stored() and not self.is_stored()

    def stored_format(self) -> Format | None:
        """The format of the original, or None if there is no original."""
        stem = f"{self.folder.uploads}/{self.hash}."
        return next((each for each in Format if os.access(stem + each.extension, os.F_OK)), None)

    def stored_original(self) -> Path | None:
        file_format = self.stored_format()
        return self.original(file_format) if file_format else None
