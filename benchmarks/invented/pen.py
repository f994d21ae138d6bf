"""Sets words and tables in one supplier's typeface."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from benchmarks.invented.blocks import BLACK, SHARES, Block, Box, Colour, Text
from benchmarks.invented.dice import Dice

# Only the fonts that come with reportlab, so that a seed gives the same page everywhere.
BOLD = {
    "Helvetica": "Helvetica-Bold",
    "Times-Roman": "Times-Bold",
    "Courier": "Courier-Bold",
    "Vera": "VeraBd",
}
TINT: Colour = (0.9, 0.92, 0.94)
RULINGS = ("plain", "underlined", "underlined", "ruled", "grid", "grid", "tinted", "dark")


@cache
def _register_fonts() -> None:
    for name in ("Vera", "VeraBd"):
        pdfmetrics.registerFont(TTFont(name, f"{name}.ttf"))


@dataclass(frozen=True)
class Pen:
    font: str
    size: float
    squeeze: float
    leading: float
    accent: Colour
    colour: Colour = BLACK

    def bold(self, wanted: bool = True) -> "Pen":
        return replace(self, font=BOLD.get(self.font, self.font)) if wanted else self

    def scaled(self, factor: float) -> "Pen":
        return replace(self, size=self.size * factor)

    def coloured(self) -> "Pen":
        return replace(self, colour=self.accent)

    def measure(self, text: str) -> float:
        widths = (pdfmetrics.stringWidth(line, self.font, self.size) for line in text.split("\n"))
        return float(max(widths)) * self.squeeze

    def write(self, text: str, width: float = 250, align: str = "l") -> Block:
        lines = [line for part in text.split("\n") if part for line in self._wrap(part, width)]
        widths, step = [self.measure(line) for line in lines], self.size * self.leading
        block = Block(max(widths, default=0), step * len(lines))
        for index, line in enumerate(lines):
            mark = Text(line, self.font, self.size, self.squeeze, self.colour)
            left = (block.width - widths[index]) * SHARES[align]
            block.parts.append((left, index * step + self.size * 0.9, mark))
        return block

    def _wrap(self, text: str, width: float) -> list[str]:
        if self.measure(text) <= width + 0.01:
            return [text]
        lines: list[str] = []
        room = 0.0
        for word in text.split(" "):
            room -= self.measure(f" {word}")
            if lines and room >= 0:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
                room = width - self.measure(word)
        return lines

    def row(
        self, cells: Sequence[str], widths: Sequence[float], aligns: str, ruling: str, pad: float
    ) -> Block:
        pen = replace(self, colour=(1, 1, 1)) if ruling == "dark" else self
        blocks = [pen.write(c, w - 8, a) for c, w, a in zip(cells, widths, aligns, strict=True)]
        row = Block(sum(widths), max(block.height for block in blocks) + 2 * pad)
        if ruling in ("tinted", "dark"):
            fill = TINT if ruling == "tinted" else self.accent
            row.parts.append((0, 0, Box(row.width, row.height, fill)))
        elif ruling in ("ruled", "underlined"):
            row.parts.append((0, row.height, Box(row.width, 0)))
        left = 0.0
        for block, width, align in zip(blocks, widths, aligns, strict=True):
            if ruling == "grid":
                row.parts.append((left, 0, Box(width, row.height)))
            row.parts.append((left + 4 + (width - 8 - block.width) * SHARES[align], pad, block))
            left += width
        return row

    def table(
        self,
        rows: Sequence[Sequence[str]],
        aligns: str,
        ruling: str = "plain",
        *,
        strong: int | None = None,
        width: float = 0,
        elastic: int = 0,
        pad: float = 1.5,
    ) -> list[Block]:
        """The rows of a table. With a width, the elastic column takes up the difference."""
        pens = [self.bold(index == strong) for index in range(len(rows))]
        widths = [
            8 + max(pen.measure(cell) for pen, cell in zip(pens, column, strict=True))
            for column in zip(*rows, strict=True)
        ]
        if width:
            room = width - sum(widths) + widths[elastic]
            words = (word for row in rows for word in row[elastic].split())
            longest = max(map(self.bold().measure, words), default=0) + 8
            if room < min(widths[elastic], max(longest, width * 0.3)):
                return self.scaled(0.92).table(
                    rows, aligns, ruling, strong=strong, width=width, elastic=elastic, pad=pad
                )
            air = max(0, min(22, (room - max(widths[elastic], width * 0.35)) / len(widths)))
            widths = [each + air for each in widths]
            widths[elastic] += width - sum(widths)
        body = ruling if ruling in ("grid", "ruled") else "plain"
        return [
            pens[index].row(row, widths, aligns, ruling if index == (strong or 0) else body, pad)
            for index, row in enumerate(rows)
        ]


def choose_pen(habit: Dice, *, till: bool = False) -> Pen:
    _register_fonts()
    font = habit.weighted(
        {"Helvetica": 6, "Times-Roman": 2, "Vera": 2, "Courier": 14 if till else 1}
    )
    squeeze = habit.one(1, 1, 1, 0.92, 0.85) * (0.9 if font in ("Vera", "Courier") else 1)
    size = habit.uniform(8, 10) + (font == "Times-Roman")
    accent = (habit.uniform(0, 0.5), habit.uniform(0, 0.4), habit.uniform(0, 0.6))
    return Pen(font, size, squeeze, habit.uniform(1.15, 1.45), accent)
