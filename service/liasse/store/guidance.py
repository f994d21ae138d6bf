"""Gathering what people have said that bears on a document's extraction."""

import hashlib
from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from liasse import clock
from liasse.models.bin import BinRecord
from liasse.models.corrections import Corrections
from liasse.models.guidance import Guidance
from liasse.models.lessons import Lesson
from liasse.store.folders import description_of
from liasse.store.lesson_sources import corrections_in, corrections_of_client
from liasse.store.paths import Document, Folder
from liasse.store.records import load_unless_damaged

_MOST_OF_A_SUPPLIER = 6


def guidance_for(document: Document) -> Guidance:
    corrections = load_unless_damaged(Corrections, document.corrections)
    client = description_of(document.folder).client
    return Guidance.of(corrections, client, lessons_for(document.folder))


def lessons_for(folder: Folder) -> list[Lesson]:
    """Those that differ, of the folders that teach it, the latest first.

    Each is kept with the corrections that it follows from, and so goes when its document does.
    """
    lessons = _lessons_in(corrections_of_client(folder))
    distinct: dict[Hashable, Lesson] = {}
    counts: Counter[Hashable] = Counter()
    for lesson in sorted(lessons, key=lambda each: each.timestamp, reverse=True):
        group, gist = (lesson.supplier, frozenset(lesson.misread)), lesson.gist
        if gist not in distinct and counts[group] < _MOST_OF_A_SUPPLIER:
            distinct[gist] = lesson
            counts[group] += 1
    return [*distinct.values()]


def bin_record_for(folder: Folder) -> BinRecord:
    """For it, or one of its documents, were it binned now."""
    lessons = hashlib.sha256(b"".join(each.to_json() for each in lessons_for(folder))).hexdigest()
    client = description_of(folder).client
    return BinRecord(timestamp=clock.timestamp(), client=client, lessons=lessons)


def has_changed_since(binned: BinRecord | None, folder: Folder) -> bool:
    """Whether its client or its lessons have. Asked once what was binned is back."""
    now = bin_record_for(folder)
    return binned is None or (binned.client, binned.lessons) != (now.client, now.lessons)


def not_followed_up(folder: Folder) -> list[Document]:
    return [
        folder.document(path.stem)
        for path in corrections_in(folder)
        if (stored := load_unless_damaged(Corrections, path)) and not stored.is_followed_up
    ]


def _lessons_in(corrections: list[Path]) -> Iterator[Lesson]:
    for path in corrections:
        with suppress(FileNotFoundError):
            stat = path.stat()
            yield from _cached_lessons(path, (stat.st_ino, stat.st_size, stat.st_ctime_ns))


@lru_cache(maxsize=8192)
def _cached_lessons(path: Path, _version: tuple[int, ...]) -> list[Lesson]:
    corrections = load_unless_damaged(Corrections, path)
    papers = corrections.papers.values() if corrections else ()
    return [paper.lesson for paper in papers if paper.lesson]
