"""A page once read: what reading gives, and what extraction starts from."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Self

import msgspec

from liasse.models.problems import DocumentWarning, Problem

Engine = Literal["auto", "tesseract", "neural"]
Method = Literal["text-layer", "tesseract", "neural", "mixed"]

_LONGEST_IMAGE_SIDE = 16_000  # Some browsers draw nothing longer.


class Box(NamedTuple):
    """Each side from 0 to 1, on the page image that the API serves."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, boxes: Iterable["Box"]) -> Self:
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        return cls(min(lefts), min(tops), max(rights), max(bottoms))

    def turned(self, quarters: int) -> "Box":
        """Where it lies once the page is turned clockwise."""
        box = self
        for _ in range(quarters % 4):
            box = Box(round(1 - box.bottom, 5), box.left, round(1 - box.top, 5), box.right)
        return box


class Word(msgspec.Struct, gc=False, omit_defaults=True):
    """A long document has a million, and a struct is the quickest record to make and to load."""

    text: str
    box: Box
    confidence: float
    starts_cell: bool = False
    """A wide gap parts it from the word before."""
    by_ocr: bool = False


@dataclass(slots=True)
class Line:
    words: list[Word]
    starts_paragraph: bool = False
    direction: int = 0
    """Of reading, in degrees clockwise from left-to-right."""
    size: float = 0
    """Of its letters, as a share of the page's longer side; 0 where it is not known."""
    is_bold: bool = False
    is_typeset: bool = False
    """Liasse set it, for a file that has no pages."""
    heading_level: int = 0
    """Where the file itself says that it is a heading."""

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)


@dataclass(slots=True)
class PageTable:
    rows: list[list[str]]
    header_rows: int
    box: Box
    words: list[int]
    """The indexes of its words among the page's."""
    continues: bool | None = None
    """Whether it goes on from the page before, once that is known."""
    columns: list[tuple[float, float]] = field(default_factory=list)
    """The left and the right of each one's text."""


@dataclass(slots=True)
class Page:
    number: int
    method: Method | None = None
    """None for a page that could not be read."""
    lines: list[Line] = field(default_factory=list)
    rotation: int = 0
    """Degrees by which the stored page is turned clockwise to stand upright."""
    warnings: list[DocumentWarning] = field(default_factory=list)
    tables: list[PageTable] = field(default_factory=list)
    hidden_text: str = ""
    """What the file holds but does not show. It is only searched for amounts and accounts."""
    seconds: float = 0.0
    format_version: Literal[1] = 1

    @classmethod
    def unread(cls, number: int, problem: Problem) -> Self:
        return cls(number, warnings=[DocumentWarning(**dict(problem), page=number)])

    def words(self) -> Iterator[Word]:
        return (word for line in self.lines for word in line.words)

    @property
    def confidence(self) -> float:
        confidences = [word.confidence for line in self.lines for word in line.words]
        if not confidences:
            return 1.0 if self.method and not self.warnings else 0.0
        return round(sum(confidences) / len(confidences), 3)


def _as_plain(value: Any) -> object:
    """A warning, or one of NumPy's numbers."""
    return value.model_dump() if isinstance(value, DocumentWarning) else value.item()


_ENCODER = msgspec.json.Encoder(enc_hook=_as_plain)


def encode_page(page: Page) -> bytes:
    return _ENCODER.encode(page)


def page_decoder(kind: type[Page]) -> Callable[[bytes | None], Page | None]:
    """What it gives for a page that is missing or garbled is None."""
    decoder = msgspec.json.Decoder(
        kind, strict=False, dec_hook=lambda _, stored: DocumentWarning.model_validate(stored)
    )

    def decode(content: bytes | None) -> Page | None:
        try:
            return decoder.decode(content or b"")
        except (msgspec.DecodeError, UnicodeDecodeError):
            return None

    return decode


decode_page = page_decoder(Page)


@dataclass(frozen=True)
class ImageSize:
    """In pixels. A long page, such as a receipt, passes `longest_side` to keep `narrow_side`."""

    longest_side: int
    narrow_side: int = 0

    def side_for(self, shape: tuple[int, int]) -> int:
        """The longest side that gives a page of this shape its narrow side."""
        return min(self.narrow_side * max(shape) // min(shape), _LONGEST_IMAGE_SIDE)
