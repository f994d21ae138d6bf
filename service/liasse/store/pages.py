"""What is kept beside a result: each page's words, and thumbnails."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from pydantic_core import from_json

from liasse.errors import LiasseError
from liasse.models.page import Box, Page, decode_page
from liasse.store.files import read_if_present, write_atomically
from liasse.store.jobs import read_progress
from liasse.store.outcomes import read_result
from liasse.store.paths import Document

_BOX_KEY = b'"box":'
_BYTES_A_WORD = 80
_LARGEST_PAGE_NUMBER = 10**9  # Far beyond it, the file's name would be too long.


def read_page(document: Document, number: int) -> Page | None:
    if number >= _LARGEST_PAGE_NUMBER:
        return None
    return decode_page(read_if_present(document.page(number)))


def counted_pages(document: Document) -> int | None:
    """By the reading whose pages are saved."""
    counted = read_result(document.job) or read_progress(document.job)
    return counted.page_count if counted else None


def saved_page_count(document: Document) -> int:
    """Raises unless every page of the document is saved."""
    count = counted_pages(document)
    if not count or not all(document.page(number + 1).exists() for number in range(count)):
        raise LiasseError("conflict.no-saved-pages")
    return count


def saved_pages(document: Document) -> list[Path]:
    return [document.page(number + 1) for number in range(saved_page_count(document))]


def rough_word_count(pages: list[Path]) -> int:
    """By the size of their files."""
    size = 0
    for path in pages:
        with suppress(FileNotFoundError):
            size += path.stat().st_size
    return size // _BYTES_A_WORD


def word_boxes(document: Document, number: int, spans: Iterable[range]) -> list[Box]:
    """The boxes of the words at these indexes: ten times as quick as loading the page."""
    pieces = (read_if_present(document.page(number)) or b"").split(_BOX_KEY)[1:]
    wanted = (piece for span in spans for piece in pieces[span.start : span.stop])
    with suppress(ValueError, TypeError):
        return [Box(*from_json(piece[: piece.index(b"]") + 1])) for piece in wanted]
    return []


def read_thumbnail(document: Document, number: int, rotation: int) -> bytes | None:
    return read_if_present(document.thumbnail(number, rotation))


def save_thumbnail(document: Document, number: int, rotation: int, content: bytes) -> None:
    with suppress(OSError), document.folder.locked():  # Without room, it is drawn each time.
        if document.page(number).exists():  # Not deleted meanwhile.
            write_atomically(document.thumbnail(number, rotation), content)
