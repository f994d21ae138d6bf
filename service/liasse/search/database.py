"""The index file: its tables, and the few statements that touch them."""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from liasse.extraction.folding import fold
from liasse.models.result import Result
from liasse.search.terms import Key, indexed_pages, words_of
from liasse.store.files import make_directory, open_private

# Raise it when the tables or the terms change: an index of another version is made again.
_VERSION = 2
_SCHEMA = (
    "CREATE TABLE documents (id INTEGER PRIMARY KEY, folder, hash, name, version, "
    "UNIQUE (folder, hash))",
    "CREATE VIRTUAL TABLE pages USING fts5"
    "(words, text UNINDEXED, keys UNINDEXED, tokenize = \"ascii tokenchars '_'\", prefix = '3 4')",
    f"PRAGMA user_version = {_VERSION}",
)
# A page's row is its document's id, then its number in this many bits.
_PAGE_BITS = 24
_ERASES_IN_PLACE = sqlite3.sqlite_version_info >= (3, 42)
_BUSY_SECONDS = 600
_RANKED_TOGETHER = 1000


class Row(NamedTuple):
    folder: str
    hash: str
    name: str
    page: int
    text: str
    keys: list[Key]


def _folder_token(folder: str) -> str:
    return "_" + folder.encode().hex()  # No word and no query has an underscore.


class Database:
    def __init__(self, path: Path) -> None:
        make_directory(path.parent)
        os.close(open_private(str(path), os.O_CREAT))
        # The default journal, since a write-ahead log does not work on NFS.
        self._sql = sqlite3.connect(path, _BUSY_SECONDS, isolation_level=None)
        self._has_remains = False

    def close(self) -> None:
        self._sql.close()

    def prepare(self) -> None:
        self._sql.execute("PRAGMA secure_delete = ON")
        if self._version() == 0:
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

    def folders(self) -> set[str]:
        found: set[str] = set()
        last = ""
        # One step through the index for each folder, not for each document.
        while last := self._sql.execute(
            "SELECT min(folder) FROM documents WHERE folder > ?", [last]
        ).fetchone()[0]:
            found.add(last)
        return found

    def versions(self, folder: str) -> dict[str, str]:
        return dict(
            self._sql.execute("SELECT hash, version FROM documents WHERE folder = ?", [folder])
        )

    def add(self, result: Result, folder: str, file_hash: str, version: str) -> None:
        self.remove(folder, file_hash)
        row = [folder, file_hash, result.file_name, version]
        key = (
            self._sql.execute("INSERT INTO documents VALUES (NULL, ?, ?, ?, ?)", row).lastrowid or 0
        )
        for number, text, keys in indexed_pages(result):
            name = result.file_name.rsplit(".", 1)[0] if number == 1 else ""
            words = [*words_of(fold(text)), *(each[0] for each in keys), *words_of(fold(name))]
            self._sql.execute(
                "INSERT INTO pages (rowid, words, text, keys) VALUES (?, ?, ?, ?)",
                [
                    key << _PAGE_BITS | number,
                    " ".join([*words, _folder_token(folder)]),
                    text,
                    json.dumps(keys),
                ],
            )

    def remove(self, folder: str, file_hash: str) -> None:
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

    def scrub(self) -> None:
        """Older FTS5 only masks the words of a removed page, until it merges its segments."""
        if self._has_remains and not _ERASES_IN_PLACE:
            self._sql.execute("INSERT INTO pages (pages) VALUES ('optimize')")
        self._has_remains = False

    def find(self, expression: str, folder: str | None, offset: int, limit: int) -> list[Row]:
        """Ranking costs time for each match, so matches are ranked in batches, the newest first."""
        match = f"({expression})"
        if folder:
            match += f' AND "{_folder_token(folder)}"'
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
