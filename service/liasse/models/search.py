"""What a search finds."""

from liasse.models.base import Model
from liasse.models.page import Box


class Hit(Model):
    """`marks` are spans of the snippet, and `boxes` their places on the page."""

    folder_hash: str
    file_hash: str
    file_name: str
    page: int
    snippet: str
    marks: list[tuple[int, int]]
    boxes: list[Box]


class Hits(Model):
    """While `incomplete`, some documents are still to be indexed: ask again."""

    hits: list[Hit]
    has_more: bool
    incomplete: bool = False
