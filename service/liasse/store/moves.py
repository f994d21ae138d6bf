"""Moving a document's files, or a whole folder's, so that a kill leaves them in one place.

A move is decided once its record is on disk. From then on, whoever takes the lock of either folder
finishes it before anything else, so no holder of a lock ever sees it half made.
"""

import errno
import logging
import os
import re
from dataclasses import dataclass
from pathlib import Path

from liasse.store import locks
from liasse.store.files import make_directory, names_in, open_private, remove_tree, sync

log = logging.getLogger(__name__)

FLAG_SUFFIX = ".pending"
FOLDER_BIN, DOCUMENT_BIN = "_bin", ".bin"
_PAUSED_SUFFIX = ".paused"
_WORK = ".work"
_PLACE = r"((?:_bin\+)?[A-Za-z0-9][\w-]*(?:\+\.bin)?)"
_RECORD_NAME = re.compile(rf"{_PLACE},{_PLACE},([0-9a-f]{{64}})?")


@dataclass(frozen=True)
class Move:
    """`source` and `target` are directories under both uploads/ and cache/."""

    source: str
    target: str
    file_hash: str | None = None
    """None for the whole directory."""

    @property
    def record_name(self) -> str:
        """The record is an empty file, so that it cannot be garbled."""
        return f"{self.source},{self.target},{self.file_hash or ''}".replace("/", "+")

    @property
    def folder_hashes(self) -> set[str]:
        return {*self.source.split("/"), *self.target.split("/")} - {FOLDER_BIN, DOCUMENT_BIN}

    @property
    def is_to_bin(self) -> bool:
        return not {FOLDER_BIN, DOCUMENT_BIN}.isdisjoint(self.target.split("/"))


class Moves:
    def __init__(self, uploads: Path, cache: Path, lock: Path) -> None:
        self._uploads, self._cache, self._lock = uploads, cache, lock
        self._records = uploads / "_moves"

    def make(self, move: Move) -> None:
        """The caller holds both folders' locks, and has seen that uploads/ has room for it."""
        for root in (self._uploads, self._cache):
            _prepare(root / move.source, root / move.target, is_whole=move.file_hash is None)
        self._clear_target_cache(move)
        make_directory(self._records)
        os.close(open_private(str(self._records / move.record_name), os.O_WRONLY | os.O_CREAT))
        sync(self._records)
        self._finish(move)

    def unfinished(self) -> list[Move]:
        found = filter(None, map(_RECORD_NAME.fullmatch, names_in(self._records)))
        return [
            Move(each[1].replace("+", "/"), each[2].replace("+", "/"), each[3]) for each in found
        ]

    def finish_those_of(self, folder_hash: str) -> bool:
        """The caller has just taken that folder's lock. False if there was none."""
        moves = [each for each in self.unfinished() if folder_hash in each.folder_hashes]
        for move in moves:
            # The other folder's holder may be at it too. Nobody waits for a lock under this one.
            descriptor = locks.acquire(self._lock)
            try:
                if (self._records / move.record_name).exists():
                    self._finish(move)
                    log.info("interrupted move finished %s", move.record_name)
            finally:
                os.close(descriptor)
        return bool(moves)

    def _clear_target_cache(self, move: Move) -> None:
        """What is there has lost its upload, and must not mix with what comes."""
        cache = self._cache / move.target
        if move.file_hash is None:
            remove_tree(cache)
            return
        for path in _paths_of(move.file_hash, cache) + _paths_of(move.file_hash, cache / _WORK):
            if path.is_dir():
                remove_tree(path)
            else:
                path.unlink()

    def _finish(self, move: Move) -> None:
        """Each step can be repeated."""
        if move.is_to_bin:  # No job is owed there.
            _rename_flags(self._cache / move.source, move.file_hash, FLAG_SUFFIX, _PAUSED_SUFFIX)
        # In these orders, a reader with no lock finds it whole, or finds nothing and locks.
        if move.file_hash:
            for root, part in ((self._cache, ""), (self._cache, _WORK), (self._uploads, "")):
                _rename_files(move.file_hash, root / move.source / part, root / move.target / part)
        else:
            roots = (self._cache, self._uploads) if move.is_to_bin else (self._uploads, self._cache)
            for root in roots:
                _rename_directory(root / move.source, root / move.target)
        if not move.is_to_bin:
            _rename_flags(self._cache / move.target, move.file_hash, _PAUSED_SUFFIX, FLAG_SUFFIX)
        (self._records / move.record_name).unlink()
        sync(self._records)


def _prepare(source: Path, target: Path, *, is_whole: bool) -> None:
    """Refuse beforehand a move that could never be finished."""
    if not source.exists():
        return
    receiver = target.parent if is_whole else target
    make_directory(receiver)
    if source.stat().st_dev != receiver.stat().st_dev:
        raise OSError(errno.EXDEV, os.strerror(errno.EXDEV), str(receiver))
    for directory in (source, receiver):
        if not os.access(directory, os.W_OK):
            raise OSError(errno.EROFS, os.strerror(errno.EROFS), str(directory))


def _paths_of(file_hash: str | None, directory: Path) -> list[Path]:
    return [directory / name for name in names_in(directory) if name.startswith(file_hash or "")]


def _rename_files(file_hash: str, source: Path, target: Path) -> None:
    def turn(path: Path) -> tuple[bool, bool]:
        """The result goes first; the `.meta` and the original go after what people said."""
        is_said = path.suffix in {".corrections", ".dismissals", ".links", ".analysis", ".password"}
        return not (is_said or path.suffix == ".json"), path.suffix != ".meta"

    for path in sorted(_paths_of(file_hash, source), key=turn):
        make_directory(target)
        path.rename(target / path.name)
    _sync_existing(target, source)


def _rename_directory(source: Path, target: Path) -> None:
    if source.exists():
        make_directory(target.parent)
        source.rename(target)
    _sync_existing(target.parent, source.parent)


def _rename_flags(cache: Path, file_hash: str | None, old: str, new: str) -> None:
    for path in _paths_of(file_hash, cache):
        if path.suffix == old:
            path.rename(path.with_suffix(new))
    _sync_existing(cache)


def _sync_existing(*directories: Path) -> None:
    for directory in filter(Path.exists, directories):
        sync(directory)
