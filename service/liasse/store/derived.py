"""What is kept beside a result: each page's words, and thumbnails."""

from collections.abc import Iterable
from contextlib import suppress

from pydantic_core import from_json

from liasse.models.page import Page, decode_page
from liasse.store.files import read_if_present, write_atomically
from liasse.store.paths import Document


def page(document: Document, number: int) -> Page | None:
    return decode_page(read_if_present(document.page(number))) if number < 10**9 else None


def word_boxes(document: Document, number: int, spans: Iterable[range]) -> list[object]:
    """The boxes of the words at these indexes: ten times as quick as loading the page."""
    pieces = (read_if_present(document.page(number)) or b"").split(b'"box":')[1:]
    wanted = (piece for span in spans for piece in pieces[span.start : span.stop])
    with suppress(ValueError):
        return [from_json(piece[: piece.index(b"]") + 1]) for piece in wanted]
    return []


def thumbnail(document: Document, number: int, rotation: int) -> bytes | None:
    return read_if_present(document.thumbnail(number, rotation))


def keep_thumbnail(document: Document, number: int, rotation: int, content: bytes) -> None:
    with suppress(OSError), document.folder.locked():  # Without room, it is drawn each time.
        if document.page(number).exists():  # Not deleted meanwhile.
            write_atomically(document.thumbnail(number, rotation), content)
