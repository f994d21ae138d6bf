"""The table of what an invoice bills."""

from decimal import Decimal
from itertools import accumulate

from benchmarks.invented.paper import Paper
from benchmarks.invented.pen import RULINGS
from benchmarks.invented.sales import ZERO, Line, Sale, cents
from benchmarks.invented.sheets import Sheets

WORDY = ("description", "reference", "day", "unit", "position")


def add_items(sheets: Sheets, sale: Sale) -> None:
    paper, habit = sheets.paper, sheets.paper.habit("items")
    columns = _columns(paper, sale)
    rows, detailed = [_headings(paper, sale, columns)], habit.one(0, 0, 0, 0.4, 0.9)
    grouped = len(sale.lines) > 3 and "group" in paper.words and habit.maybe(0.18)
    size, summed = paper.dice.randint(2, max(2, len(sale.lines) - 2)), habit.maybe(0.6)
    amounts = []  # What each row adds to the sum that is carried to the next page.

    def add_row(cells: dict[str, str], amount: Decimal = ZERO) -> None:
        rows.append([cells.get(name, "") for name in columns])
        amounts.append(amount)

    for index, line in enumerate(sale.lines):
        if grouped and index % size == 0:
            add_row({"description": paper.draw("group")})
        if paper.words["details"] and paper.dice.maybe(detailed):
            line.description += "\n" + paper.draw("details")
        add_row(_cells(paper, sale, line) | {"position": str(index + 1)}, line.amount)
        sale.printed_lines.append(_exact(line, columns))
        if grouped and summed and (index % size == size - 1 or line is sale.lines[-1]):
            part = sum((each.amount for each in sale.lines[index - index % size : index + 1]), ZERO)
            add_row({"description": paper.label("subtotal"), "amount": paper.figure(part)})
    if "rate" in columns and len(sale.taxes) == 1:
        paper.shown.add("rate")
    figures, quantities = habit.choice("rrrrrcl"), habit.choice("rrc")
    aligns = "".join(
        "l" if name in WORDY else quantities if name == "quantity" else figures for name in columns
    )
    table = sheets.pen.scaled(habit.uniform(0.88, 1)).table(
        rows,
        aligns,
        habit.choice(RULINGS),
        strong=habit.one(0, 0, 0, None),
        width=sheets.width,
        elastic=columns.index("description"),
        pad=habit.uniform(1, 5.5),
    )
    sums = accumulate(amounts, initial=ZERO)
    label = paper.label("carried") if habit.maybe(0.5) and "amount" in columns else ""
    sheets.add_table(table, [f"{label}   {paper.figure(each)}" for each in sums] if label else [])


def _headings(paper: Paper, sale: Sale, columns: list[str]) -> list[str]:
    habit = paper.habit("headings")
    basis = "_exempt" if sale.exempt and habit.maybe(0.6) else "_gross" if sale.gross else ""
    suffix = paper.fill(habit.one(*[""] * 7, " ({symbol})", " {code}", " {symbol}"))
    headings = [
        paper.label(f"{name}_heading{basis}") + suffix
        if name in ("price", "amount")
        else paper.label(f"{name}_heading")
        for name in columns
    ]
    if len(columns) > 5 and habit.maybe(0.6):
        headings = ["\n".join(each.rsplit(" ", 1)) if len(each) > 9 else each for each in headings]
    return headings


def _exact(line: Line, columns: list[str]) -> dict[str, str]:
    cells = {
        "description": ("description", line.description.replace("\n", " ")),
        "quantity": ("quantity", f"{line.quantity.normalize():f}"),
        "price": ("unitPrice", f"{line.price:.{line.places}f}"),
        "rate": ("taxRate", f"{line.rate.normalize():f}"),
        "amount": ("amount", str(line.amount)),
    }
    return dict(cells[name] for name in cells if name in columns)


def _columns(paper: Paper, sale: Sale) -> list[str]:
    habit = paper.habit("columns")
    if "delivery" in paper.sections and habit.maybe(0.7):
        return ["reference", "description", "quantity"]
    rebated = any(line.rebate for line in sale.lines)
    single = all(line.quantity == 1 for line in sale.lines)
    if "rent" in paper.sections or (not rebated and habit.maybe(0.45 if single else 0.04)):
        return ["description", "amount"]
    middle = habit.one(*[["quantity", "price"]] * 3, ["price", "quantity"])
    if habit.maybe(0.25):
        middle.insert(middle.index("quantity") + habit.one(0, 1, 1, 1), "unit")
    columns = ["description", *middle, *["rebate"] * rebated, "amount"]
    if habit.maybe(0.15):
        columns.remove("quantity")
        columns.insert(0, "quantity")
    if not sale.exempt and paper.country != "US":
        if habit.maybe(0.75 if len(sale.taxes) > 1 else 0.35):
            after_description = columns.index("description") + 1
            columns.insert(habit.one(-1, -1, len(columns), after_description), "rate")
        if habit.maybe(0.1):
            columns.insert(habit.one(-1, len(columns)), "levied")
        if not sale.gross and habit.maybe(0.08):
            columns.append("gross")
    coded = 0.65 if {"goods", "wholesale"} & set(paper.sections) else 0.12
    leading = {"position": 0.6 if paper.country in ("DE", "IN") else 0.08, "reference": coded}
    leading["day"] = 0.7 if "hotel" in paper.sections else 0.05
    return [name for name, chance in leading.items() if habit.maybe(chance)] + columns


def _cells(paper: Paper, sale: Sale, line: Line) -> dict[str, str]:
    habit = paper.habit("cells")
    write = paper.money if habit.maybe(0.45) else paper.figure
    levied = cents(line.amount * line.rate / (100 + line.rate if sale.gross else 100))
    return {
        "description": line.description,
        "reference": paper.fill(paper.option("product_code")),
        "day": paper.fill("{before}"),
        "unit": paper.draw("units"),
        "quantity": paper.count(line.quantity, habit.one(0, 0, 0, 2, 2, 3)),
        "price": write(line.price, line.places),
        "rebate": paper.percent(line.rebate) if line.rebate else "",
        "rate": paper.percent(line.rate) if habit.maybe(0.7) else paper.count(line.rate, 2),
        "levied": write(levied),
        "amount": write(line.amount),
        "gross": write(line.amount + levied),
    }
