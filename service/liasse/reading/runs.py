"""Words as a text layer or an engine finds them, before they are put in reading order."""

from collections.abc import Iterable
from dataclasses import dataclass

from msgspec import Struct, structs

from liasse.models.page import Method

Sides = tuple[float, float, float, float]
"""Left, top, right and bottom, from the top left of the page as it is stored."""


Segment = tuple[complex, complex]
"""The two ends of a straight line."""


def sides_around(boxes: Iterable[Sides]) -> Sides:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


class Span(Struct, frozen=True, gc=False):
    text: str
    sides: Sides
    confidence: float
    method: Method


@dataclass(slots=True)
class Run:
    """Words that follow one another on a line, with no wide gap.

    Points are complex numbers, x + y·i, so that turning them is a multiplication.
    """

    spans: list[Span]
    start: complex
    end: complex
    height: float
    is_bold: bool = False

    @property
    def text(self) -> str:
        return " ".join([span.text for span in self.spans])

    def moved(self, scale: float, shift: complex) -> "Run":
        def placed(span: Span) -> Span:
            offsets = (shift.real, shift.imag) * 2
            a, b, c, d = (side * scale + by for side, by in zip(span.sides, offsets, strict=True))
            return structs.replace(span, sides=(a, b, c, d))

        ends = self.start * scale + shift, self.end * scale + shift
        return Run([placed(span) for span in self.spans], *ends, self.height * scale)
