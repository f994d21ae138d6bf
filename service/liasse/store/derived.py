"""What is kept beside a result: each page's words, and thumbnails."""

from contextlib import suppress

from liasse.pages import Page, decode_page
from liasse.store.files import read_if_present, write_whole
from liasse.store.layout import Document
from liasse.store.records import json_object


def page(document: Document, number: int) -> Page | None:
    return decode_page(read_if_present(document.page(number))) if number < 10**9 else None


def word_boxes(document: Document, number: int) -> list[list[float]]:
    """One for each word of the page's text. Several times as quick as loading the page."""
    try:
        lines = json_object(read_if_present(document.page(number)))["lines"]
        return [
            word["box"] for line in lines for word in line["words"] for _ in word["text"].split()
        ]
    except (KeyError, TypeError):
        return []


def thumbnail(document: Document, number: int, rotation: int) -> bytes | None:
    return read_if_present(document.thumbnail(number, rotation))


def keep_thumbnail(document: Document, number: int, rotation: int, content: bytes) -> None:
    with suppress(OSError), document.folder.locked():  # Without room, it is drawn each time.
        if document.page(number).exists():  # Not deleted meanwhile.
            write_whole(document.thumbnail(number, rotation), content)
