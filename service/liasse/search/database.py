"""The index file: its tables, and the few statements that touch them."""

import json
import logging
import os
import sqlite3
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from liasse.search.terms import IndexedPage, Key
from liasse.store.files import make_directory, names_in, open_private

log = logging.getLogger(__name__)

# Raise it when the tables or the terms change: an index of another version is made again.
_VERSION = 3
_SCHEMA = (
    "CREATE TABLE folders (folder PRIMARY KEY, version)",
    "CREATE TABLE documents (id INTEGER PRIMARY KEY, folder, hash, name, version, "
    "UNIQUE (folder, hash))",
    "CREATE VIRTUAL TABLE pages USING fts5"
    "(words, text UNINDEXED, keys UNINDEXED, tokenize = \"ascii tokenchars '_'\", prefix = '3 4')",
    f"PRAGMA user_version = {_VERSION}",
)
# A page's row is its document's id, then its number in this many bits.
_PAGE_BITS = 24
_ERASES_IN_PLACE = sqlite3.sqlite_version_info >= (3, 42)
_READING_WAIT_SECONDS = 2
_WRITING_WAIT_SECONDS = 60
_DAMAGE = frozenset({sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB})
_PRIMARY_CODE = 0xFF
_RANKED_TOGETHER = 1000


class UnavailableError(OSError):
    """The index is missing, busy, or cannot be written."""


class DiscardedError(UnavailableError):
    """It was damaged or of another version, and is gone."""


class Row(NamedTuple):
    folder: str
    hash: str
    name: str
    page: int
    text: str
    keys: list[Key]


def _folder_token(folder: str) -> str:
    return "_" + folder.encode().hex()  # No word and no query has an underscore.


def discard(path: Path) -> None:
    for name in names_in(path.parent):  # Its journal too.
        path.with_name(name).unlink(missing_ok=True)


@contextmanager
def opened(path: Path, *, to_write: bool = False, create: bool = False) -> Iterator["Database"]:
    if create:
        make_directory(path.parent)
        if not path.exists():  # Closing a descriptor would drop this process's SQLite locks.
            os.close(open_private(str(path), os.O_CREAT))
    wait = _WRITING_WAIT_SECONDS if to_write else _READING_WAIT_SECONDS
    try:
        # The default journal, since a write-ahead log does not work on NFS.
        sql = sqlite3.connect(f"{path.as_uri()}?mode=rw", wait, isolation_level=None, uri=True)
        with closing(sql):
            database = Database(sql)
            database.prepare(create=create)
            yield database
    except (sqlite3.DatabaseError, json.JSONDecodeError) as error:
        if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & _PRIMARY_CODE in _DAMAGE:
            log.warning("search index is made again: %s", type(error).__name__)
            discard(path)
            raise DiscardedError(type(error).__name__) from None
        raise UnavailableError(str(error)) from None


class Database:
    def __init__(self, sql: sqlite3.Connection) -> None:
        self._sql = sql
        self._has_remains = False

    def prepare(self, *, create: bool) -> None:
        self._sql.execute("PRAGMA secure_delete = ON")
        if self._version() == 0:
            if not create:
                raise UnavailableError("not made yet")
            # No free pages: what a killed writer had put in one would never be rolled back.
            self._sql.execute("PRAGMA auto_vacuum = FULL")
            with self.writing():
                for statement in _SCHEMA if self._version() == 0 else ():
                    self._sql.execute(statement)
        if self._version() != _VERSION:
            raise sqlite3.DatabaseError("another version")

    def _version(self) -> int:
        return int(self._sql.execute("PRAGMA user_version").fetchone()[0])

    @contextmanager
    def writing(self) -> Iterator[None]:
        with self._sql:
            self._sql.execute("BEGIN IMMEDIATE")
            yield

    def folder_versions(self) -> dict[str, str]:
        return dict(self._sql.execute("SELECT folder, version FROM folders"))

    def set_folder_version(self, folder: str, version: str | None) -> None:
        """None for a folder that is gone."""
        if version is None:
            self._sql.execute("DELETE FROM folders WHERE folder = ?", [folder])
        else:
            self._sql.execute("REPLACE INTO folders VALUES (?, ?)", [folder, version])

    def versions(self, folder: str) -> dict[str, str]:
        return dict(
            self._sql.execute("SELECT hash, version FROM documents WHERE folder = ?", [folder])
        )

    def add(
        self, folder: str, file_hash: str, name: str, version: str, pages: list[IndexedPage]
    ) -> None:
        self._remove(folder, file_hash)
        row = [folder, file_hash, name, version]
        key = (
            self._sql.execute("INSERT INTO documents VALUES (NULL, ?, ?, ?, ?)", row).lastrowid or 0
        )
        for page in pages:
            self._sql.execute(
                "INSERT INTO pages (rowid, words, text, keys) VALUES (?, ?, ?, ?)",
                [
                    key << _PAGE_BITS | page.number,
                    f"{page.terms} {_folder_token(folder)}",
                    page.text,
                    json.dumps(page.keys),
                ],
            )

    def erase(self, folder: str, file_hashes: Collection[str]) -> None:
        """Leaves nothing of these documents in the file, nor of their earlier versions."""
        for file_hash in file_hashes:
            self._remove(folder, file_hash)
        # Older FTS5 only masks the words of a removed page, until it merges its segments.
        if file_hashes and not _ERASES_IN_PLACE:
            self._sql.execute("INSERT INTO pages (pages) VALUES ('optimize')")

    def _remove(self, folder: str, file_hash: str) -> None:
        known = self._sql.execute(
            "SELECT id FROM documents WHERE folder = ? AND hash = ?", [folder, file_hash]
        )
        for (key,) in known.fetchall():
            self._sql.execute("DELETE FROM documents WHERE id = ?", [key])
            if _ERASES_IN_PLACE and not self._has_remains:
                self._sql.execute("INSERT INTO pages (pages, rank) VALUES ('secure-delete', 1)")
            self._sql.execute(
                "DELETE FROM pages WHERE rowid >= ? AND rowid < ?",
                [key << _PAGE_BITS, key + 1 << _PAGE_BITS],
            )
            self._has_remains = True

    def find(
        self, expression: str, folders: Collection[str] | None, offset: int, limit: int
    ) -> list[Row]:
        """Ranking costs time for each match, so matches are ranked in batches, the newest first."""
        match = f"({expression})"
        if folders is not None:
            if not folders:
                return []
            match += f" AND ({' OR '.join(map(_folder_token, folders))})"
        keys: list[int] = []
        with self._sql:
            self._sql.execute("BEGIN")
            for first in range(
                offset - offset % _RANKED_TOGETHER, offset + limit, _RANKED_TOGETHER
            ):
                batch = self._sql.execute(
                    "SELECT bm25(pages), rowid FROM pages WHERE pages MATCH ? "
                    "ORDER BY rowid DESC LIMIT ? OFFSET ?",
                    [match, _RANKED_TOGETHER, first],
                )
                keys += (key for _, key in sorted(batch))
            return [self._row(key) for key in keys[offset % _RANKED_TOGETHER :][:limit]]

    def _row(self, key: int) -> Row:
        folder, file_hash, name, text, keys = self._sql.execute(
            "SELECT documents.folder, hash, name, text, keys FROM documents, pages "
            "WHERE id = ? AND pages.rowid = ?",
            [key >> _PAGE_BITS, key],
        ).fetchone()
        return Row(folder, file_hash, name, key % 2**_PAGE_BITS, text, json.loads(keys))
