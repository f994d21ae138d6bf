"""Searching. The index catches up with the results first, whichever machine wrote them."""

import errno
import logging
import os
import sqlite3
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from typing import TypeVar

from liasse.documents.states import document_state
from liasse.models.result import Result
from liasse.models.search import Hit, Hits
from liasse.search.database import Database, Row
from liasse.search.query import Query
from liasse.store.changes import FolderVersion
from liasse.store.outcomes import result_versions
from liasse.store.pages import word_boxes
from liasse.store.paths import DataDir, Folder

log = logging.getLogger(__name__)

Answer = TypeVar("Answer")

_CONTEXT = 80
_MOST_BOXES = 200


class Index:
    def __init__(self, data: DataDir) -> None:
        self._data = data
        self._versions: dict[Folder, FolderVersion] = {}
        self._file_seen: object = None
        self._mutex = threading.Lock()

    def search(self, typed: str, folder: Folder | None, offset: int, limit: int) -> Hits:
        query = Query(typed)

        def find(database: Database) -> list[Row]:
            self._catch_up(database, folder)
            return database.find(
                query.expression, folder.hash if folder else None, offset, limit + 1
            )

        rows = self._using(find) if query.expression else []
        return Hits(
            hits=[self._hit(row, query) for row in rows[:limit]], has_more=len(rows) > limit
        )

    def forget(self, folder: Folder, file_hash: str | None = None) -> None:
        """Erase the words of a deleted document, or of a whole folder."""

        def remove(database: Database) -> None:
            with database.writing():
                for each in [file_hash] if file_hash else database.versions(folder.hash):
                    database.remove(folder.hash, each)
                database.scrub()
            self._versions.pop(folder, None)

        if self._data.search_index.exists():
            try:
                self._using(remove)
            except OSError:  # With no room to rewrite it, the whole index goes.
                self._discard()

    def _using(self, action: Callable[[Database], Answer]) -> Answer:
        with self._mutex:
            try:
                return self._attempt(action)
            except (sqlite3.DatabaseError, ValueError, TypeError) as error:
                if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL:
                    raise OSError(errno.ENOSPC, "No space left for the search index") from None
                log.warning("search index is made again: %s", type(error).__name__)
                self._discard()
                return self._attempt(action)

    def _discard(self) -> None:
        for path in self._data.search_index.parent.glob("*"):
            path.unlink(missing_ok=True)

    def _attempt(self, action: Callable[[Database], Answer]) -> Answer:
        if self._file_version() != self._file_seen:  # Someone else has changed or removed it.
            self._versions.clear()
        self._file_seen = object()
        with closing(Database(self._data.search_index)) as database:
            database.prepare()
            answer = action(database)
        self._file_seen = self._file_version()
        return answer

    def _file_version(self) -> tuple[int, int] | None:
        with suppress(FileNotFoundError):
            stat = os.stat(self._data.search_index)
            return stat.st_ino, stat.st_ctime_ns
        return None

    def _catch_up(self, database: Database, only: Folder | None) -> None:
        folders = [only] if only else self._data.folders()
        if not only and set(folders) != self._versions.keys():
            gone = database.folders() - {folder.hash for folder in folders}
            folders += map(self._data.folder, gone)
            self._versions = {
                each: self._versions[each] for each in folders if each in self._versions
            }
        for folder in folders:
            if folder not in self._versions or not self._versions[folder].is_current():
                version = FolderVersion.take(folder)
                self._update(database, folder)
                self._versions[folder] = version

    def _update(self, database: Database, folder: Folder) -> None:
        stored, indexed = result_versions(folder), database.versions(folder.hash)
        if stored == indexed:
            return
        # Results are read inside the transaction, so that a deletion cannot slip in between.
        with database.writing():
            for file_hash in indexed.keys() - stored.keys():
                database.remove(folder.hash, file_hash)
            for file_hash, version in stored.items():
                if indexed.get(file_hash) == version:
                    continue
                state = document_state(folder.document(file_hash), whole=True)
                if state and isinstance(state.result, Result):
                    database.add(state.result, folder.hash, file_hash, version)
                else:
                    database.remove(folder.hash, file_hash)
            database.scrub()

    def _hit(self, row: Row, query: Query) -> Hit:
        text, marks = row.text, query.marks(row.text, row.keys)
        first, last = marks[0] if marks else (0, 0)
        start = text.find(" ", first - _CONTEXT, first) + 1 if first > _CONTEXT else 0
        start = max(start, first - _CONTEXT)
        end = (
            max(last, text.rfind(" ", last, last + _CONTEXT))
            if last + _CONTEXT < len(text)
            else len(text)
        )
        document = self._data.folder(row.folder).document(row.hash)
        spans = (
            range(len(text[: a + 1].split()) - 1, len(text[:b].split()))
            for a, b in marks[:_MOST_BOXES]
        )
        return Hit(
            folder_hash=row.folder,
            file_hash=row.hash,
            file_name=row.name,
            page=row.page,
            snippet=text[start:end].replace("\n", " ").replace("\t", " "),
            marks=[(a - start, min(b, end) - start) for a, b in marks if a < end],
            boxes=word_boxes(document, row.page, spans),
        )
