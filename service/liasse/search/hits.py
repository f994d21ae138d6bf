"""Searching the index as it stands."""

from collections.abc import Collection

from liasse.models.search import Hit, Hits
from liasse.search.database import Row, opened
from liasse.search.query import Query
from liasse.store.pages import word_boxes
from liasse.store.paths import DataDir, Document, Folder

_CONTEXT = 80
_MOST_BOXES = 200


def find_hits(
    data: DataDir, typed: str, folders: Collection[Folder] | None, offset: int, limit: int
) -> Hits:
    """In those folders only, or with None in all."""
    query = Query(typed)
    if not query.expression:
        return Hits(hits=[], has_more=False)
    names = None if folders is None else [folder.hash for folder in folders]
    with opened(data.search_index) as index:
        rows = index.find(query.expression, names, offset, limit + 1)
    # An index that is behind may still hold a result that was removed by hand.
    kept = (row for row in rows[:limit] if _document(data, row).job.result.exists())
    return Hits(hits=[_hit(data, row, query) for row in kept], has_more=len(rows) > limit)


def _document(data: DataDir, row: Row) -> Document:
    return data.folder(row.folder).document(row.hash)


def _hit(data: DataDir, row: Row, query: Query) -> Hit:
    text, marks = row.text, query.marks(row.text, row.keys)
    first, last = marks[0] if marks else (0, 0)
    start = text.find(" ", first - _CONTEXT, first) + 1 if first > _CONTEXT else 0
    start = max(start, first - _CONTEXT)
    end = (
        max(last, text.rfind(" ", last, last + _CONTEXT))
        if last + _CONTEXT < len(text)
        else len(text)
    )
    spans = (
        range(len(text[: a + 1].split()) - 1, len(text[:b].split())) for a, b in marks[:_MOST_BOXES]
    )
    return Hit(
        folder_hash=row.folder,
        file_hash=row.hash,
        file_name=row.name,
        page=row.page,
        snippet=text[start:end].replace("\n", " ").replace("\t", " "),
        marks=[(a - start, min(b, end) - start) for a, b in marks if a < end],
        boxes=word_boxes(_document(data, row), row.page, spans),
    )
