"""Rectangles of text that are set beside and under each other, so that none overlap."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

Colour = tuple[float, float, float]
BLACK: Colour = (0, 0, 0)
SHARES = {"l": 0.0, "c": 0.5, "r": 1.0}


class Text(NamedTuple):
    text: str
    font: str
    size: float
    squeeze: float
    colour: Colour


class Box(NamedTuple):
    width: float
    height: float
    fill: Colour | None = None


@dataclass
class Block:
    """Its parts are placed from its top left corner. A page is a block too."""

    width: float = 0
    height: float = 0
    parts: list[tuple[float, float, "Block | Text | Box"]] = field(default_factory=list)

    def marks(self, left: float = 0, top: float = 0) -> Iterator[tuple[float, float, Text | Box]]:
        for x, y, part in self.parts:
            if isinstance(part, Block):
                yield from part.marks(left + x, top + y)
            else:
                yield left + x, top + y, part


def stack(blocks: Sequence[Block], gap: float = 0, align: str = "l", width: float = 0) -> Block:
    whole = Block(max([width, *(block.width for block in blocks)]))
    for block in blocks:
        if block.height:
            top = whole.height + gap if whole.parts else 0
            whole.parts.append(((whole.width - block.width) * SHARES[align], top, block))
            whole.height = top + block.height
    return whole


def spread(blocks: Sequence[Block], width: float, inset: float = 0) -> Block:
    """Side by side from one edge to the other, or one under the other if they do not fit."""
    room = width - sum(block.width for block in blocks)
    gaps = max(1, len(blocks) - 1)
    if room < 12 * gaps:
        return stack(blocks, 8)
    whole, left = Block(width, max(block.height for block in blocks)), 0.0
    for block in blocks:
        whole.parts.append((left, 0, block))
        left += block.width + max(12, (room - inset) / gaps)
    return whole


def framed(block: Block, fill: Colour | None = None) -> Block:
    if not block.height:
        return block
    width, height = block.width + 14, block.height + 12
    return Block(width, height, [(0, 0, Box(width, height, fill)), (7, 6, block)])
