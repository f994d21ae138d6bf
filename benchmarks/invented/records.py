"""Lays out the papers that are not sales: statements, payslips, forms and prose."""

from collections.abc import Sequence
from datetime import timedelta
from decimal import Decimal

from benchmarks.invented.blocks import Block, framed, stack
from benchmarks.invented.letterhead import decoys, head, pairs
from benchmarks.invented.paper import Paper
from benchmarks.invented.pen import RULINGS
from benchmarks.invented.sales import cents
from benchmarks.invented.sheets import Sheets


def _opened(paper: Paper, *, letterhead: bool = True) -> Sheets:
    sheets, habit = Sheets(paper), paper.habit("record")
    text = paper.say("title")
    pen = sheets.pen.bold(habit.maybe(0.8)).scaled(habit.uniform(1, 1.7))
    title = pen.write(text.upper() if habit.maybe(0.4) else text, 380)
    rows = decoys(paper, "particulars", habit.randint(3, 7)) if "particulars" in paper.words else []
    facts = pairs(paper, sheets.pen, rows, sheets.width)
    if letterhead:
        head(sheets, title, facts)
    else:
        sheets.add(stack([title], 0, habit.choice("lcc"), sheets.width))
        sheets.add(facts)
    return sheets


def _add_table(sheets: Sheets, rows: list[list[str]], elastic: int) -> None:
    aligns = "l" * (elastic + 1) + "r" * (len(rows[0]) - elastic - 1)
    ruling = sheets.paper.habit("ruling").choice(RULINGS)
    sheets.add_table(
        sheets.pen.table(rows, aligns, ruling, strong=0, width=sheets.width, elastic=elastic)
    )


def bank_statement(paper: Paper) -> list[Block]:
    sheets, dice, habit = _opened(paper), paper.dice, paper.habit("statement")
    if "iban" in paper.texts and habit.maybe(0.85):
        sheets.write(f"IBAN{paper.colon} {paper.show('iban')}")
    opening = balance = Decimal(dice.randint(-30_000, 2_000_000)) / 100
    headings = paper.say("headings").split("=")

    def row(day: str, label: str, amount: Decimal, running: Decimal | None = None) -> list[str]:
        sides = [paper.figure(abs(amount)), ""][:: 1 if amount < 0 else -1]
        if len(headings) == 4:
            return [day, label, *sides]
        if running is None:
            return [day, label, "", "", paper.figure(amount)]
        return [day, label, *sides, paper.figure(running)]

    rows = [headings, row("", paper.label("opening"), opening)]
    moved = {-1: Decimal(0), 1: Decimal(0)}
    first = (paper.day.replace(day=1) - timedelta(1)).replace(day=1)
    for offset in sorted(dice.choices(range(28), k=dice.randint(4, 45))):
        sign = dice.one(-1, -1, -1, 1)
        amount = sign * Decimal(int(10 ** dice.uniform(2.5, 5.3))) / 100
        balance += amount
        moved[sign] += abs(amount)
        label = paper.draw("debits" if sign < 0 else "credits")
        rows.append(row(paper.written(first + timedelta(offset)), label, amount, balance))
    if habit.maybe(0.5):
        sums = ["", paper.label("movements"), *map(paper.figure, moved.values()), ""]
        rows.append(sums[: len(headings)])
    rows.append(row("", paper.label("closing"), balance))
    for name, amount in (("openingBalance", opening), ("closingBalance", balance)):
        paper.know_amount(name, amount)
        paper.shown.add(name)
    if habit.maybe(0.35):
        summary: list[Sequence[str]] = [
            [paper.label("opening"), paper.show("openingBalance")],
            *zip(headings[2:4], map(paper.money, moved.values()), strict=True),
            [paper.label("closing"), paper.show("closingBalance")],
        ]
        sheets.add(pairs(paper, sheets.pen, summary, sheets.width))
    _add_table(sheets, rows, 1)
    sheets.write("\n".join(paper.several("notes", 2)), 0.85)
    return sheets.pages()


def payslip(paper: Paper) -> list[Block]:
    sheets, dice = _opened(paper), paper.dice
    net = gross = Decimal(dice.randint(120_000, 650_000)) / 100
    rows = [paper.say("headings").split("="), [paper.say("salary"), "", "", paper.figure(gross)]]
    rows.append([paper.label("gross_pay"), "", "", paper.figure(gross)])
    for label in paper.several("deductions", dice.randint(4, 11)):
        rate = Decimal(dice.randint(10, 690)) / 100
        deducted = cents(gross * rate / 100)
        net -= deducted
        rows.append([label, paper.figure(gross), paper.count(rate, 2), paper.figure(deducted)])
    _add_table(sheets, rows, 0)
    paper.know_amount("total", net)
    sums = [[paper.label("total_label"), paper.show("total")], *decoys(paper, "cumulated", 2)]
    sums.append([paper.label("date_label"), paper.show("date")])
    block = pairs(paper, sheets.pen, paper.habit("pay").shuffled(sums), sheets.width)
    sheets.add(stack([block], 0, "r", sheets.width))
    sheets.write(paper.say("notes"), 0.85)
    return sheets.pages()


def form(paper: Paper) -> list[Block]:
    """Bank details or an identity paper: a heading over labelled values."""
    sheets, habit = Sheets(paper), paper.habit("form")
    pen = sheets.pen
    rows = decoys(paper, "essentials", 9) + decoys(paper, "particulars", habit.randint(2, 6))
    parts = [
        pen.bold().scaled(1.3).write(paper.say("issuer"), 400),
        pen.bold().scaled(habit.uniform(1, 1.5)).write(paper.say("title"), 400),
        pairs(paper, pen, habit.shuffled(rows) if habit.maybe(0.4) else rows, sheets.width - 14),
        pen.scaled(0.9).write(paper.say("notes"), 400),
    ]
    card = stack(parts, habit.uniform(4, 14))
    if "identity" in paper.sections and habit.maybe(0.5):
        return [Block(card.width + 40, card.height + 40, [(20, 20, card)])]
    for _ in range(habit.one(1, 1, 2, 3) if "bank-details" in paper.sections else 1):
        if card.height + 12 < sheets.room:
            sheets.add(framed(card) if habit.maybe(0.5) else card)
    return sheets.pages()


def prose(paper: Paper) -> list[Block]:
    habit = paper.habit("prose")
    paper.know_amount("total", Decimal(paper.dice.randint(3_000, 900_000)) / 100)
    sheets = _opened(paper, letterhead=habit.maybe(float(paper.words["headed"])))
    fewest, most = map(int, paper.words["length"].split())
    key = "clauses" if "terms" in paper.sections else "paragraphs"
    body = paper.several(key, habit.randint(fewest, most))
    if "articled" in paper.words:  # Contracts run over several pages.
        most = habit.one(0, 4, 12, 20)
        body = [
            " ".join([text, *(paper.draw("boilerplate") for _ in range(habit.randint(0, most)))])
            for text in body
        ]
    if "articled" in paper.words and habit.maybe(0.7):
        article = paper.say("articled")
        body = [f"{article} {index}\n{text}" for index, text in enumerate(body, 1)]
    for text in (paper.say("opening"), *body, paper.say("closing")):
        sheets.write(text, 1.1)
    return sheets.pages()
