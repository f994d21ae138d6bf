"""Lays out an invoice, and the papers that look like one: credit notes, quotes, orders."""

from benchmarks.invented.blocks import Block, Box, framed, spread, stack
from benchmarks.invented.families import Family
from benchmarks.invented.items import add_items
from benchmarks.invented.letterhead import decoys, head, pairs
from benchmarks.invented.paper import Paper
from benchmarks.invented.pen import TINT
from benchmarks.invented.sales import Sale
from benchmarks.invented.sheets import Sheets
from benchmarks.invented.totals import tax_table, totals

ANNOUNCERS = {"software", "energy", "water", "telecom"}  # These open with the sum to pay.


def invoice(paper: Paper, family: Family, sale: Sale) -> list[Block]:
    sheets, habit = Sheets(paper), paper.habit("invoice")
    head(sheets, _title(sheets), _facts(sheets, sale), addressed=not habit.maybe(0.02))
    if habit.maybe(float(paper.words["introduced"])):
        sheets.write(paper.say("introduction"))
    if "invoice" in paper.sections and habit.maybe(
        0.4 if ANNOUNCERS & set(paper.sections) else 0.07
    ):
        _announce(sheets, sale)
    if habit.maybe(family.summary):
        sheets.add(sheets.pen.bold().scaled(1.2).write(paper.say("summary")), 5)
        sums = _add_sums(sheets, sale)
        _add_closing(sheets, sale)
        if habit.maybe(0.5):
            sheets.turn()
        sheets.add(sheets.pen.bold().scaled(1.2).write(paper.say("breakdown")), 5)
        add_items(sheets, sale)
        if habit.maybe(0.4):
            sheets.add(sums)
    else:
        add_items(sheets, sale)
        if habit.maybe(0.25):  # Many programs keep the totals at the foot of the page.
            sheets.add(Block(0, max(0, sheets.room - 270)), 0)
        if "amount" in sale.printed_lines[0]:
            _add_sums(sheets, sale)
        _add_closing(sheets, sale)
    if paper.sections[0] == "invoice" and "stub_title" in paper.words and habit.maybe(0.08):
        _add_stub(sheets, sale)
    if habit.maybe(0.08):
        _add_annex(sheets)
    return sheets.pages()


def _title(sheets: Sheets) -> Block:
    paper, habit = sheets.paper, sheets.paper.habit("title")
    key = habit.weighted({"title": 10, "numbered_title": 7, "dated_title": 2, "": 0.6})
    if not key and paper.sections[0] == "invoice":
        return Block()
    paper.texts["heading"] = paper.say("title")
    if habit.maybe(0.5):
        paper.texts["heading"] = paper.texts["heading"].upper()
    plain = key in ("title", "")
    if plain and len(paper.texts["heading"]) < 10 and habit.maybe(0.05):
        paper.texts["heading"] = " ".join(paper.texts["heading"].upper())
    pen = sheets.pen.bold(habit.maybe(0.8)).scaled(habit.uniform(1.05, 2.7 if plain else 1.6))
    return pen.coloured().write(paper.texts["heading"] if plain else paper.say(key), 400)


def _facts(sheets: Sheets, sale: Sale) -> Block:
    paper, habit = sheets.paper, sheets.paper.habit("facts")
    rows, place = [], ""
    if "number" not in paper.shown and habit.maybe(0.4 if "rent" in paper.sections else 0.98):
        rows.append([paper.label("number_label"), paper.show("number")])
    if "date" not in paper.shown and habit.maybe(0.15):
        place = paper.say("place_date")
    elif "date" not in paper.shown:
        rows.insert(habit.one(0, 1, 1, 1), [paper.label("date_label"), paper.show("date")])
    if paper.sections[0] == "invoice" and habit.maybe(0.45):
        rows.append([paper.label("due_date_label"), paper.show("dueDate")])
    extra = decoys(paper, "references", habit.one(0, 1, 1, 2, 2, 3, 4))
    if "particulars" in paper.words:
        extra = extra[:1] + decoys(paper, "particulars", habit.randint(1, 3))
    for row in extra:
        rows.insert(habit.one(len(rows), habit.randint(0, len(rows))), row)
    if paper.sections[0] == "invoice" and habit.maybe(0.06):
        key = "left_label" if sale.settlements else "due_label"
        rows.append([paper.label(key), paper.show("amountDue")])
    return stack([pairs(paper, sheets.pen, rows, sheets.width), sheets.pen.write(place)], 6)


def _announce(sheets: Sheets, sale: Sale) -> None:
    if sale.due:
        text = sheets.paper.say("announcement")
        sheets.add(sheets.pen.bold().scaled(1.35).write(text, sheets.width))


def _add_sums(sheets: Sheets, sale: Sale) -> Block:
    paper, pen, habit = sheets.paper, sheets.pen, sheets.paper.habit("sums")
    aside = Block()
    if sale.taxes and paper.country != "US" and habit.maybe(0.55 if sale.taxes[1:] else 0.22):
        aside = tax_table(paper, pen.scaled(0.92), sale)
    elif paper.sections[0] == "invoice" and habit.maybe(0.3):
        aside = _account(sheets)
    sums = totals(paper, pen, sale, sheets.width)
    block = spread([sums, aside] if habit.maybe(0.1) else [aside, sums], sheets.width)
    sheets.add(block)
    return block


def _account(sheets: Sheets) -> Block:
    paper, habit = sheets.paper, sheets.paper.habit("account")
    paper.shown.add("account")
    block = sheets.pen.scaled(0.92).write(paper.say("account"), 290)
    return framed(block, habit.one(None, TINT)) if habit.maybe(0.25) else block


def _add_closing(sheets: Sheets, sale: Sale) -> None:
    paper, habit = sheets.paper, sheets.paper.habit("closing")
    texts = ["\n".join(paper.several("notes", habit.randint(0, 3)))]
    if sale.exempt:
        texts.append(paper.say("exemption"))
    if paper.sections[0] == "invoice":
        unbanked = not {"iban", "account"} & paper.shown
        billed = bool({"energy", "water", "telecom"} & set(paper.sections))
        if not sale.due:
            texts.append(paper.say("settled"))
        elif "iban" in paper.texts and habit.maybe(0.7 if billed else 0.06):
            texts.append(paper.say("direct_debit"))
            unbanked = False
        elif habit.maybe(0.6):
            texts.append(paper.say("payment"))
        if unbanked and "iban" in paper.texts and habit.maybe(0.04):
            texts.append(paper.say("new_account"))
        elif unbanked and habit.maybe(0.55 if sale.due else 0.1):
            texts.append(paper.say("account").replace("\n", habit.one("\n", "\n", " - ")))
    for text in habit.shuffled(texts):
        sheets.write(text, habit.uniform(0.8, 1))


def _add_stub(sheets: Sheets, sale: Sale) -> None:
    """The slip that the buyer tears off the foot of the page."""
    paper, pen = sheets.paper, sheets.pen.scaled(0.9)
    rows = [
        *decoys(paper, "references", 1),
        [paper.label("number_label"), paper.show("number")],
        [paper.label("left_label" if sale.settlements else "due_label"), paper.show("amountDue")],
    ]
    payee = pen.write(paper.fill("{seller}\n{seller_street}\n{seller_town}"))
    parts = [
        Block(sheets.width, 1, [(0, 0, Box(sheets.width, 0))]),
        pen.bold().write(paper.say("stub_title"), sheets.width),
        spread([payee, pairs(paper, pen, rows, sheets.width)], sheets.width),
    ]
    stub = stack(parts, 6)
    sheets.add(Block(0, max(0, sheets.room - stub.height - 2)), 0)
    sheets.add(stub)


def _add_annex(sheets: Sheets) -> None:
    paper, habit = sheets.paper, sheets.paper.habit("annex")
    sheets.turn(head=habit.maybe(0.4))
    if habit.maybe(0.65):
        sheets.add(sheets.pen.bold().scaled(1.3).write(paper.say("terms_title"), sheets.width))
        for clause in paper.several("clauses", habit.randint(5, 12)):
            sheets.write(clause, 0.85)
        return
    sheets.add(sheets.pen.bold().scaled(1.3).write(paper.say("annex_title"), sheets.width))
    rows = [paper.say("annex_headings").split("=")]
    rows += [paper.draw("annex_row").split("=") for _ in range(paper.dice.randint(5, 24))]
    sheets.add_table(
        sheets.pen.table(rows, "llr", "ruled", strong=0, width=sheets.width, elastic=1)
    )
