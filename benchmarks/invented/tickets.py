"""Lays out a narrow till ticket."""

import math
from decimal import Decimal

from benchmarks.invented.blocks import Block, Box, stack
from benchmarks.invented.paper import Paper
from benchmarks.invented.pen import choose_pen
from benchmarks.invented.sales import Line, Sale, cents
from benchmarks.invented.totals import tax_rows, tax_table


class Ticket:
    def __init__(self, paper: Paper, sale: Sale) -> None:
        habit = paper.habit("ticket")
        self.paper, self.sale = paper, sale
        self.pen = choose_pen(habit, till=True)
        self.width = self.pen.measure("0") * habit.randint(34, 46)
        self.write = paper.money if habit.maybe(0.5) else paper.figure
        self.identified = habit.maybe(0.6)  # The firm's numbers stand at the top.
        dashes = habit.choice("--=*._")
        self.rule = habit.one(
            Block(0, 8),
            Block(self.width, 8, [(0, 4, Box(self.width, 0))]),
            self.pen.write(dashes * int(self.width / self.pen.measure(dashes)), self.width),
        )

    def pages(self) -> list[Block]:
        paper, habit = self.paper, self.paper.habit("order")
        listed = not {"toll", "parking", "taxi", "card-slip"} & set(paper.sections)
        sections = [self._shop(), self._items() if listed else self._particulars(), *self._sums()]
        sections.insert(habit.one(1, 1, len(sections)), self._stamp())
        farewell = paper.several("farewell", habit.randint(1, 3))
        if not self.identified and habit.maybe(0.7):
            farewell[habit.one(0, 3) : 0] = paper.several("seller_ids", habit.one(1, 2))
        if not {"seller", "brand"} & paper.shown or habit.maybe(0.1):
            farewell.append(paper.show("seller"))
        sections.append(self._centred("\n".join(farewell)))
        blocks = []
        for section in sections:
            blocks += [section, habit.one(self.rule, self.rule, Block(0, 7))] * bool(section.height)
        body, margin = stack(blocks[:-1], width=self.width), habit.uniform(6, 20)
        if habit.maybe(0.12) and body.height < 740:  # Laid on a flat scanner.
            return [Block(595, 842, [(habit.uniform(20, 570 - body.width), 50, body)])]
        return [Block(body.width + 2 * margin, body.height + 50, [(margin, 22, body)])]

    def _centred(self, text: str, scale: float = 1, *, bold: bool = False) -> Block:
        pen = self.pen.bold(bold).scaled(scale)
        widest = max(map(pen.measure, text.split()), default=1)
        pen = pen.scaled(min(1, self.width / widest))
        return stack([pen.write(text, self.width, "c")], 0, "c", self.width)

    def _ends(self, left: str, right: str, scale: float = 1, *, bold: bool = False) -> Block:
        pen = self.pen.bold(bold).scaled(scale)
        room = pen.measure(right) + 8
        return pen.row([left, right], [self.width - room, room], "lr", "plain", 0)

    def _shop(self) -> Block:
        paper, habit = self.paper, self.paper.habit("shop")
        above = (
            paper.say("greeting")
            if habit.maybe(0.9 if "card-slip" in paper.sections else 0.3)
            else ""
        )
        name = "" if habit.maybe(0.03) else paper.show(habit.one("brand", "brand", "seller"))
        lines = [paper.say("slogan")] if habit.maybe(0.2) else []
        if habit.maybe(0.92):
            lines += [paper.show("seller_street"), paper.show("seller_town")]
        lines += paper.several("contacts", habit.one(0, 1, 1, 2))
        lines += paper.several("seller_ids", habit.one(1, 2) * self.identified)
        return stack(
            [
                self._centred(above, habit.one(1, 1, 1.3)),
                self._centred(name, habit.one(1, 1, 1.3, 1.6, 2), bold=habit.maybe(0.6)),
                self._centred("\n".join(lines)),
            ],
            habit.uniform(0, 5),
        )

    def _stamp(self) -> Block:
        paper, habit = self.paper, self.paper.habit("stamp")
        parts = paper.several("stamps", habit.randint(1, 4))
        if habit.maybe(0.97):
            parts.append(paper.fill(paper.option("moment")))
        if habit.maybe(0.7):
            parts.append(paper.say("numbered"))
        parts, rows = habit.shuffled(parts), []
        while parts:
            left = parts.pop()
            fits = parts and self.pen.measure(left + parts[-1]) < self.width - 18
            rows.append(self._ends(left, parts.pop() if fits and habit.maybe(0.7) else ""))
        return stack(rows)

    def _particulars(self) -> Block:
        rows = [each.split("=") for each in self.paper.several("particulars", 5, changing=True)]
        return stack([self._ends(label, value) for label, value in rows])

    def _items(self) -> Block:
        paper, habit = self.paper, self.paper.habit("items")
        style = habit.weighted({"count first": 6 if "restaurant" in paper.sections else 1,
                                "below": 4, "above": 1, "columns": 2,
                                "coded": 8 if paper.country == "MY" else 0.5})  # fmt: skip
        if "fuel" in paper.sections:
            style = "below"
        capitals, lines = habit.maybe(0.6), self.sale.lines
        for line in lines:
            line.description = line.description.upper() if capitals else line.description
        if style != "columns":
            remarked = 0.3 if "remarks" in paper.words and habit.maybe(0.3) else 0
            blocks = []
            for line in lines:
                blocks.append(self._item(line, style))
                if paper.dice.maybe(remarked):
                    blocks.append(self._ends(f"    {paper.draw('remarks')}", ""))
            return stack(blocks)
        keys = ("description_heading", "quantity_heading", "price_heading", "amount_heading")
        rows = [[paper.label(key) for key in keys]]
        for line in lines:
            figures = [paper.figure(line.price), paper.figure(line.amount)]
            rows.append([line.description, paper.count(line.quantity), *figures])
            self._note(line, counted=True, priced=True)
        order = habit.one((0, 1, 2, 3), (1, 0, 2, 3), (0, 2, 1, 3))
        rows = [[row[index] for index in order] for row in rows[habit.one(0, 0, 1) :]]
        aligns = "".join("r" if index else "l" for index in order)
        return stack(self.pen.table(rows, aligns, width=self.width, elastic=order.index(0), pad=0))

    def _item(self, line: Line, style: str) -> Block:
        paper, habit = self.paper, self.paper.habit("item")
        amount = (self.write if habit.maybe(0.6) else paper.figure)(line.amount)
        if habit.maybe(0.9 if paper.country == "DE" else 0.3):
            index = [tax.rate for tax in self.sale.taxes].index(line.rate) if self.sale.gross else 0
            amount += f" {paper.option('tax_codes')[index]}"
        count = paper.count(line.quantity)
        if style == "count first":
            self._note(line, counted=True, priced=False)
            return self._ends(count + habit.one(" ", "  ", " x ", "x ") + line.description, amount)
        several = line.quantity != 1 or style == "coded"
        self._note(line, counted=several, priced=several)
        if not several:
            return self._ends(line.description, amount)
        detail = paper.option("times").format(n=count, price=paper.figure(line.price, line.places))
        if style == "coded":
            figures = self._ends(f"{paper.dice.digits(7)}  {detail}", amount)
            return stack(habit.shuffled([self._ends(line.description, ""), figures]))
        if style == "above":
            return stack([self._ends(detail, ""), self._ends(line.description, amount)])
        first, second = habit.one((amount, ""), ("", amount))
        return stack([self._ends(line.description, first), self._ends(f"  {detail}", second)])

    def _note(self, line: Line, *, counted: bool, priced: bool) -> None:
        self.sale.printed_lines.append(
            {"description": line.description, "amount": str(line.amount)}
            | ({"quantity": f"{line.quantity.normalize():f}"} if counted else {})
            | ({"unitPrice": f"{line.price:.{line.places}f}"} if priced else {})
        )

    def _sums(self) -> list[Block]:
        paper, sale, habit = self.paper, self.sale, self.paper.habit("sums")
        paper.texts["articles"] = str(len(sale.lines))
        paper.shown.add("total")
        figure = (paper.money if habit.maybe(0.4) else self.write)(sale.total)
        scale, bold = habit.one(1, 1, 1.2, 1.5), habit.maybe(0.5)
        total = self._ends(paper.label("total_label") + paper.colon, figure, scale, bold=bold)
        if "card-slip" in paper.sections:
            if habit.maybe(0.6):
                total = self._centred(f"{paper.label('total_label')}\n{figure}", scale, bold=bold)
            return [total]
        style = habit.weighted({"table": 5, "rows": 4, "none": 1}) if sale.gross else "rows"
        taxes, rows, above = Block(), [], Block()
        if sale.extras:
            extras = [(paper.label(key), amount) for key, amount in sale.extras]
            above = self._rows([(paper.label("subtotal"), sale.subtotal), *extras])
        if "rounding" in paper.words and (sale.rounding or habit.maybe(0.5)):
            unrounded = (paper.label("unrounded"), sale.total - sale.rounding)
            total = stack(
                [self._rows([unrounded, (paper.label("rounding"), sale.rounding)]), total]
            )
        if style == "table":
            taxes = tax_table(paper, self.pen, sale, self.width)
        elif style == "rows":
            if not sale.extras and (not sale.gross or habit.maybe(0.6)):
                paper.shown.add("net")
                rows.append((paper.label("net_label"), sale.net))
            taxes = self._rows(rows + tax_rows(paper, sale))
        if style == "rows" and (not sale.gross or habit.maybe(0.4)):
            return [stack([above, taxes, total]), self._payment()]
        if not sale.extras and "rounding" not in paper.words and habit.maybe(0.15):
            above = self._rows([(paper.label("subtotal"), sale.total)])
        return [stack([above, total]), *habit.shuffled([self._payment(), taxes])]

    def _rows(self, rows: list[tuple[str, Decimal]]) -> Block:
        return stack([self._ends(label + self.paper.colon, self.write(n)) for label, n in rows])

    def _payment(self) -> Block:
        paper, dice, total = self.paper, self.paper.dice, self.sale.total
        tipping = "tip" in paper.words and bool({"restaurant", "taxi"} & set(paper.sections))
        rows, notes = [], []
        if tipping and dice.maybe(0.25):
            tip = cents(total * dice.randint(10, 22) / 100)
            rows = [(paper.label("tip"), tip), (paper.label("tipped"), total + tip)]
        elif tipping and dice.maybe(0.5):
            notes = [paper.say("suggested")]
            for rate in dice.one((15, 18, 20), (18, 20, 22), (18, 20, 25)):
                tip = cents(total * rate / 100)
                form = paper.option("suggestion")
                notes.append(
                    form.format(r=rate, tip=paper.money(tip), sum=paper.money(total + tip))
                )
        elif dice.maybe(0.35):
            note = dice.one(5, 10, 20, 50) * (2000 if paper.country == "ID" else 1)
            cash = Decimal(math.ceil(total / note) * note)
            rows = [(paper.label("cash"), cash), (paper.label("change"), cash - total)]
        elif dice.maybe(0.85):
            rows = [(paper.label("card"), total)]
            notes = paper.several("card_notes", dice.randint(0, 3))
        return stack([self._rows(rows), self._centred("\n".join(notes))], 4)
