"""The top and the foot of a page: who writes, to whom, and under which references."""

from collections.abc import Sequence

from benchmarks.invented.blocks import Block, framed, spread, stack
from benchmarks.invented.paper import Paper
from benchmarks.invented.pen import RULINGS, TINT, Pen
from benchmarks.invented.sheets import Sheets

# Rows are parted by strokes and cells by spaces. A plus stacks, and a dash is an empty cell.
PLANS = (
    "logo+seller title+facts / ship buyer",
    "logo+seller title+facts / buyer ship",
    "logo+seller - / - buyer / title / facts ship",
    "logo+seller buyer / title+facts ship",
    "logo seller / ship buyer / title / facts",
    "logo title+facts / seller buyer / ship",
    "title+facts logo / seller buyer ship",
    "title logo / facts / buyer ship seller",
    "logo+seller title / buyer ship facts",
    "- logo+seller / buyer facts / title ship",
    "- logo / buyer+ship seller+facts / title",
    "title logo / buyer facts seller / ship",
    "- logo+seller - / - title - / facts buyer / ship",
    "logo title / facts buyer / seller ship",
    "buyer logo+seller / title+facts ship",
    "logo+seller facts / - title - / buyer ship",
    "logo - / seller+facts buyer+ship / title",
    "title / facts buyer / logo+seller ship",
)


def pairs(paper: Paper, pen: Pen, rows: Sequence[Sequence[str]], width: float) -> Block:
    """Labelled values: in two columns, run together, or with the labels above."""
    habit = paper.habit("pairs")
    style = habit.weighted({"columns": 5, "inline": 4, "strip": 3, "stacked": 1})
    if not rows:
        return Block()
    if style == "strip":
        columns = list(zip(*rows, strict=True))
        aligns, ruling = habit.choice("lc") * len(rows), habit.choice(RULINGS)
        strip = stack(pen.table(columns, aligns, ruling, strong=habit.one(0, 0, 1, None)))
        if strip.width <= width:
            return strip
    if style == "stacked" and len(rows) < 7:
        small = pen.bold(habit.maybe(0.7)).scaled(0.9)
        return stack([stack([small.write(label), pen.write(value)]) for label, value in rows], 4)
    rows = [(label + paper.colon * (label[-1] not in "#:"), value) for label, value in rows]
    if style == "inline":
        return pen.write("\n".join(" ".join(row) for row in rows), 320, habit.choice("llr"))
    aligns, ruling = (
        habit.one("ll", "ll", "lr", "rr", "rl"),
        habit.one("plain", "plain", "", "grid"),
    )
    return stack(pen.table(rows, aligns, ruling, strong=habit.one(0, None, None), pad=0.8))


def decoys(paper: Paper, key: str, count: int) -> list[list[str]]:
    rows = [each.split("=") for each in paper.several(key, count, changing=True)]
    return [[label.upper() if paper.capitals else label, value] for label, value in rows]


def head(sheets: Sheets, title: Block, facts: Block, *, addressed: bool = True) -> None:
    paper, pen, habit = sheets.paper, sheets.pen, sheets.paper.habit("head")
    presence = habit.weighted(
        {"address": 9, "both": 7, "footer": 2, "logo": 1.5, "logo, footer": 2}
    )
    logo = pen.bold(habit.maybe(0.8)).scaled(habit.uniform(1.5, 2.8)).coloured()
    blocks = {name: Block() for name in ("-", "logo", "seller", "buyer", "ship")}
    blocks |= {"title": title, "facts": facts}
    if presence not in ("address", "footer"):
        slogan = paper.say("slogan") if habit.maybe(0.3) else ""
        blocks["logo"] = stack([logo.write(paper.show("brand"), 330), pen.write(slogan)])
    if "footer" not in presence:
        blocks["seller"] = _seller(paper, pen, named=presence != "logo")
    if addressed:
        blocks["buyer"] = _buyer(paper, pen)
        if "ship_label" in paper.words and habit.maybe(0.45):
            label = pen.bold().write(paper.label("ship_label") + paper.colon)
            blocks["ship"] = stack([label, pen.write(paper.draw("ship_to"))])
    plan = paper.words.get("plan") or habit.choice(PLANS)
    if habit.maybe(0.12):
        cells = habit.shuffled(["logo+seller", "title+facts", "buyer", "ship"])
        plan = "{} {} / {} {}".format(*cells)
    for row in plan.split(" / "):
        columns = [stack([blocks[name] for name in cell.split("+")], 7) for cell in row.split()]
        inset = habit.one(0, 0, 25, 60, 110) if len(columns) == 2 else 0
        sheets.add(spread(columns, sheets.width, inset))
    if "footer" in presence or habit.maybe(float(paper.words["footed"])):
        sheets.footer = _footer(sheets, named="footer" in presence or habit.maybe(0.6))
    running = habit.one(Block(), blocks["logo"], stack([blocks["logo"], blocks["seller"]]))
    sheets.head = spread([running, habit.one(Block(), title, stack([title, facts]))], sheets.width)


def _seller(paper: Paper, pen: Pen, *, named: bool) -> Block:
    habit = paper.habit("seller block")
    align = habit.choice("llllrc")
    labelled = named and (habit.maybe(0.17) or "marketplace" in paper.sections)
    label = paper.label("seller_label") + paper.colon if labelled else ""
    lines = [paper.say("seller_address"), *paper.several("contacts", habit.randint(0, 3))]
    lines += paper.several("seller_ids", habit.one(0, 0, 1, 2))
    name = pen.bold(habit.maybe(0.7)).scaled(habit.one(1, 1, 1.15, 1.5))
    parts = [pen.write(label), name.write(paper.show("seller") if named else "", 300, align)]
    block = stack([*parts, pen.write("\n".join(lines), 250, align)], 1, align)
    return framed(block, habit.one(None, TINT)) if habit.maybe(0.12) else block


def _buyer(paper: Paper, pen: Pen) -> Block:
    habit, parts = paper.habit("buyer block"), []
    is_firm, window = "buyer_is_firm" in paper.texts, paper.country in ("FR", "DE", "NL")
    if habit.maybe(0.6 if paper.country == "DE" else 0.05):
        line = habit.one(" · ", " - ", ", ").join(["{seller}", "{seller_street}", "{seller_town}"])
        parts += [pen.scaled(0.68).write(paper.fill(line), 330), Block(0, 5)]
    elif habit.maybe(0.5 if window else 0.85):
        label = pen.bold(habit.maybe(0.6)).coloured()
        parts.append(label.write(paper.label("buyer_label") + paper.colon))
    names = [pen.bold(habit.maybe(0.55)).scaled(habit.one(1, 1, 1.2)).write(paper.show("buyer"))]
    if is_firm and habit.maybe(0.3):
        names.insert(habit.one(0, 1, 1), pen.write(paper.draw("attention")))
    lines = [paper.say("buyer_address")]
    if is_firm and habit.maybe(0.9 if "reverse-charge" in paper.sections else 0.35):
        lines += paper.several("buyer_ids", habit.one(1, 1, 2))
    block = stack([*parts, *names, pen.write("\n".join(lines))], 1)
    return framed(block, habit.one(None, None, TINT)) if habit.maybe(0.25) else block


def _footer(sheets: Sheets, *, named: bool) -> Block:
    paper, habit = sheets.paper, sheets.paper.habit("footer")
    pen = sheets.pen.scaled(habit.uniform(0.72, 0.9))
    groups = [
        [paper.show("seller")] if named else [],
        paper.several("legal", habit.randint(1, 2)) + paper.several("seller_ids", habit.one(1, 2)),
    ]
    if named or habit.maybe(0.4):
        groups[0] += [paper.show("seller_street"), paper.show("seller_town")]
    groups.insert(habit.one(1, 2), paper.several("contacts", habit.randint(0, 2)))
    if paper.sections[0] == "invoice" and habit.maybe(0.7 if paper.country == "DE" else 0.12):
        groups.append(paper.say("account").split("\n"))
    if habit.maybe(0.7 if paper.country == "DE" else 0.15):
        width = sheets.width / len(groups) - 12
        columns = [pen.scaled(0.9).write("\n".join(group), width) for group in groups]
        return spread(columns, sheets.width)
    joint, align = habit.one(" - ", " – ", " | ", " • ", ", "), habit.choice("cccl")
    text = habit.one("\n", joint).join(joint.join(group) for group in groups if group)
    return stack([pen.write(text, sheets.width, align)], 0, align, sheets.width)
