"""The sums of an invoice: totals, what is left to pay, and the table of taxes."""

from collections.abc import Callable
from decimal import Decimal

from benchmarks.invented.blocks import Block, framed, stack
from benchmarks.invented.paper import Paper
from benchmarks.invented.pen import RULINGS, Pen
from benchmarks.invented.sales import Sale

Row = tuple[str, Decimal]


def tax_table(paper: Paper, pen: Pen, sale: Sale, width: float = 0) -> Block:
    habit, till = paper.habit("tax table"), "ticket" in paper.sections
    columns = habit.one(*[["rate", "base", "levied"]] * 3, ["base", "rate", "levied"])
    if till and habit.maybe(0.4):
        columns = ["rate", "levied", "base"]
    if habit.maybe(0.6 if till else 0.2) and paper.country != "IN":
        columns.insert(habit.one(1, 3, 3) if till else 3, "gross")
    coded, signed = habit.maybe(0.5 if till else 0.25), habit.maybe(0.7)
    rows = [[paper.label(f"{name}_heading") for name in columns]]
    for index, tax in enumerate(sale.taxes):
        code = f"{paper.option('tax_codes')[index]} " if coded else ""
        rate = paper.percent(tax.rate) if signed or coded else paper.count(tax.rate, 2)
        cells = {
            "rate": (f"{tax.name} " if paper.country == "IN" else code) + rate,
            "base": paper.figure(tax.net),
            "levied": paper.figure(tax.tax),
            "gross": paper.figure(tax.net + tax.tax),
        }
        rows.append([cells[name] for name in columns])
    if len(sale.taxes) > 1 and columns[0] == "rate" and habit.maybe(0.4) and _all_taxed(sale):
        sums = {"base": sale.net, "levied": sale.tax, "gross": sale.total}
        rows.append([paper.label("sum_label"), *(paper.figure(sums[c]) for c in columns[1:])])
    sale.note_taxes(with_net=True)
    paper.shown |= {"tax", "net"} if _all_taxed(sale) else {"tax"}
    ruling, strong = ("plain", None) if till else (habit.choice(RULINGS), habit.one(0, None))
    aligns = "l" + "r" * (len(columns) - 1)
    return stack(pen.table(rows, aligns, ruling, strong=strong, width=width, pad=0 if till else 2))


def _all_taxed(sale: Sale) -> bool:
    return all(line.rate for line in sale.lines)


def tax_rows(paper: Paper, sale: Sale) -> list[Row]:
    habit = paper.habit("tax rows")
    if sale.exempt and not (habit.maybe(0.3) and "rent" not in paper.sections):
        return []
    paper.shown.add("tax")
    summed = (paper.label("included_tax" if sale.gross else "tax_label"), sale.tax)
    if sale.exempt or habit.maybe(0.6 if paper.country == "US" else 0.25):
        return [summed]
    form = paper.option("included_rate" if sale.gross else "rate_label")
    rows = [
        (form.format(name=t.name, rate=paper.percent(t.rate), base=paper.money(t.net)), t.tax)
        for t in sale.taxes
    ]
    if not sale.printed_taxes:
        sale.note_taxes(with_net="{base}" in form)
    if "{base}" in form and _all_taxed(sale):
        paper.shown.add("net")
    paper.shown.add("rate")
    return [*rows, summed] if len(rows) > 1 and habit.maybe(0.35) else rows


def _rows(paper: Paper, sale: Sale) -> list[Row]:
    habit, rows = paper.habit("total rows"), []
    if sale.extras:
        rows.append((paper.label("subtotal"), sale.subtotal))
        unsigned = habit.maybe(0.3)
        rows += [(paper.label(key), abs(each) if unsigned else each) for key, each in sale.extras]
    # English papers seldom add up again between the shipping and the tax.
    omitted = 0.7 if sale.extras and "summed_once" in paper.words else 0.02
    before = []
    if not habit.maybe(0.55 if sale.exempt else 0.3 if sale.gross else omitted):
        paper.shown.add("net")
        before.append((paper.label("final_net" if sale.extras else "net_label"), sale.net))
    before += tax_rows(paper, sale)
    key = "total_exempt" if sale.exempt and habit.maybe(0.7) else "total_label"
    payable = not sale.settlements and habit.maybe(0.2)
    total = [(paper.label("due_label" if payable else key), sale.total)]
    paper.shown.add("total")
    rows += total + before if habit.maybe(0.55 if sale.gross else 0.02) else before + total
    if sale.settlements:
        unsigned = habit.maybe(0.55)
        earlier = []
        for key, amount in sale.settlements:
            earlier.append(
                (paper.label(key), abs(amount) if unsigned and key != "balance" else amount)
            )
        first = sale.settlements[0][0] == "balance" and habit.maybe(0.5)
        rows = earlier + rows if first else rows + earlier
        paper.shown.add("amountDue")
        rows.append((paper.label("left_label"), sale.due))
    elif not payable and habit.maybe(0.3):
        if paper.sections[0] == "invoice" and habit.maybe(0.4):
            rows.append((paper.label(habit.one("deposit", "paid")), Decimal(0)))
        rows.append((paper.label("due_label"), sale.total))
    return rows


def totals(paper: Paper, pen: Pen, sale: Sale, width: float) -> Block:
    habit, sums = paper.habit("totals"), _rows(paper, sale)
    write: Callable[[Decimal], str] = paper.money if habit.maybe(0.8) else paper.figure
    total = max(index for index, row in enumerate(sums) if row[1] == sale.total)
    strong = habit.one(total, total, len(sums) - 1, len(sums) - 1, None)
    last_marked = habit.maybe(0.5)
    rows = [
        (label, (paper.money if last_marked and index == strong else write)(amount))
        for index, (label, amount) in enumerate(sums)
    ]
    if habit.maybe(0.17 if paper.country == "FR" else 0.06):
        columns, ruling = list(zip(*rows, strict=True)), habit.one("grid", "tinted", "dark")
        strip = stack(pen.table(columns, habit.choice("cr") * len(rows), ruling, strong=0, pad=3))
        if strip.width <= width:
            return strip
    if habit.maybe(0.07):
        text = "\n".join(f"{label}{paper.colon} {value}" for label, value in rows)
        return pen.write(text, width, habit.choice("lr"))
    rows = [(label + paper.colon, value) for label, value in rows]
    natural = sum(max(map(pen.bold().measure, column)) + 8 for column in zip(*rows, strict=True))
    table = pen.table(
        rows,
        habit.one("lr", "lr", "rr"),
        habit.choice(RULINGS) if strong is not None else "plain",
        strong=strong,
        width=min(width - 14, natural + habit.one(5, 20, 50, 90, 90, 500)),
        pad=habit.uniform(1, 4),
    )
    return framed(stack(table)) if habit.maybe(0.15) else stack(table)
