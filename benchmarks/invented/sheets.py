"""Flows blocks down full-size pages, between a running head and a legal footer."""

from collections.abc import Sequence

from benchmarks.invented.blocks import Block, stack
from benchmarks.invented.paper import Paper
from benchmarks.invented.pen import choose_pen


class Sheets:
    def __init__(self, paper: Paper) -> None:
        habit = paper.habit("sheets")
        self.paper, self.pen = paper, choose_pen(habit)
        self.size = (612, 792) if paper.country == "US" else (595, 842)
        self.margin, self.gap = habit.uniform(26, 62), habit.uniform(9, 26)
        self.width = self.size[0] - 2 * self.margin
        self.head, self.footer = Block(), Block()
        self.bodies: list[list[Block]] = [[]]

    @property
    def room(self) -> float:
        used = sum(block.height for block in self.bodies[-1])
        return self.size[1] - self.margin - 52 - self.footer.height - used

    def turn(self, *, head: bool = True) -> None:
        self.bodies.append([self.head, Block(0, self.gap)] if head else [])

    def add(self, block: Block, gap: float | None = None) -> None:
        if block.height > self.room:
            self.turn()
        if block.height:
            self.bodies[-1] += [block, Block(0, self.gap if gap is None else gap)]

    def write(self, text: str, scale: float = 1) -> None:
        self.add(self.pen.scaled(scale).write(text, self.width), self.gap / 2)

    def add_table(self, rows: Sequence[Block], carried: Sequence[str] = ()) -> None:
        """The first row is the heading. `carried` has what to bring forward before each other."""
        repeated = self.paper.habit("table heading").maybe(0.8)
        if self.room < sum(row.height for row in rows[:2]) + 20:
            self.turn()
        self.add(rows[0], 0)
        for index, row in enumerate(rows[1:]):
            if row.height + 20 > self.room:
                note = self.pen.bold().write(carried[index] if carried else "")
                note = stack([note], align="r", width=self.width - 4)
                self.bodies[-1] += [Block(0, 3), note]
                self.turn()
                self.bodies[-1] += [rows[0], note] if repeated else [note]
            self.add(row, 0)
        self.bodies[-1].append(Block(0, self.gap))

    def pages(self) -> list[Block]:
        habit, count = self.paper.habit("page numbers"), len(self.bodies)
        numbered = habit.maybe(0.65 if count > 1 else 0.35)
        top, align = habit.one(12, self.size[1] - 28, self.size[1] - 28), habit.choice("rrcl")
        pages = []
        for index, body in enumerate(self.bodies, 1):
            page = Block(*self.size, [(self.margin, self.margin, stack(body))])
            page.parts.append((self.margin, self.size[1] - 34 - self.footer.height, self.footer))
            if numbered:
                text = self.paper.option("page").format(page=index, pages=count)
                number = stack([self.pen.scaled(0.85).write(text)], 0, align, self.width)
                page.parts.append((self.margin, top, number))
            pages.append(page)
        return pages
